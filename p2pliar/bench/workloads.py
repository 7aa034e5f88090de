"""What is measured. A peer's part is its own messages made, and everyone else's verified, by the real log."""

# Nothing here is translated: the names of the figures are their keys in JSON.

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from crypto import elgamal, group, shuffle
from crypto.hashing import Stream, number
from p2pliar.bench.meter import Figure, measure
from p2pliar.games.values import Options
from p2pliar.log.local_table import LocalTable, local_charter, local_key, local_seed, record_of
from p2pliar.log.match import Match
from p2pliar.log.player import Player
from p2pliar.log.record import read_record
from p2pliar.protocol.entries import read_entry
from p2pliar.referee.joint.steps import Task

SHUFFLE_TARGET = 1000
DEAL_TARGETS = {3: None, 8: 6000, 10: None}
_CHOICES = (Task.CHOOSE, Task.SEAL)


@dataclass(frozen=True)
class _Said:
    entry: bytes
    step: int
    task: Task
    own: bool


class _Follower:
    """Peer 0 going through a recorded match again. It proves its part afresh; only its moves are replayed."""

    def __init__(self, table: LocalTable) -> None:
        self._player = Player(table.charter, local_key(0), local_seed(0))

    def follow(self, messages: Sequence[_Said]) -> None:
        for said in messages:
            if said.own and said.task not in _CHOICES:
                self._player.speak()
            else:
                self._player.receive(said.entry)


def figures() -> Iterator[Figure]:
    yield _shuffle()
    for peers, target in DEAL_TARGETS.items():
        table = _played("lair", peers, {"edition": "original"} if peers > 8 else {}, _is_choosing)
        yield _part(f"Lair deal, {peers} peers", table, 0, table.players[0].status.step, target)
    yield _lair_move()
    table = _played("dice", 4, {}, _is_choosing)
    end = table.players[0].status.step
    yield _part("Dice roll, 4 peers", table, end - 2, end)
    yield _poker_round()
    yield _audit("Audit of a 4-peer Lair match", "lair", 4, {})
    yield _audit("Audit of a 4-peer Dice match", "dice", 4, {})
    yield _audit("Audit of four Poker rounds", "poker", 2, {"rounds": 4})


def _shuffle() -> Figure:
    random = Stream("bench")
    key = group.multiply_base(random.scalar())
    faces = (group.hash_to_point("bench", number(card)) for card in range(52))
    deck = [[(elgamal.encrypt(key, face, random.scalar()),) for face in faces]]

    def prove() -> bytes:
        return shuffle.prove(b"bench", b"seed", key, deck).data

    def both() -> object:
        return shuffle.verify(b"bench", key, deck, prove())

    return measure("52-card shuffle, proved and verified", lambda: both, len(prove()), 1, SHUFFLE_TARGET)


def _lair_move() -> Figure:
    table = _played("lair", 8, {}, lambda player: player.status.doing == Task.REVEAL)
    reveal = table.players[0].status.step
    table.play(until=lambda: table.players[0].status.step > reveal)
    return _part("Lair move, 8 peers", table, reveal - 1, reveal + 1)


def _poker_round() -> Figure:
    """The longest of the first few rounds, which is one that reaches the showdown."""
    table = _played("poker", 2, {"rounds": 4}, lambda _: False)
    starts = [said.step for said in _messages(table) if said.task is Task.SHUFFLE and said.own]
    first, end = max(pairwise(starts), key=lambda steps: steps[1] - steps[0])
    return _part("Poker round", table, first, end)


def _audit(name: str, game: str, peers: int, options: Options) -> Figure:
    data = record_of(_played(game, peers, options, lambda _: False).players[0])

    def audit() -> None:
        record = read_record(io.BytesIO(data))
        match = Match(record.charter)
        for entry in record.entries:
            match.receive(entry)

    return measure(name, lambda: audit, len(data), 0)


def _is_choosing(player: Player) -> bool:
    return player.status.choosing


def _played(game: str, peers: int, options: Options, until: Callable[[Player], bool]) -> LocalTable:
    table = LocalTable(local_charter(game, range(peers), options))
    table.play(until=lambda: until(table.players[0]))
    return table


def _messages(table: LocalTable) -> Iterator[_Said]:
    player = table.players[0]
    for entry in player.entries:
        message = read_entry(table.charter, entry).message
        position = player.chain.position(message.previous)
        if position is not None and position.step is not None:
            yield _Said(entry, message.step, position.step.task, message.sender == player.peer)


def _part(name: str, table: LocalTable, first: int, end: int, target: int | None = None) -> Figure:
    """One peer's work from step `first` up to step `end`."""
    messages = list(_messages(table))
    before = [said for said in messages if said.step < first]
    within = [said for said in messages if first <= said.step < end]

    def prepare() -> Callable[[], None]:
        follower = _Follower(table)
        follower.follow(before)
        return lambda: follower.follow(within)

    return measure(name, prepare, sum(len(said.entry) for said in within), end - first, target)
