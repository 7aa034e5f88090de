"""Moving on from a player who has walked away, at a table with no clock.

Asking costs a player who is there nothing but a press: their client asks them, and only if they do not
answer does a bot take over, until they come back. A client that does neither can be voted out.
"""

from collections.abc import Mapping

from p2pliar.protocol.charter import speaks_version_2
from p2pliar.table.lobby.stance import Stance, StepRef
from p2pliar.table.match.running import RunningMatch
from p2pliar.table.match.timeouts import ANSWER_WITHIN

NUDGE_AFTER = 10.0
MOVE_ON_AFTER = 30.0


class Idling:
    def __init__(self, match: RunningMatch, now: float) -> None:
        self.match = match
        self.since = now
        """When the present step began, or when the player it waits for last said that they are there."""
        self.asked_at: float | None = None
        """Since when somebody has wanted to move on from it."""
        self._waiting_for: object = None

    @property
    def step(self) -> StepRef:
        return StepRef(self.match.charter.match_id, self.match.status.epoch, self.match.status.step)

    @property
    def idle_peers(self) -> tuple[int, ...]:
        """The people whose own choice the table waits for. An older client could not be asked."""
        match, status = self.match, self.match.status
        step = match.keeper.log.chain.main.step if status.choosing and not status.voting else None
        seats = (match.charter.seats[seat] for seat in (step.seats_asked if step and not match.over else ()))
        people = (seat.peer for seat in seats if seat.bot is None and seat.peer in status.awaited)
        return tuple(peer for peer in people if speaks_version_2(match.charter.members[peer].nonce))

    @property
    def deadline(self) -> float | None:
        return None if self.asked_at is None else self.asked_at + ANSWER_WITHIN

    def may_move_on(self, now: float) -> bool:
        return self._may_ask(self.match.peer) and now >= self.since + MOVE_ON_AFTER

    def observe(self, stances: Mapping[int, Stance], now: float) -> bool:
        """`stances` are the members'. Returns whether the wait began afresh, which ends any wish."""
        idle = self.idle_peers
        # Nobody else's word may hold back the question to an idle player, who would be voted out unasked.
        heeded = [peer for peer in idle if peer == self.match.peer] or idle
        waiting_for = self.step, [stances[peer].still_here for peer in heeded]
        afresh = waiting_for != self._waiting_for
        if afresh:
            self._waiting_for, self.since, self.asked_at = waiting_for, now, None
        askers = {
            peer for peer, stance in stances.items() if stance.moving_on == self.step and self._may_ask(peer)
        }
        # Others' clocks started a moment before or after this one.
        if askers and now >= self.since + MOVE_ON_AFTER / 2:
            self.asked_at = now if self.asked_at is None else self.asked_at
        else:
            self.asked_at = None
        status, mine = self.match.status, self.match.peer in askers and self.asked_at is not None
        self.match.timeouts.set_limit({peer for peer in idle if mine and status.can_drop(askers, peer)})
        return afresh

    def _may_ask(self, peer: int | None) -> bool:
        idle = self.idle_peers
        return (
            peer is not None and bool(idle) and peer not in idle and not self.match.charter.terms.turn_clock
        )
