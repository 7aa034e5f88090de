"""Random matches for both verifiers to judge.

Each seed picks a game, its options, its witnesses, and peers that resign or vanish on the way.
Forged copies then branch off from the true one.
"""

import random
import tempfile
from pathlib import Path

from p2pliar.audit import audit_files
from p2pliar.log.local_table import LocalTable, local_charter, record_of
from p2pliar.protocol.charter import Terms
from p2pliar.referee.joint.steps import Task
from tests.vectors.random_votes import VoteForger
from tests.vectors.second_verifier import dice, lair
from tests.vectors.second_verifier.record import replay, verify
from tools.audit_scaling import saved

MOMENTS = [None, None, Task.SHUFFLE_OWN, Task.ESCROW, Task.REVEAL, Task.CHOOSE]
GAMES = ["lair"] * 6 + ["poker", "dice"]
BALLOTS_TRIED = 4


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


def random_charter(seed, version, games, chance):
    game = chance.choice(games)
    seats = 2 if game == "poker" else chance.randint(3 if game == "lair" else 2, 5)
    peers = chance.choice([seats, seats, chance.randint(1, seats)])
    owners = [*range(peers), *chance.choices(range(peers), k=seats - peers)]
    chance.shuffle(owners)
    terms = Terms(strict=chance.random() < 0.1, sealed=chance.random() < 0.3)
    extras = {"witnesses": chance.choice([0, 0, 1, 1, 2, 3]), "full_quorum": chance.random() < 0.3}
    options = random_options(game, chance)
    return local_charter(
        game, owners, options, terms, seed, version=version, **(extras if version > 1 else {})
    )


def random_table(seed, version=1, games=GAMES):
    chance = random.Random(seed)
    charter = random_charter(seed, version, games, chance)
    table = LocalTable(charter, seed, chance.choice(["random", "casual", "casual"]))
    for _ in range(chance.randrange(3)):
        play_to(table, status(table).step + chance.randrange(30), chance.choice(MOMENTS))
        play_to(table, status(table).step + chance.randrange(4))
        present = [player for player in table.players if player.peer in status(table).roster]
        if len(present) < 2 or status(table).end:
            break
        if chance.random() < 0.3:
            table.players = [each for each in table.players if each in present or chance.random() < 0.5]
        leaver = chance.choice(present)
        if len(table.players) < 3 or chance.random() < 0.5:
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


def play_out(table):
    """Returns the peer with the longest record."""
    for _ in range(BALLOTS_TRIED):
        table.play()
        for player in table.players:
            player.ballot_timed_out()
    return max(table.players, key=lambda player: len(player.entries))


def forged_copies(seed, recorder, chance):
    """The entries after each of a few meddlings with the true match, between which honest peers play on."""
    charter = replay(record_of(recorder))[0].charter
    length = len(recorder.entries)
    entries = recorder.entries[
        : max(len(charter.members), length - chance.randrange(chance.choice([30, length])))
    ]
    for _ in range(chance.randint(1, 3)):
        forger = VoteForger(charter, entries, chance)
        for _ in range(chance.randint(1, 3)):
            forger.meddle()
            yield forger.entries
        yield from forger.unkept[:2]
        if charter.game != "dice":
            return  # Each peer would check every proof again.
        table = LocalTable(recorder.charter, seed)
        for player in table.players:
            for entry in forger.entries:
                player.restore(entry)
        entries = play_out(table).entries
        yield entries
        entries = entries[: chance.randint(min(len(forger.entries), len(entries)), len(entries))]


def answers(charter, *copies):
    """What the product and the second verifier make of these lists of entries, as copies of one match."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [saved(Path(folder, str(at)), charter, entries) for at, entries in enumerate(copies)]
        report = min(audit_files(paths), key=lambda each: each.match is None)
        second = verify(*(path.read_bytes() for path in paths))
    return {
        "verdict": report.verdict.value,
        "match": report.match,
        "winners": list(report.winners),
        "cheaters": list(report.cheaters),
        "named": sorted(finding.peer for finding in report.findings),
        "corroborated": report.corroborated,
    }, second


def both_answers(table):
    return answers(table.charter, play_out(table).entries)


def all_answers(seed, version, games=GAMES):
    """Both answers for a random match, for each forged copy of it, and for all of these together."""
    recorder = play_out(random_table(seed, version, games))
    copies = [recorder.entries]
    yield answers(recorder.charter, *copies)
    for entries in forged_copies(seed, recorder, random.Random(seed)):
        copies.append(entries)
        yield answers(recorder.charter, entries)
    yield answers(recorder.charter, *copies)
