"""How long this peer waits, and what is due then. Only time during which it was running counts."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from languages import N_
from p2pliar.log.status import Status
from p2pliar.protocol.electorate import FEWEST_VOTERS

CLOCK_GRACE = 10.0
"""How long after the turn clock the others vote. The player's own client has moved by then."""
LEAST_STALL = 30.0
"""A peer that is linked but computing gets at least this long for a step."""
LONGEST_TICK = 2.0
"""A longer gap between two looks at the clock means that this peer was not running."""
LINK_TIMEOUT = 10.0
"""By then a link that carries nothing has been closed, at both ends."""
WISH_WAIT = 5.0
"""How long a drop that has its quorum waits for more wishes, so that it comes out corroborated."""
LEAST_ABSENCE = 3.0
ANSWER_WITHIN = 20.0
"""At a table with no clock, how long a player has to answer those who want to move on."""
FIRST_BALLOT = 2.0
_BALLOT_GROWTH = 1.5
_LONGEST_BALLOT = 20.0


class GivenUp(StrEnum):
    """Why a match stops undecided. The values are part of the `end` event."""

    # Translators: these follow "The match is abandoned:".
    NO_MAJORITY = N_("too few players could be reached to go on")
    UNREACHABLE = N_("a player could not be reached")
    SILENT = N_("a player stopped answering")
    NO_DECISION = N_("the vote reached no decision")


@dataclass(frozen=True)
class Due:
    absent: tuple[int, ...] = ()
    """The peers that are needed now and cannot be reached."""
    outnumbered: bool = False
    deadline: float | None = None
    drops: tuple[tuple[int, str], ...] = ()
    give_up: GivenUp | None = None
    roll_call: bool = False
    """Someone is overdue. Ask every link for what this peer lacks, and tell `answered` of each reply."""
    more_wishes: bool = False
    """Hold the vote for those who can be reached and have not yet wished."""
    new_ballot: bool = False
    clock_out: bool = False


