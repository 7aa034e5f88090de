"""A choice half made: the cards picked to show, or the card picked to name."""

from dataclasses import dataclass

from p2pliar.games.poker.moves import Name, Show
from p2pliar.games.poker.view import PokerView
from ui.window.scene import SceneInput


@dataclass(frozen=True)
class TurnDraft:
    prompt: int
    wanted: int
    """How many cards the move takes."""
    cards: tuple[str, ...]
    sealed: bool = False
    """Whether the move has been made."""

    @property
    def complete(self) -> bool:
        return len(self.cards) == self.wanted

    def toggling(self, card: str) -> "TurnDraft":
        """One card too many pushes out the earliest."""
        if card in self.cards:
            return TurnDraft(self.prompt, self.wanted, tuple(each for each in self.cards if each != card))
        return TurnDraft(self.prompt, self.wanted, (*self.cards, card)[-self.wanted :])


def cards_of(move: Show | Name) -> tuple[str, ...]:
    return move.cards if isinstance(move, Show) else (move.card,)


def draft_of(sitting: SceneInput, view: PokerView) -> TurnDraft | None:
    """None unless a bet is being chosen, or has just been. Naming starts from the truth."""
    if isinstance(made := sitting.committed, Show | Name):
        return TurnDraft(sitting.prompt_number, len(cards_of(made)), cards_of(made), sealed=True)
    move = next((move for move in sitting.moves if isinstance(move, Show | Name)), None)
    if move is None or view.seat is None:
        return None
    if isinstance(sitting.local, TurnDraft) and sitting.local.prompt == sitting.prompt_number:
        return sitting.local
    truth = view.hands[view.seat].concealed if isinstance(move, Name) else ()
    return TurnDraft(sitting.prompt_number, len(cards_of(move)), truth)
