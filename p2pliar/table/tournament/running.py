"""One tournament at the table: it ties the ledger to the links, the matches and the clock, to its end."""

from enum import StrEnum

from crypto.signing import SigningKey
from p2pliar.table.effects import Emit, Fail, ForgetTournament, KeepArchive, Notify, OpenTournament
from p2pliar.table.events import (
    Checked,
    LinkDown,
    LinkUp,
    Loaded,
    Stowed,
    TableEvent,
    TournamentOpened,
)
from p2pliar.table.links import Links
from p2pliar.table.lobby.lobby import Lobby
from p2pliar.table.match.matches import RELAY_DELAY, Matches
from p2pliar.table.match.timeouts import LONGEST_TICK
from p2pliar.table.messages import Batch, Done, Have, Hurry, Message, Stock, Stocked
from p2pliar.table.setup import Preferences
from p2pliar.table.tournament.attendance import Attendance
from p2pliar.table.tournament.clerk import Clerk
from p2pliar.table.tournament.door import TournamentDoor, plan_for
from p2pliar.table.tournament.round_watch import RoundWatch
from p2pliar.table.tournament.signer import SlipSigner
from p2pliar.table.tournament.stockroom import Stockroom
from p2pliar.tournament.archive import archive_of
from p2pliar.tournament.charter import MOST_ENTRANTS, TournamentCharter
from p2pliar.tournament.sheet import ScoreSheet
from p2pliar.tournament.slips import SlipKind, commitments_of

LINGER = 30.0
"""At the end: how long to wait for a record that nobody brings, and then for the others to fetch theirs."""
LEAVING_WAIT = 4.0


class Finish(StrEnum):
    """The values are part of the `standings` event."""

    COMPLETE = "complete"
    WITHDRAWN = "withdrawn"
    NO_QUORUM = "no-quorum"
    FORKED = "forked"


