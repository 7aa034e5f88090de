"""Notices a second client with this peer's key, as when a data folder has been copied.

A presence under one's own key may merely be left over from an earlier run, so it is outbid by a leap. Only a
living twin leaps back. The client that came second has heard the other before that answer, and yields.
"""

from p2pliar.table.lobby.presence import Presence

LEAP = 1000
ANSWER_TIME = 3.0
FORGOTTEN_AFTER = 30.0


class TwinWatch:
    def __init__(self) -> None:
        self.must_yield = False
        self._first_heard: float | None = None

    def hear(self, theirs: Presence, mine: int, now: float) -> int:
        """Returns the counter to go on from."""
        if self._first_heard is not None and now > self._first_heard + FORGOTTEN_AFTER:
            self._first_heard = None
        if not theirs.gone:
            self.must_yield |= self._first_heard is not None and 0 <= theirs.counter - mine <= 10 * LEAP
            self._first_heard = now if self._first_heard is None else self._first_heard
        return mine if theirs.counter < mine else theirs.counter + LEAP

    def sole_holder(self, now: float) -> bool:
        return self._first_heard is None or now >= self._first_heard + ANSWER_TIME
