"""Shows a match's moments one at a time, slowly enough to follow and fast enough to keep up."""

from collections.abc import Callable

from p2pliar.client.state import MatchState
from p2pliar.games.values import Moment

NORMAL_PAUSE_MS = 900
_MOST_SECONDS_BEHIND = 8
_MOST_MOMENTS_BEHIND = 80


class Playback:
    def __init__(self, pause_of: Callable[[Moment], float]) -> None:
        self.shown = 0
        self.until = 0.0
        """When the present moment has had its time."""
        self._pause_of = pause_of
        self._history: int | None = None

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
        haste = max(1, sum(pauses) / (_MOST_SECONDS_BEHIND * max(1, pace)))
        self.shown, self.until = self.shown + 1, now + pauses[0] / haste
        return match.moments[self.shown - 1]
