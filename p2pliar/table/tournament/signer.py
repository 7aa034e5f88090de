"""What this peer signs in a tournament, and when. It signs one slip at a time, the most pressing first."""

from p2pliar.table.setup import Preferences
from p2pliar.table.tournament.attendance import Attendance
from p2pliar.table.tournament.clerk import Clerk
from p2pliar.table.tournament.door import TournamentDoor
from p2pliar.table.tournament.round_watch import BREAK, RoundWatch
from p2pliar.table.tournament.stockroom import Stockroom
from p2pliar.tournament.charter import FEWEST_ENTRANTS
from p2pliar.tournament.council import SheetCouncil
from p2pliar.tournament.results import TableResult
from p2pliar.tournament.slips import SlipKind, coin_share
from p2pliar.tournament.voter import SheetVoter, due_to_open

FIRST_BALLOT = 3.0
_BALLOT_GROWTH = 1.5
_LONGEST_BALLOT = 20.0


class SlipSigner:
    def __init__(
        self, me: bytes, clerk: Clerk, door: TournamentDoor, watch: RoundWatch, stockroom: Stockroom
    ) -> None:
        self.secret = b""
        self.secret_lost = False
        """It entered with another secret, and so has lost its votes too. All that it can do is leave."""
        self.withdrawing = False
        self.ready_for = 0
        """The round for which this player wants no break."""
        self.needed: list[TableResult] = []
        """The records that its vote waits for."""
        self._starting = False
        self._me = me
        self._clerk = clerk
        self._door = door
        self._watch = watch
        self._stockroom = stockroom
        self._ballot: tuple[SheetCouncil, float, float] | None = None
        """The vote that it has joined, when the present ballot times out, and how long that was given."""
        self._timed_out = False

    def start(self) -> None:
        self._starting = True

    def end_break(self) -> None:
        if sheet := self._clerk.ledger.sheet:
            self.ready_for = sheet.round + 1

    def before_start(self, preferences: Preferences, here: set[bytes]) -> None:
        charter = self._clerk.ledger.charter
        if self._me == charter.organiser and (self._starting or preferences.unattended) and self._clerk.free:
            roll = self._door.roll(here, FEWEST_ENTRANTS if self._starting else charter.entrants)
            self._starting = False
            if roll:
                self._clerk.sign(SlipKind.ROLL, roll)

    def during(
        self, council: SheetCouncil, attendance: Attendance, preferences: Preferences, now: float
    ) -> None:
        clerk, ledger = self._clerk, self._clerk.ledger
        if self._me not in ledger.names or not clerk.free or self.secret_lost:
            return
        if self.withdrawing and self._me not in ledger.leavers:
            clerk.sign(SlipKind.DEPARTURE, None)
        elif application := self._door.latecomer(self._watch.here):
            clerk.sign(SlipKind.ADMISSION, application, ledger.councils[0].sheet.id)
        elif self._owes_opening(council.sheet.round + 1, preferences, now):
            clerk.sign(SlipKind.OPENING, coin_share(self.secret, council.sheet.round + 1))
        for halt in attendance.halts():
            if ledger.halts.get((self._me, halt.match), ()) < halt.progress:
                clerk.sign(SlipKind.HALT, halt)
        if clerk.free and (number := council.sheet.numbers.get(self._me)) in council.roster:
            self._vote(council, number, now)

    def _owes_opening(self, round: int, preferences: Preferences, now: float) -> bool:
        """Opening says that this player is there for the round, so a person first gets their break."""
        watch, last = self._watch, preferences.leave_after
        if watch.over_at is None or self._me in watch.opened or (last is not None and round > last):
            return False
        rested = preferences.unattended or round in (1, self.ready_for) or now >= watch.over_at + BREAK
        return rested and self._me in due_to_open(self._clerk.ledger)

    def _vote(self, council: SheetCouncil, number: int, now: float) -> None:
        ledger, watch = self._clerk.ledger, self._watch
        absent = ledger.leavers | (ledger.names.keys() - watch.here)
        holding = watch.holding(council.sheet, now)
        voter = SheetVoter(council, number, holding, self._stockroom.records, ledger.findings, absent)
        self.needed = voter.wanted()
        self._keep_time(council, council.promised(number) >= 0 or council.accepted(number) is not None, now)
        if slip := voter.next_slip(self._timed_out):
            self._clerk.sign(*slip, council.sheet.id)
        self._timed_out = False

    def _keep_time(self, council: SheetCouncil, voting: bool, now: float) -> None:
        if not voting or self._ballot is None or self._ballot[0] is not council:
            self._ballot = council, now + FIRST_BALLOT, FIRST_BALLOT
        elif now >= self._ballot[1]:
            length = min(self._ballot[2] * _BALLOT_GROWTH, _LONGEST_BALLOT)
            self._ballot, self._timed_out = (council, now + length, length), True
