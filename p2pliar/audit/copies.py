"""Runs the copies of one match through the same `Match` that live peers use: each alone, then together."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from crypto.errors import Invalid
from p2pliar.log.chain import Position
from p2pliar.log.match import Match
from p2pliar.log.record import Damaged, Record, RecordReader
from p2pliar.protocol.charter import Charter
from p2pliar.protocol.entries import Signed, read_entry

_REPEATS_PER_TICK = 256


@dataclass(frozen=True)
class History:
    """The match as one copy tells it, after it has also been given the entries of the others."""

    match: Match
    ended_alone: bool


@dataclass(frozen=True)
class _Verified:
    """Checks that hold in every copy once they hold in one."""

    signatures: dict[bytes, Signed] = field(default_factory=dict)
    """By the whole entry, since its id leaves the signature out."""
    steps: dict[bytes, object] = field(default_factory=dict)
    """By the entry's id, which fixes its place and so all that its proofs are about."""


class _SharingMatch(Match):
    def __init__(self, charter: Charter, verified: _Verified) -> None:
        self._verified = verified
        super().__init__(charter)

    def receive(self, entry: bytes) -> None:
        signatures = self._verified.signatures
        if entry not in signatures:
            try:
                signatures[entry] = read_entry(self.charter, entry)
            except Invalid:
                return
        self._take(signatures[entry])

    def _meaning(self, signed: Signed, position: Position) -> object:
        steps = self._verified.steps
        if signed.id not in steps:
            steps[signed.id] = super()._meaning(signed, position)
        return steps[signed.id]


class Copies:
    """A copy that only repeats the start of another needs no replay, so add the longest first."""

    def __init__(self, charter: Charter) -> None:
        self.charter = charter
        self.sound: list[Path] = []
        self.damaged: dict[Path, str] = {}
        self.sealers: dict[Path, bytes] = {}
        self._verified = _Verified()
        self._replays: list[Match] = []

    def add(self, name: Path, record: Record | RecordReader, tick: Callable[[], None] = lambda: None) -> None:
        """Takes no more from a reader than the first entry that is wrong. Calls `tick` as it goes."""
        try:
            self._replay(record.entries, tick)
        except Damaged as damage:
            self.damaged[name] = str(damage)
            return
        self.sound.append(name)
        if record.sealed:
            self.sealers[name] = record.recorder

    def add_twin(self, name: Path, original: Path) -> None:
        """For a file with the very bytes of one that was added before."""
        if original in self.damaged:
            self.damaged[name] = self.damaged[original]
            return
        self.sound.append(name)
        if original in self.sealers:
            self.sealers[name] = self.sealers[original]

    def merge(self) -> list[History]:
        """The histories come in an order that depends on their entries alone. No copy can be added after."""
        replays = sorted(self._replays, key=lambda match: tuple(match.entries))
        histories = [History(match, match.end is not None) for match in replays]
        entries = dict.fromkeys(entry for match in replays for entry in match.entries)
        for match in replays:
            own = set(match.entries)
            for entry in entries:
                if entry not in own:
                    match.receive(entry)
        return histories

    def _replay(self, entries: Iterable[bytes], tick: Callable[[], None]) -> None:
        """A record holds just what its recorder kept, in order, so every entry must be kept again at once."""
        match = _SharingMatch(self.charter, self._verified)
        alike = [each.entries for each in self._replays]
        put_off: list[bytes] = []
        for at, entry in enumerate(entries):
            alike = [other for other in alike if at < len(other) and other[at] == entry]
            put_off.append(entry)
            if not alike:
                _keep_each(match, put_off)
                put_off.clear()
            if not alike or at % _REPEATS_PER_TICK == 0:
                tick()
        if not alike:
            self._replays = [each for each in self._replays if not _starts(each.entries, match.entries)]
            self._replays.append(match)


def _keep_each(match: Match, entries: Iterable[bytes]) -> None:
    for count, entry in enumerate(entries, start=len(match.entries) + 1):
        match.restore(entry)
        if len(match.entries) != count:
            # Not translated: a technical reason, which enters JSON.
            raise Damaged(f"its entry number {count} is unsigned, repeated, or out of place")


def _starts(shorter: Sequence[bytes], longer: Sequence[bytes]) -> bool:
    return longer[: len(shorter)] == shorter
