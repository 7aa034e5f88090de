"""One record on its way from another peer: first its bytes, in chunks, and then its audit, in slices."""

from collections import deque
from collections.abc import Iterable

from p2pliar.log.match import Match
from p2pliar.log.record import Damaged
from p2pliar.table.events import Checked
from p2pliar.table.match.inbox import SLICE
from p2pliar.table.messages import Supplied
from p2pliar.tournament.results import MAX_TABLE_RECORD, TableResult, sealed_record

CHUNK = 256 * 1024
FETCH_TIME = 15.0
"""For the bytes to come. It grows with each failure, since the link may merely be slow."""


class Fetch:
    def __init__(
        self, tournament: bytes, peer: bytes, result: TableResult, now: float, failures: int
    ) -> None:
        self.peer = peer
        self.result = result
        self.deadline = now + FETCH_TIME * (1 + min(failures, 3))
        self.data = bytearray()
        self.log: Match | None = None
        """None until all the bytes have come."""
        self.unchecked: deque[bytes] = deque()
        self.merging = False
        self.failed = False
        self._tournament = tournament

    def awaits(self, peer: bytes, chunk: Supplied) -> bool:
        return self.log is None and (peer, chunk.result, chunk.start) == (
            self.peer,
            self.result,
            len(self.data),
        )

    def add(self, chunk: bytes) -> None:
        """A short chunk is the last."""
        self.data += chunk
        if len(self.data) > MAX_TABLE_RECORD:
            self.failed = True
        elif len(chunk) < CHUNK:
            try:
                record = sealed_record(bytes(self.data), self.result.match)
            except Damaged:
                self.failed = True
            else:
                self.log, self.unchecked = Match(record.charter), deque(record.entries)

    def merge(self, entries: Iterable[bytes]) -> None:
        """Goes on with another copy's entries."""
        self.merging, self.unchecked = True, deque(entries)

    def check_slice(self) -> Checked:
        """As in the audit, each entry of the record must be kept at once."""
        assert self.log is not None
        size = 0
        while self.unchecked and size < SLICE and not self.failed:
            entry, before = self.unchecked.popleft(), len(self.log.entries)
            size += len(entry)
            if self.merging:
                self.log.receive(entry)
            else:
                self.log.restore(entry)
                self.failed = len(self.log.entries) != before + 1
        return Checked(self._tournament)