class RunningTournament:
    def __init__(
        self,
        charter: TournamentCharter,
        key: SigningKey,
        lobby: Lobby,
        links: Links,
        matches: Matches,
        preferences: Preferences,
        emit: Emit,
    ) -> None:
        self.charter = charter
        self.preferences = preferences
        self.clerk = Clerk(charter, key, links, emit)
        self.ledger = self.clerk.ledger
        self.attendance = Attendance(key.public, matches)
        self.stockroom = Stockroom(charter.id, key, links, emit, self.attendance.offer)
        self.door = TournamentDoor(self.ledger, key, lobby)
        self.watch = RoundWatch(key.public, self.ledger, self.stockroom, preferences.drop_after)
        self.signer = SlipSigner(key.public, self.clerk, self.door, self.watch, self.stockroom)
        self.loaded = False
        self.finish: Finish | None = None
        """Set once the archive is written. If a quorum comes back, the tournament goes on."""
        self.settled = False
        """Nobody needs this peer any more, so the process may exit."""
        self.asleep = 0.0
        """The clocks of its parts are behind the table's by so much."""
        self.outline: object = None
        """It changes whenever something that a screen shows may have."""
        self._key = key
        self._lobby = lobby
        self._links = links
        self._matches = matches
        self._emit = emit
        self._news = False
        self._seen: object = None
        self._sheet: ScoreSheet | None = None
        self._last_step: float | None = None
        self._flush_at = 0.0
        self._waiting: tuple[object, float] = (None, 0.0)

    @property
    def members(self) -> set[bytes]:
        return {self.charter.organiser, *self.ledger.names} - self.ledger.leavers

    @property
    def room(self) -> tuple[int, int, bool]:
        """For the list of nearby tables: its places, how many are taken, and whether entry is closed."""
        sheet, people = self.ledger.sheet, self._lobby.present.values()
        taken = len(self.members) if sheet else sum(not each.watching for each in people)
        places = min(MOST_ENTRANTS, max(self.charter.entrants, taken + 1))
        return places, min(taken, places), sheet is not None and sheet.round >= self.charter.rounds

    @property
    def owes_goodbye(self) -> bool:
        leaving = self.signer.withdrawing and self._key.public in self.ledger.names and not self.finish
        return leaving or any(match.owes_goodbye for match in self._matches if not match.closed)

    def open(self, secret: bytes) -> None:
        """A secret that was stored before holds against this one."""
        self._emit(OpenTournament(self.charter, self.preferences.name, secret))

    def withdraw(self) -> None:
        self.signer.withdrawing = True
        if self.attendance.own:
            self.attendance.own.resign()

    def close(self) -> None:
        """Whoever is still an entrant can come back."""
        if self.loaded and self.ledger.sheet and self.finish in (None, Finish.NO_QUORUM):
            self._keep_archive()
        entered = self._key.public in self.ledger.names and self._key.public not in self.ledger.leavers
        if self.loaded and not entered and not self.clerk.holding_back:
            self._emit(ForgetTournament())

    def take(self, event: TableEvent, now: float) -> bool:
        """Whether the event was for the tournament alone."""
        match event:
            case TournamentOpened():
                self._load(event)
            case Stowed():
                self.clerk.stowed(event.name)
            case Checked() if event.match == self.charter.id:
                self.stockroom.go_on()
                self._news |= self.stockroom.fetch is None
                return True
            case Loaded():
                self._matches.take(self.attendance.seated(event, self.signer.secret), self.preferences, now)
                assert self._matches.current is not None
                self.attendance.begun(self._matches.current, now - self.asleep)
            case LinkUp():
                self.clerk.replication.greet(event.peer)
            case LinkDown():
                self.clerk.replication.forget(event.peer)
                self.stockroom.forget(event.peer)
        ours = isinstance(event, TournamentOpened | Stowed | Loaded)
        self._news |= ours
        return ours

    def hear(self, peer: bytes, message: Message) -> bool:
        """Whether the message was for the tournament."""
        if isinstance(message, Stock):
            self.stockroom.hear(peer, message)
            self._news |= isinstance(message, Stocked) or self.stockroom.fetch is None
        elif isinstance(message, Have | Batch | Hurry | Done) and message.match == self.charter.id:
            self.clerk.hear(peer, message)
            self._news |= bool(self.clerk.inbox) or isinstance(message, Done)
            if isinstance(message, Have) and self.loaded:
                self.stockroom.introduce(peer)
        else:
            return False
        return True

    def has_news(self) -> bool:
        """Whether it wants a tick at once."""
        seen = [(match.sealed, match.closed, match.given_up) for match in self._matches]
        self._news, self._seen = self._news or seen != self._seen, seen
        return self.loaded and (self._news or bool(self.clerk.inbox))

    def step(self, now: float) -> None:
        """On ticks only, so that news which comes together is answered as one."""
        if self.loaded:
            gap, self._last_step = now - (now if self._last_step is None else self._last_step), now
            self.asleep += max(0, gap - LONGEST_TICK)
            self._news = False
            self._step(now - self.asleep)
            watch, slips, records = self.watch, len(self.ledger.slips), len(self.stockroom.records)
            waits = watch.here, watch.resting, watch.awaited, watch.over_at, watch.quorum_lost_at
            own = self.finish, self.settled, self.signer.ready_for, self.asleep
            self.outline = (slips, records, waits, own) if self.ledger.councils else object()

    def _load(self, opened: TournamentOpened) -> None:
        self.loaded, self.signer.secret = True, opened.secret
        self.attendance.maybe_begun = None if opened.returned else set()
        self.stockroom.load(opened.pieces)
        self.clerk.load(opened.pieces, opened.returned)
        self.door.post(opened.secret)
        if self._lobby.plan is None:
            line = dict.fromkeys([self.charter.organiser, *self.ledger.names, self._key.public])
            self._lobby.plan, self._lobby.provisional = plan_for(self.charter, line), True

    def _step(self, now: float) -> None:
        clerk, ledger, watch, attendance = self.clerk, self.ledger, self.watch, self.attendance
        clerk.advance(watch.quorum_lost_at is None, now)
        if now >= self._flush_at:
            self._flush_at = now + RELAY_DELAY
            clerk.replication.flush()
        self.door.post(self.signer.secret)
        if (council := ledger.council) is None:
            self._await_start(now)
            return
        sheet, running = council.sheet, not (council.sheet.closed or ledger.forked)
        if sheet is not self._sheet:
            self._turn_to(sheet)
        if attendance.maybe_begun is None and not clerk.holding_back:
            attendance.maybe_begun = {table.charter.match_id for table in sheet.tables}
        for copy in attendance.copies(now):
            self.stockroom.add_own(copy)
        staying = not (self.signer.secret_lost or self.finish is Finish.WITHDRAWN)
        attendance.advance(sheet.tables if running else (), staying, now)
        last = self.preferences.leave_after
        if last is not None and last <= sheet.round < self.charter.last_round and attendance.idle:
            self.withdraw()
        watch.observe(sheet, self._links.reachable, now)
        if running:
            self.signer.during(council, attendance, self.preferences, now)
        if running and self.signer.secret_lost and clerk.caught_up and clerk.sign(SlipKind.DEPARTURE, None):
            self._emit(Notify("secret-lost"))
        self.stockroom.advance(sheet, self.signer.needed, attendance.followed, now)
        self._see_out(sheet, now)

    def _await_start(self, now: float) -> None:
        here, organiser = {self._key.public, *self._links.reachable}, self.charter.organiser
        self.watch.here = here
        self.signer.before_start(self.preferences, here)
        gone = organiser in self._lobby.others and self._lobby.others[organiser].gone and self.clerk.caught_up
        lost = self._waited(organiser in here, now) > self.preferences.drop_after and organiser not in here
        if gone or lost:
            self._emit(Fail("called-off"))

    def _turn_to(self, sheet: ScoreSheet) -> None:
        self._sheet, me = sheet, self._key.public
        self.stockroom.keep_only(sheet)
        own = sheet.entrants[sheet.numbers[me]] if me in sheet.numbers else None
        if own and own.commitments != commitments_of(self.charter, me, self.signer.secret):
            self.signer.secret_lost = True

    def _see_out(self, sheet: ScoreSheet, now: float) -> None:
        finish = self._due_finish(sheet, now)
        if finish is not self.finish and self.finish in (None, Finish.NO_QUORUM, Finish.WITHDRAWN):
            self.finish, self.settled = finish, False
            if finish:
                self._keep_archive()
            if finish in (Finish.COMPLETE, Finish.FORKED):
                self._emit(ForgetTournament())
                self.clerk.replication.finish()
            self.clerk.replication.flush()
        if self.finish is Finish.COMPLETE:
            needed = self.clerk.replication.needed and self._waited(self.finish, now) < LINGER
            self.settled |= self.attendance.idle and not needed
        else:
            self.settled = self.finish is not None and not self.attendance.followed

    def _due_finish(self, sheet: ScoreSheet, now: float) -> Finish | None:
        watch, me, patience = self.watch, self._key.public, 2 * self.preferences.drop_after
        if self.finish in (Finish.COMPLETE, Finish.FORKED):
            return self.finish
        if sheet.closed or self.ledger.forked:
            lacking = sum(result not in self.stockroom.records for result in sheet.results)
            checking = self.stockroom.fetch is not None and self.stockroom.fetch.log is not None
            if lacking and (checking or self._waited(("records", lacking), now) < LINGER):
                return None
            return Finish.FORKED if self.ledger.forked else Finish.COMPLETE
        if self.signer.withdrawing and not self.clerk.inbox:
            seen_off = me not in sheet.numbers or sheet.entrants[sheet.numbers[me]].left
            if seen_off or self._waited("leaving", now) >= LEAVING_WAIT:
                return Finish.WITHDRAWN
        cut_off = watch.quorum_lost_at is not None and now >= watch.quorum_lost_at + patience + 30
        undecided = watch.ready_at is not None and now >= watch.ready_at + patience + 600
        return Finish.NO_QUORUM if (cut_off or undecided) and not self.attendance.followed else None

    def _waited(self, what: object, now: float) -> float:
        if what != self._waiting[0]:
            self._waiting = what, now
        return now - self._waiting[1]

    def _keep_archive(self) -> None:
        self._emit(KeepArchive(archive_of(self.ledger, self.stockroom.records, self._key)))
