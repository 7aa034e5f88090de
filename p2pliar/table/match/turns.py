"""The choices that this peer's seats owe: the player's question, and when each bot moves."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from p2pliar.games.values import Prompt
from p2pliar.log.player import Player
from p2pliar.log.status import Status
from p2pliar.protocol.charter import Charter
from p2pliar.table.effects import Emit, Think

LONGEST_ANIMATION = 6.0
STAND_IN = "casual"
# Shared by all matches, so that a click meant for one can never answer the next.
_question_ids: Iterator[int] = count(1)


@dataclass(frozen=True)
class Question:
    id: int
    prompt: Prompt


class Turns:
    def __init__(self, charter: Charter, autoplay: str | None, emit: Emit) -> None:
        self.owed: dict[int, Prompt] = {}
        """By the id of the question."""
        self._shown: int | None = None
        self._hurried = False
        self._charter = charter
        self._autoplay = autoplay
        self.hand_over(None)
        self._emit = emit
        self._asked_for: object = None
        self._thinking: set[int] = set()
        self._asked_at = 0.0
        self._shown_at: float | None = None

    @property
    def question(self) -> Question | None:
        """What the player is asked."""
        return next((each for each in self._unanswered() if not self._levels[each.prompt.seat]), None)

    def follow(self, player: Player | None, status: Status, now: float) -> None:
        """With no player, nothing is asked."""
        asked_for = player and (status.epoch, status.step, status.choosing, player.peer in status.awaited)
        if asked_for != self._asked_for:
            self._asked_for, self._asked_at, self._shown_at, self._thinking = asked_for, now, None, set()
            self.owed = {next(_question_ids): prompt for prompt in (player.prompts() if player else ())}

    def answer(self, player: Player, question: int, index: int) -> None:
        """One that comes late, or names no move, is ignored."""
        if question in self.owed and 0 <= index < len(self.owed[question].moves) and not player.voting:
            player.choose(self.owed.pop(question).seat, index)

    def show(self, moments: int) -> None:
        """How many the screen has shown. Bots wait for it."""
        self._shown = moments

    def hand_over(self, level: str | None) -> None:
        """A bot of this level plays for the player, until it is None."""
        self._levels = [seat.bot or self._autoplay or level for seat in self._charter.seats]

    def hurry(self, hurried: bool) -> None:
        self._hurried = hurried

    def move_bots(self, pause: float | None, moments: int, now: float) -> float | None:
        """Returns when they are due, if they are only pausing. A pause of None holds them."""
        bots = [each for each in self._unanswered() if self._levels[each.prompt.seat]]
        if not bots or pause is None:
            self._shown_at = None
            return None
        pause = 0 if self._hurried else pause
        if self._shown_at is None:
            lagging = self._shown is not None and self._shown < moments
            if pause and lagging and now - self._asked_at < LONGEST_ANIMATION:
                return None
            self._shown_at = now
        if now < self._shown_at + pause:
            return self._shown_at + pause
        self._think(bots)
        return None

    def run_out_of_time(self) -> bool:
        """Whether the player's own move had to be made for them."""
        asked = self.question is not None
        self._think(self._unanswered())
        return asked

    def _unanswered(self) -> list[Question]:
        return [Question(*each) for each in self.owed.items() if each[0] not in self._thinking]

    def _think(self, questions: list[Question]) -> None:
        for each in questions:
            self._thinking.add(each.id)
            level = self._levels[each.prompt.seat] or STAND_IN
            self._emit(Think(self._charter.match_id, each.id, self._charter.game, level, each.prompt))
