"""What the match screen asks of a game. A board sees one seat's view, and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from languages import N_, _
from p2pliar.games.values import Moment, Move, Out, Prompt, View
from ui.present.cast import CastList
from ui.present.wording import Wording
from ui.terminal.menu import Choice, Menu, choice
from ui.terminal.pages import with_you
from ui.terminal.text import TextLine, Tone, clipped, padded, width_of

GameView = TypeVar("GameView", bound=View)

_WIDEST_NAME = 22
_LOOSE_NOTE = "Note "  # Not translated: it begins a stored key.


@dataclass(frozen=True)
class Page:
    name: str
    meaning: str
    lines: Callable[[Any], list[TextLine]]
    is_hint: bool = False


class Board(ABC, Generic[GameView]):
    note_meaning = N_("keep a private note")

    def __init__(self, wording: Wording, names: Sequence[str], me: int | None, hints: bool) -> None:
        self.wording = wording
        self.cast = CastList(names, me)
        self.names = names
        self.me = me
        self.hints = hints
        self.notes: Mapping[str, str] = {}

    @abstractmethod
    def table(self, view: GameView) -> list[TextLine]: ...

    @abstractmethod
    def choices(self, view: GameView, moves: Sequence[Move]) -> Menu: ...

    def menu(self, prompt: Prompt) -> Menu:
        return self.choices(cast(GameView, prompt.view), prompt.moves)

    def before_question(self, prompt: Prompt) -> list[TextLine]:
        return self.table(cast(GameView, prompt.view))

    def after_answer(self, prompt: Prompt, index: int) -> list[TextLine]:
        return []

    def moment(self, moment: Moment) -> list[TextLine]:
        sentence = self.wording.narrate(moment, self.names)
        tone = Tone.WARNING if isinstance(moment.event, Out) else Tone.PLAIN
        return [TextLine(sentence, tone)] if sentence else []

    def pages(self) -> list[Page]:
        return [Page("table", _("show the table again"), self.table)]

    def note(self, text: str, view: GameView) -> tuple[str, str]:
        """The key to keep a typed note under, and its text."""
        return f"{_LOOSE_NOTE}{len(self.notes) + 1}", text

    def note_label(self, key: str) -> str:
        number = key.removeprefix(_LOOSE_NOTE)
        return key if number == key else _("Note {number}").format(number=number)

    def plain_choice(self, move: Move, view: GameView, *words: str) -> Choice:
        return choice(self.wording.describe(move, view), move, move.kind, *words)

    def name_column(self, seat: int) -> str:
        cells = [
            with_you(clipped(name, _WIDEST_NAME, keep_end=name.endswith(")")), each == self.me)
            for each, name in enumerate(self.names)
        ]
        return padded(cells[seat], max(map(width_of, cells)))
