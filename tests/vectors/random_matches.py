"""Random matches for both verifiers to judge.

Each seed picks a game, its options, and peers that resign or vanish on the way.
"""

import random
import tempfile
from pathlib import Path

from p2pliar.log.local_table import LocalTable, local_charter, record_of
from p2pliar.protocol.charter import Terms
from p2pliar.referee.joint.steps import Task
from tests.vectors.second_verifier import dice, lair
from tests.vectors.second_verifier.record import verify
from tests.vectors.summary import summary

MOMENTS = [None, None, Task.SHUFFLE_OWN, Task.ESCROW, Task.REVEAL, Task.CHOOSE]


def random_options(game, chance):
    if game == "poker":
        return {"chips": 100, "ante": chance.choice([0, 5, 50]), "rounds": chance.randint(1, 4)}
    if game == "dice":
        return {name: chance.choice(values[:2]) for name, values in dice.OPTIONS.items()}
    options = {name: chance.choice(values) for name, values in lair.OPTIONS.items()}
    options |= {"hand": chance.choice([4, 4, 6]), "sudden-death": chance.randrange(3)}
    options["spare-pairs"] %= 3
    if options["characters"] not in ("off", "on"):
        options |= {"mix": "even", "spare-pairs": 0}
    return options


def random_table(seed):
    chance = random.Random(seed)
    game = chance.choice(["lair"] * 6 + ["poker", "dice"])
    seats = 2 if game == "poker" else chance.randint(3, 5)
    peers = chance.choice([seats, seats, chance.randint(1, seats)])
    owners = [*range(peers), *chance.choices(range(peers), k=seats - peers)]
    chance.shuffle(owners)
    charter = local_charter(
        game, owners, random_options(game, chance), Terms(strict=chance.random() < 0.1), seed
    )
    table = LocalTable(charter, seed, chance.choice(["random", "casual", "casual"]))
    for _ in range(chance.randrange(3)):
        play_to(table, status(table).step + chance.randrange(30), chance.choice(MOMENTS))
        play_to(table, status(table).step + chance.randrange(4))
        present = [player for player in table.players if player.peer in status(table).roster]
        if len(present) < 2 or status(table).end:
            break
        leaver = chance.choice(present)
        if len(present) < 3 or chance.random() < 0.5:
            leaver.resign()
        else:
            drop(table, leaver)
    return table


def status(table):
    return max((player.status for player in table.players), key=lambda each: (each.epoch, each.step))


def play_to(table, step, doing=None):
    table.play(until=lambda: status(table).step >= step and doing in (None, status(table).doing))


def drop(table, leaver):
    table.players.remove(leaver)
    table.play()
    for player in table.players:
        player.wish_drop(leaver.peer)


def both_answers(table):
    """What the product and the second verifier make of a match, once it is played out."""
    table.play()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "match.p2pliar")
        path.write_bytes(record_of(max(table.players, key=lambda player: len(player.entries))))
        first, second = summary(path), verify(path.read_bytes())
    return {key: first[key] for key in second}, second