class Timeouts:
    def __init__(self, me: int | None, drop_after: float, turn_clock: int, now: float) -> None:
        self.since = now
        """When the present step began, as the player's own turn clock counts."""
        self.met_anyone = False
        self._me = me
        self._drop_after = drop_after
        self._turn_clock = turn_clock
        self._last_look = now
        self._asleep = 0.0
        # The times below leave out the time asleep.
        self._place: tuple[int, int] | None = None
        self._place_at = now
        self._choosing: bool | None = None
        self._vote_at: float | None = None
        self._lost_at: dict[int, float] = {}
        self._back_at: dict[int, float] = {}
        self._had_majority = True
        self._blocked_at: float | None = None
        self._overdue_at: float | None = None
        self._ballot = FIRST_BALLOT
        self._ballot_at = now
        self._called_for: object = None
        self._called_at = now
        self._answered: set[int] = set()
        self._pressed_at: dict[int, float] = {}

    def answered(self, peer: int) -> None:
        self._answered.add(peer)

    def set_limit(self, peers: Collection[int]) -> None:
        """At a table with no clock, enough members want to move on from these players."""
        self._pressed_at = {
            peer: self._pressed_at.get(peer, self._last_look - self._asleep) for peer in peers
        }

    def observe(
        self,
        status: Status,
        reachable: Collection[int],
        direct: Collection[int],
        now: float,
        held: bool = False,
    ) -> Due:
        """A peer that is `held` has resumed, and needs everyone."""
        if (gap := now - self._last_look) > LONGEST_TICK:
            self._asleep, self._called_for = self._asleep + gap - LONGEST_TICK, None
            # After a shorter gap the others have noticed nothing, and their clocks have run on.
            self.since += gap if gap > LINK_TIMEOUT else 0
        self._last_look, awake = now, now - self._asleep
        if (place := (status.epoch, status.step)) != self._place:
            self._place, self.since, self._place_at = place, now, awake
            self._overdue_at = self._vote_at = self._called_for = None
            self._choosing = None if status.voting else status.choosing
        if status.voting and self._vote_at is None:
            self.since, self._vote_at, self._ballot, self._ballot_at = now, awake, FIRST_BALLOT, awake
        due = self._confirmed(self._due(status, reachable, awake, held), direct, awake)
        clock = self.since + self._turn_clock if status.choosing and self._turn_clock else None
        deadline = clock if due.deadline is None else due.deadline + self._asleep
        return replace(due, deadline=deadline, clock_out=clock is not None and now >= clock)

    @property
    def _longest_wait(self) -> float:
        """For what others must do too, who may be more patient than this peer."""
        return 2 * self._drop_after + 600

    def _confirmed(self, due: Due, direct: Collection[int], now: float) -> Due:
        """Nobody is judged until each link has shown that it works, and has brought whatever was missed."""
        judgement = (due.drops, due.give_up) if due.drops or due.give_up else None
        calling = judgement is not None and judgement != self._called_for
        if calling:
            self._called_at, self._answered = now, set()
        self._called_for = judgement
        if judgement is None or self._answered.issuperset(direct) or now >= self._called_at + LINK_TIMEOUT:
            return due
        return replace(due, drops=(), give_up=None, roll_call=calling)

    def _due(self, status: Status, reachable: Collection[int], now: float, held: bool) -> Due:
        here = {*reachable} | ({self._me} if self._me is not None else set())
        self.met_anyone |= bool(reachable)
        self._track(range(status.electorate.members), here, status.can_decide(here), now)
        needed = status.roster if status.voting or held else status.awaited
        absent = tuple(peer for peer in needed if peer not in here)
        can_go_on = (
            status.can_decide(here) if status.voting else all(status.can_drop(here, peer) for peer in absent)
        )
        if absent and not can_go_on:
            return self._blocked(absent, status, bool(here), now)
        self._blocked_at = None
        limits = {peer: limit for peer in status.awaited if (limit := self._limit(peer, here))}
        overdue = tuple((peer, why) for peer, (at, why) in limits.items() if now >= at)
        if self._vote_at is not None:
            return self._voting(status, overdue, here, now - self._vote_at, now)
        if overdue and self._overdue_at is None:
            self._overdue_at = now
        drops = tuple(each for each in overdue if status.can_drop(here, each[0]))
        hopeless = overdue and (not drops or now - (self._overdue_at or now) > self._longest_wait)
        deadline = min((limits[peer][0] for peer in absent if peer in limits), default=None)
        return Due(absent, deadline=deadline, drops=drops, give_up=GivenUp.SILENT if hopeless else None)

    def _track(self, members: Collection[int], here: Collection[int], majority: bool, now: float) -> None:
        if majority and not self._had_majority:
            # It may be we who were away, and the others' links are still coming back one by one.
            self._lost_at = dict.fromkeys(self._lost_at, now)
        self._had_majority = majority
        for peer in members:
            if peer not in here:
                self._lost_at.setdefault(peer, now)
            elif self._lost_at.pop(peer, None) is not None:
                self._back_at[peer] = now

    def _blocked(self, absent: tuple[int, ...], status: Status, anyone: bool, now: float) -> Due:
        if self._blocked_at is None:
            self._blocked_at = now
        outnumbered = status.has_vote and len(status.roster) >= FEWEST_VOTERS
        # A split table may heal, and giving up gains nothing, so it is waited for longer.
        split = outnumbered and anyone and self.met_anyone
        deadline = self._blocked_at + (2 * self._drop_after + 30 if split else self._drop_after)
        reason = GivenUp.NO_MAJORITY if outnumbered else GivenUp.UNREACHABLE
        return Due(absent, outnumbered, deadline, give_up=reason if now >= deadline else None)

    def _voting(
        self, status: Status, overdue: tuple[tuple[int, str], ...], here: set[int], lasted: float, now: float
    ) -> Due:
        if lasted < WISH_WAIT and here.intersection(status.wishes_wanted):
            self._ballot_at = now
            # A more patient peer joins in, but only on what it has seen for itself.
            lost = {
                peer: "dropped"
                for _, peer in status.wishes
                if now - self._lost_at.get(peer, now) >= LEAST_ABSENCE
            }
            joining = (lost | dict(overdue)).items() if self._me in status.wishes_wanted else ()
            return Due(drops=tuple(joining), more_wishes=True)
        endless = lasted > self._longest_wait
        return Due(new_ballot=self._ballot_due(now), give_up=GivenUp.NO_DECISION if endless else None)

    def _limit(self, peer: int, here: Collection[int]) -> tuple[float, str] | None:
        """When to vote against an awaited peer, and why. A player who merely thinks may have no limit."""
        if peer not in here:
            return self._lost_at[peer] + self._drop_after, "dropped"
        if peer == self._me or self._choosing is None:
            return None
        # Its own clock starts again when it resumes.
        start = max(self._place_at, self._back_at.get(peer, self._place_at))
        if not self._choosing:
            return start + max(self._drop_after, LEAST_STALL), "dropped"
        if peer in self._pressed_at:
            return max(start, self._pressed_at[peer]) + ANSWER_WITHIN + CLOCK_GRACE, "timed-out"
        return (start + self._turn_clock + CLOCK_GRACE, "timed-out") if self._turn_clock else None

    def _ballot_due(self, now: float) -> bool:
        if now - self._ballot_at < self._ballot:
            return False
        self._ballot, self._ballot_at = min(self._ballot * _BALLOT_GROWTH, _LONGEST_BALLOT), now
        return True
