"""Takes this peer to its matches: the one that it plays, those that it serves, and one that it watches."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from crypto.hashing import digest
from p2pliar.log.match import Match
from p2pliar.protocol.charter import Charter
from p2pliar.table.events import Loaded
from p2pliar.table.match.matches import Matches
from p2pliar.table.match.running import RunningMatch
from p2pliar.table.match.timeouts import GivenUp
from p2pliar.tournament.results import progress_of
from p2pliar.tournament.sheet import Fixture
from p2pliar.tournament.slips import Halt

LAST_WORD = 5.0
"""How long a match that the tournament has left behind is given to learn its end."""
RESULT_SHOWN = 12.0
SHOW_PROGRESS_EVERY = 300.0
"""So that the others can tell a long match from a dead one."""


@dataclass
class _Visit:
    match: RunningMatch
    shown_at: float
    shown: tuple[int, ...] | None = None
    """How far the copy that was last put in stock had come."""
    halted_at: tuple[int, ...] | None = None
    unwanted_since: float | None = None
    done: bool = False


class Attendance:
    def __init__(self, me: bytes, matches: Matches) -> None:
        self.played: list[RunningMatch] = []
        """Every match in which this peer has had a seat since it came."""
        self.shown: RunningMatch | None = None
        self.watching: bytes | None = None
        self.maybe_begun: set[bytes] | None = set()
        """Matches in which it may have signed before it came back. None while that could be any."""
        self._me = me
        self._matches = matches
        self._visits: dict[bytes, _Visit] = {}
        self._over_since: float | None = None

    @property
    def followed(self) -> set[bytes]:
        visits = self._visits.items()
        return {match for match, each in visits if not (each.done or each.match.given_up)}

    @property
    def idle(self) -> bool:
        return self._matches.closed and all(each.done for each in self._visits.values())

    @property
    def own(self) -> RunningMatch | None:
        """The match that this peer plays in this round."""
        last = self.played[-1] if self.played else None
        return last if last and last.charter.match_id in self._visits else None

    def seated(self, loaded: Loaded, secret: bytes) -> Loaded:
        """The seed comes from the tournament's secret, so a first step signed twice is the same step."""
        match = loaded.charter.match_id
        if loaded.charter.peer_with(self._me) is None:
            return loaded
        fresh = self.maybe_begun is not None and match not in self.maybe_begun and not loaded.entries
        return replace(loaded, seed=digest("tournament match seed", secret, match), fresh=fresh)

    def begun(self, match: RunningMatch, now: float) -> None:
        self._visits[match.charter.match_id] = _Visit(match, now)
        if match.seat is not None:
            self.played.append(match)
            self.watching = None
        if match.seat is not None or match.charter.match_id == self.watching:
            self.show(match)
        self._matches.current = self.shown

    def show(self, match: RunningMatch | None) -> None:
        self.shown = self._matches.current = match
        self._over_since = None

    def watch(self, match: bytes | None) -> None:
        """With None, it goes back to the standings. Nobody walks away from a hand that is still in play."""
        if not (self.own and self.own.in_play and not self.own.over):
            visit = self._visits.get(match or b"")
            self.watching = match
            self.show(visit.match if visit and visit.unwanted_since is None else None)

    def offer(self, copy: Match) -> None:
        """A longer copy of a match at which this peer has stopped waiting may let it go on."""
        if visit := self._visits.get(copy.charter.match_id):
            visit.match.receive(self._me, list(copy.entries), caught_up=False)

    def advance(self, tables: tuple[Fixture, ...], taking_part: bool, now: float) -> None:
        mine = [each for each in tables if taking_part and each.charter.peer_with(self._me) is not None]
        mine.sort(key=lambda table: table.charter.peer_with(self._me) not in range(len(table.players)))
        watched = (each for each in tables if each.charter.match_id == self.watching)
        wanted = {table.charter.match_id: table.charter for table in (*mine, *watched)}
        for match, visit in list(self._visits.items()):
            if match not in wanted or visit.unwanted_since is not None:
                self._leave(visit, now)
        if self.shown and self.shown.over and (self.shown.closed or self.shown.sealed):
            self._over_since = now if self._over_since is None else self._over_since
            if now >= self._over_since + RESULT_SHOWN:
                self.watching = None
                self.show(None)
        if self.own and self.own.in_play and not self.own.over and self.shown is not self.own:
            self.show(self.own)
        unopened = [charter for match, charter in wanted.items() if match not in self._visits]
        if unopened and self._matches.opening is None:
            self._open(unopened[0])

    def copies(self, now: float) -> Iterator[Match]:
        """Those worth putting in stock: at the end, at a halt, on going on after one, and now and then."""
        for visit in self._visits.values():
            match, keeper = visit.match, visit.match.keeper
            if visit.done or keeper.busy or keeper.unsaved or (keeper.loading and not match.closed):
                continue
            progress = progress_of(keeper.log)
            due = match.given_up or visit.shown == visit.halted_at is not None
            due = match.peer is not None and (due or now >= visit.shown_at + SHOW_PROGRESS_EVERY)
            if match.sealed or (
                due and progress != visit.shown and not match.status.end and not keeper.loading
            ):
                visit.shown, visit.shown_at = progress, now
                yield keeper.log
            visit.done = match.sealed or match.closed
            visit.halted_at = visit.shown if match.given_up and match.peer is not None else visit.halted_at

    def halts(self) -> Iterator[Halt]:
        for match, visit in self._visits.items():
            if visit.halted_at is not None and visit.match.given_up and visit.unwanted_since is None:
                yield Halt(match, visit.halted_at)

    def _open(self, charter: Charter) -> None:
        # Opening a match would close the present one if that had been given up, and here it may yet go on.
        self._matches.current = None
        self._matches.open(charter)
        self._matches.current = self.shown

    def _leave(self, visit: _Visit, now: float) -> None:
        match = visit.match
        if visit.unwanted_since is None:
            visit.unwanted_since = now
        if match.peer is None or match.given_up or now >= visit.unwanted_since + LAST_WORD:
            if not match.over:
                match.given_up = GivenUp.SILENT
            match.close()
        if match.closed:
            del self._visits[match.charter.match_id]
            if match is self.shown and not match.status.end:
                self.show(None)
