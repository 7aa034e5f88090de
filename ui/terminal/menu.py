"""A question with numbered answers, and reading what a player types in reply."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from languages import _, pgettext, sentences
from p2pliar.errors import UserError
from p2pliar.games.spelling import bare, quoted
from p2pliar.games.values import Move
from ui.present.table.confirmations import Confirmation
from ui.terminal.text import TextLine, Tone

Outcome: TypeAlias = "Move | Menu | Callable[[], None]"


@dataclass(frozen=True)
class Choice:
    line: TextLine
    outcome: Outcome
    words: tuple[str, ...] = ()
    """What may be typed instead of its number."""


@dataclass(frozen=True)
class Menu:
    question: str
    choices: tuple[Choice, ...] = ()
    advice: str = ""
    """How to give an answer that is not listed."""
    read: Callable[[str], "Outcome | None"] | None = None
    """Reads such an answer. It raises `UserError` for one that it understands but cannot allow."""
    numbered: bool = True

    def lines(self) -> list[TextLine]:
        listed = [
            TextLine(f"{number:>3}) {choice.line.text}", choice.line.tone, choice.line.hang + 5)
            for number, choice in enumerate(self.choices if self.numbered else (), start=1)
        ]
        return [
            TextLine(self.question, Tone.QUESTION),
            *listed,
            *[TextLine(self.advice, Tone.FAINT)] * bool(self.advice),
        ]

    def pick(self, text: str) -> "Outcome | None":
        """The listed answer that the text names, if any."""
        for number, choice in enumerate(self.choices, start=1):
            if (self.numbered and text.rstrip(").") == str(number)) or bare(text) in map(bare, choice.words):
                return choice.outcome
        return None

    def refusal(self, text: str) -> UserError:
        count = len(self.choices) if self.numbered else 0
        if count > 1:
            how = _("Type a number from 1 to {count}, or ? for help.").format(count=count)
        else:
            how = _("Type 1, or ? for help.") if count else _("Try again, or ? for help.")
        return UserError(sentences(_("{text} is not one of the choices.").format(text=quoted(text)), how))


def choice(label: str, outcome: Outcome, *words: str) -> Choice:
    return Choice(TextLine(label), outcome, words)


def yes_words() -> tuple[str, ...]:
    # Translators: what may be typed, with spaces between. The English words work in every language.
    return "y", "yes", *pgettext("typed", "y yes").split()


def no_words() -> tuple[str, ...]:
    # Translators: what may be typed, with spaces between. The English words work in every language.
    return "n", "no", *pgettext("typed", "n no").split()


def confirming(asked: Confirmation, yes: Outcome, no: Outcome) -> Menu:
    return confirmation(sentences(asked.reason, asked.question), yes, no)


def confirmation(question: str, yes: Outcome, no: Outcome) -> Menu:
    """It has no numbers, so that an answer meant for another menu cannot confirm anything."""
    return Menu(
        # Translators: the letters are typed, so each must be among the words for "y yes" or "n no".
        _("{question} (y/n)").format(question=question),
        (choice(_("Yes"), yes, *yes_words()), choice(_("No"), no, *no_words())),
        numbered=False,
    )
