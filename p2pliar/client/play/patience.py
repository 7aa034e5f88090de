"""How long this peer waits, and what it does then. The time is passed in."""

from collections.abc import Collection
from dataclasses import dataclass

from p2pliar.log.status import Status
from p2pliar.protocol.electorate import FEWEST_VOTERS

CLOCK_GRACE = 10.0
"""How long after the turn clock the others vote. The player's own client has moved by then."""
LEAST_STALL = 30.0
"""A peer that is linked but computing gets at least this long for a step."""
FIRST_BALLOT = 2.0
_BALLOT_GROWTH = 1.5
_LONGEST_BALLOT = 20.0


@dataclass(frozen=True)
class Counsel:
    absent: tuple[int, ...] = ()
    """The peers that are needed now and cannot be reached."""
    outnumbered: bool = False
    deadline: float | None = None
    drops: tuple[tuple[int, str], ...] = ()
    new_ballot: bool = False
    clock_out: bool = False
    give_up: str = ""


class Patience:
    def __init__(self, me: int | None, drop_after: float, turn_clock: int, now: float) -> None:
        self.since = now
        self.met_anyone = False
        self._me = me
        self._drop_after = drop_after
        self._turn_clock = turn_clock
        self._place: tuple[int, int, bool] | None = None
        self._lost_at: dict[int, float] = {}
        self._back_at: dict[int, float] = {}
        self._had_majority = True
        self._blocked_at: float | None = None
        self._overdue_at: float | None = None
        self._ballot = FIRST_BALLOT
        self._ballot_at = now

    def observe(
        self, status: Status, reachable: Collection[int], now: float, *, live: bool = True
    ) -> Counsel:
        """A peer that has resumed is not `live` until another has caught it up."""
        if (place := (status.epoch, status.step, status.voting)) != self._place:
            self._place, self.since, self._overdue_at = place, now, None
            self._ballot, self._ballot_at = FIRST_BALLOT, now
        here = {peer for peer in status.roster if peer in reachable or peer == self._me}
        self.met_anyone |= any(peer != self._me for peer in reachable)
        majority = 2 * len(here) > len(status.roster)
        self._track(status.roster, here, majority, now)
        can_vote = status.begun and len(status.roster) >= FEWEST_VOTERS
        needed = status.roster if status.voting or not live else status.awaited
        absent = tuple(peer for peer in needed if peer not in here)
        if absent and not (can_vote and majority):
            return self._blocked(absent, can_vote, bool(here), now)
        self._blocked_at = None
        if status.voting:
            give_up = "the vote reached no decision" if now - self.since > self._longest_wait else ""
            return Counsel(new_ballot=self._ballot_due(now), give_up=give_up)
        return self._waiting(status, absent, can_vote, now)

    @property
    def _longest_wait(self) -> float:
        """For what others must do too, who may be more patient than this peer."""
        return 2 * self._drop_after + 600

    def _track(self, roster: Collection[int], here: Collection[int], majority: bool, now: float) -> None:
        if majority and not self._had_majority:
            # It may be we who were away, and the others' links are still coming back one by one.
            self._lost_at = dict.fromkeys(self._lost_at, now)
        self._had_majority = majority
        for peer in roster:
            if peer not in here:
                self._lost_at.setdefault(peer, now)
            elif self._lost_at.pop(peer, None) is not None:
                self._back_at[peer] = now

    def _blocked(self, absent: tuple[int, ...], can_vote: bool, anyone: bool, now: float) -> Counsel:
        if self._blocked_at is None:
            self._blocked_at = now
        # A split table may heal, and giving up gains nothing, so it is waited for longer.
        split = can_vote and anyone and self.met_anyone
        deadline = self._blocked_at + (2 * self._drop_after + 30 if split else self._drop_after)
        reason = "too few players could be reached to go on" if can_vote else "a player could not be reached"
        return Counsel(absent, can_vote, deadline, give_up=reason if now >= deadline else "")

    def _waiting(self, status: Status, absent: tuple[int, ...], can_vote: bool, now: float) -> Counsel:
        limits = {peer: limit for peer in status.awaited if (limit := self._limit(peer, status, absent))}
        drops = tuple((peer, why) for peer, (at, why) in limits.items() if now >= at)
        clock = self.since + self._turn_clock if status.choosing and self._turn_clock else None
        deadline = min((limits[peer][0] for peer in absent if peer in limits), default=clock)
        if drops and self._overdue_at is None:
            self._overdue_at = now
        hopeless = drops and (not can_vote or now - (self._overdue_at or now) > self._longest_wait)
        return Counsel(
            absent,
            deadline=deadline,
            drops=drops if can_vote and self._had_majority else (),
            clock_out=clock is not None and now >= clock,
            give_up="a player stopped answering" if hopeless else "",
        )

    def _limit(self, peer: int, status: Status, absent: Collection[int]) -> tuple[float, str] | None:
        """When to vote against an awaited peer, and why. A player who merely thinks has no limit."""
        if peer == self._me:
            return None
        if peer in absent:
            return self._lost_at[peer] + self._drop_after, "dropped"
        back = self._back_at.get(peer, self.since)
        if not status.choosing:
            return max(self.since, back) + max(self._drop_after, LEAST_STALL), "dropped"
        if self._turn_clock:
            # Its own clock starts again when it resumes.
            return max(self.since, back) + self._turn_clock + CLOCK_GRACE, "timed-out"
        return None

    def _ballot_due(self, now: float) -> bool:
        if now - self._ballot_at < self._ballot:
            return False
        self._ballot, self._ballot_at = min(self._ballot * _BALLOT_GROWTH, _LONGEST_BALLOT), now
        return True
