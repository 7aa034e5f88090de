"""Shows a match's moments one at a time, slowly enough to follow and fast enough to keep up."""

from collections.abc import Callable

from p2pliar.client.state import MatchState
from p2pliar.games.values import Moment, Move

NORMAL_PAUSE_MS = 900
_MOST_SECONDS_BEHIND = 8
_MOST_MOMENTS_BEHIND = 80


class Playback:
    def __init__(self, pause_of: Callable[[Moment], float], *, patient: bool = False) -> None:
        """A `patient` one has nobody to keep up with."""
        self.shown = 0
        self.since = self.until = 0.0
        """When the present moment came, and when it has had its time."""
        self._patient = patient
        self._answer: tuple[int, Move] | None = None
        self._pause_of = pause_of
        self._history: int | None = None

    def commit(self, move: Move) -> None:
        self._answer = self.shown, move

    @property
    def committed(self) -> Move | None:
        """The player's move, until the next moment is shown."""
        return self._answer[1] if self._answer and self._answer[0] == self.shown else None

    def caught_up(self, match: MatchState, now: float) -> bool:
        return self.shown == len(match.moments) and now >= self.until

    def advance(self, match: MatchState, now: float, pace: float) -> Moment | None:
        """Moves on by one moment if it is time. Old news is skipped."""
        count = len(match.moments)
        if self._history not in (None, match.history):
            self.shown, self.until = count, now
        self._history = match.history
        self.shown = min(count, max(self.shown, match.backlog, count - _MOST_MOMENTS_BEHIND))
        if self.shown == count or now < self.until:
            return None
        pauses = [self._pause_of(moment) * pace for moment in match.moments[self.shown :]]
        haste = 1 if self._patient else max(1, sum(pauses) / (_MOST_SECONDS_BEHIND * max(1, pace)))
        self.shown, self.since, self.until = self.shown + 1, now, now + pauses[0] / haste
        return match.moments[self.shown - 1]
