"""The choices that this peer's seats owe: the player's question, and when each bot moves."""

from collections.abc import Iterator
from itertools import count

from p2pliar.client.play.engine import Engine, Place, Report, place_of
from p2pliar.client.state import Question
from p2pliar.games.values import Prompt
from p2pliar.protocol.charter import Charter

LONGEST_ANIMATION = 6.0
STAND_IN = "casual"
# Shared by all matches, so that a click meant for one can never answer the next.
_question_ids: Iterator[int] = count(1)


class Turns:
    def __init__(self, charter: Charter, engine: Engine, autoplay: str | None) -> None:
        self.question: Question | None = None
        self.held = False
        self._hurried = False
        self._levels = [seat.bot or autoplay for seat in charter.seats]
        self._engine = engine
        self._place: Place = (-1, -1)
        self._owed: tuple[Prompt, ...] = ()
        self._answered: set[int] = set()
        self._moments = 0
        self._shown: int | None = None
        self._asked_at = 0.0
        self._followed_at: float | None = None

    def follow(self, report: Report, now: float) -> None:
        if place_of(report.status) != self._place:
            self._place, self._answered, self.question = place_of(report.status), set(), None
            self._asked_at, self._followed_at = now, None
        self._moments = len(report.moments)
        self._owed = tuple(prompt for prompt in report.prompts if prompt.seat not in self._answered)
        mine = next((prompt for prompt in self._owed if self._levels[prompt.seat] is None), None)
        self.question = (self.question or Question(next(_question_ids), mine)) if mine else None

    def shown(self, moments: int) -> None:
        self._shown = moments

    def hurry(self, hurried: bool) -> None:
        self._hurried = hurried

    def answer(self, question: int, index: int) -> None:
        asked = self.question
        if asked and asked.id == question and 0 <= index < len(asked.prompt.moves):
            self._engine.choose(self._place, asked.prompt.seat, index)
            self._settle(asked.prompt.seat)

    def move_bots(self, pause: float, now: float) -> float | None:
        """Returns how long until they are due, if they are only pausing."""
        pause = 0 if self._hurried else pause
        bots = [prompt.seat for prompt in self._owed if self._levels[prompt.seat]]
        if not bots or self.held:
            self._followed_at = None
            return None
        if self._followed_at is None:
            lagging = self._shown is not None and self._shown < self._moments
            if pause and lagging and now - self._asked_at < LONGEST_ANIMATION:
                return None
            self._followed_at = now
        if now < self._followed_at + pause:
            return self._followed_at + pause - now
        self._think(bots)
        return None

    def run_out_of_time(self) -> bool:
        """Whether the player's own move had to be made for them."""
        asked = self.question is not None
        self._think([prompt.seat for prompt in self._owed])
        return asked

    def end(self) -> None:
        self._owed, self.question = (), None

    def _think(self, seats: list[int]) -> None:
        for seat in seats:
            self._engine.think(self._place, seat, self._levels[seat] or STAND_IN)
            self._settle(seat)

    def _settle(self, seat: int) -> None:
        self._answered.add(seat)
        self._owed = tuple(prompt for prompt in self._owed if prompt.seat != seat)
        if self.question and self.question.prompt.seat == seat:
            self.question = None
