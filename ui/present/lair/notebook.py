"""The notebook's headings, and its record of the rounds."""

from collections.abc import Iterator
from dataclasses import dataclass

from p2pliar.games.lair.notes import Action
from ui.present.lair.knowledge import Knowledge
from ui.present.language import N_, Phrase, _

_LAYING = (Action.LAID, Action.DRAWN, Action.PUT)


class NotebookTab(Phrase):
    CARDS = N_("Cards")
    ROUNDS = N_("Rounds")
    CLAIMS = N_("Claims")


class NotebookLabel(Phrase):
    PAIRS = N_("Of each pair, one card is true and one is a lie.")
    ROUNDS = N_("This round and the two before it.")
    THREATS = N_("The cards that could sink this claim, with your hand as it is.")
    TO_COME = N_("still to come")


@dataclass(frozen=True)
class TurnList:
    title: str
    turns: tuple[tuple[int, str], ...]
    """Seats and their cards, in order. A seat that is still to come has an empty card."""


def notebook_title(known: Knowledge) -> str:
    """With hints off it is only the list of the public texts, with the player's own notes."""
    return _("Notebook") if known.hints else _("All cards")


def tabs(known: Knowledge) -> tuple[NotebookTab, ...]:
    offered = {NotebookTab.CARDS: True, NotebookTab.ROUNDS: known.hints, NotebookTab.CLAIMS: known.outlooks}
    return tuple(tab for tab, wanted in offered.items() if wanted)


def rounds(known: Knowledge) -> Iterator[tuple[TurnList, TurnList]]:
    """Latest first: who laid what, and who reclaimed what."""
    if not known.hints:
        return
    view, history = known.view, known.view.notebook.history

    def listing(title: str, number: int, actions: tuple[Action, ...], due: tuple[int, ...]) -> TurnList:
        done = ((step.seat, step.card) for step in history if step.round == number and step.action in actions)
        coming = ((seat, "") for seat in due if number == view.round)
        return TurnList(title.format(number=max(1, number)), (*done, *coming))

    for number in sorted({view.round, *(step.round for step in history)}, reverse=True):
        yield (
            listing(_("Round {number}: laid, in order"), number, _LAYING, view.to_lay),
            listing(_("Round {number}: reclaimed, in order"), number, (Action.RECLAIMED,), view.to_reclaim),
        )
