"""The matches of one table: the present one, any that is still being sealed, and the entries of past ones."""

from collections.abc import Iterator, Sequence

from crypto.signing import SigningKey
from p2pliar.games.values import End
from p2pliar.protocol.charter import Charter
from p2pliar.table.effects import Emit, Load
from p2pliar.table.events import Checked, Decided, Loaded, Saved
from p2pliar.table.links import Links
from p2pliar.table.match.replication import Replication
from p2pliar.table.match.running import RunningMatch
from p2pliar.table.messages import Batch, Done, Have, Hurry
from p2pliar.table.setup import Preferences

KEPT_MATCHES = 100
"""So many can still be told to a latecomer, or to a dropped player who comes back for the result."""
RELAY_DELAY = 0.5


class Matches:
    def __init__(self, key: SigningKey, links: Links, emit: Emit) -> None:
        self.current: RunningMatch | None = None
        self.opening: Charter | None = None
        """Its files have been asked for."""
        self.entered: set[bytes] = set()
        self.results: dict[Charter, End] = {}
        self.relay_at: float | None = None
        self._key = key
        self._links = links
        self._emit = emit
        self._running: dict[bytes, RunningMatch] = {}
        self._replications: dict[bytes, Replication] = {}

    def __iter__(self) -> Iterator[RunningMatch]:
        return iter(self._running.values())

    @property
    def playing(self) -> bool:
        return self.opening is not None or (self.current is not None and not self.current.over)

    @property
    def closed(self) -> bool:
        return self.opening is None and all(match.closed for match in self)

    def open(self, charter: Charter, seed: bytes | None = None) -> None:
        self.opening = charter
        self.entered.add(charter.match_id)
        if self.current and self.current.given_up:
            self.current.close()
        self._emit(Load(charter, seed))

    def take(self, answer: Loaded | Saved | Checked | Decided, preferences: Preferences, now: float) -> None:
        if isinstance(answer, Loaded):
            self._begin(RunningMatch(answer, self._key, preferences, self._links, self._emit, now))
        elif match := self._running.get(answer.match):
            if isinstance(answer, Saved):
                match.saved()
            elif isinstance(answer, Decided):
                match.answer(answer.question, answer.index)
            elif answer.opened is None:
                match.checked()
            else:
                match.opened = answer.opened
            if match.status.end:
                self.results[match.charter] = match.status.end

    def add_past(self, charter: Charter, end: End, entries: Sequence[bytes]) -> None:
        """A match that ended before this peer came. It can now be told to others."""
        self.results[charter] = end
        self._replications[charter.match_id] = replication = Replication(charter.match_id, self._links.send)
        replication.open(entries, ())
        replication.finish()

    def link_up(self, peer: bytes) -> None:
        for match in self:
            match.replication.greet(peer)
            if match.given_up and match.closed and match.charter.peer_with(peer) is not None:
                self.entered.discard(match.charter.match_id)  # Someone we gave up on is back.

    def link_down(self, peer: bytes) -> None:
        for replication in self._replications.values():
            replication.forget(peer)

    def hear(self, peer: bytes, message: Have | Batch | Hurry | Done) -> None:
        if replication := self._replications.get(message.match):
            entries = replication.hear(peer, message)
            if isinstance(message, Batch) and (match := self._running.get(message.match)):
                match.receive(peer, entries, message.caught_up)

    def relay(self, now: float) -> None:
        if self.relay_at is not None and now >= self.relay_at:
            self.relay_at = None
            for replication in self._replications.values():
                replication.flush()
        if self.relay_at is None and any(each.behind for each in self._replications.values()):
            self.relay_at = now + RELAY_DELAY

    def _begin(self, match: RunningMatch) -> None:
        self.opening, self.current, match_id = None, match, match.charter.match_id
        self._running = {key: each for key, each in self._running.items() if not each.closed} | {
            match_id: match
        }
        kept = list(self._replications.items())[1 - KEPT_MATCHES :]
        self._replications = dict(kept) | {match_id: match.replication}
