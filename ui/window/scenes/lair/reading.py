"""What the scene may say about a card. This is the one place that keeps hints from a table without them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

from p2pliar.games.lair.cards import partner_of
from p2pliar.games.lair.moves import CardMove, Challenge, Play
from p2pliar.games.lair.notes import CardPlace
from p2pliar.games.lair.view import LairView
from ui.window.kit.actions import Choose, Remember
from ui.window.scene import SceneInput
from ui.window.scenes.seating import name_of

Tab: TypeAlias = Literal["Cards", "Rounds", "Claims"]


@dataclass(frozen=True)
class Bookmark:
    """All that the scene remembers."""

    tab: Tab | None = None
    """None while the notebook is shut."""
    page: int = 0
    near: int = 0
    """Whose chair an onlooker stands behind."""


@dataclass(frozen=True)
class Reading:
    sitting: SceneInput
    view: LairView

    @cached_property
    def bookmark(self) -> Bookmark:
        return self.sitting.local if isinstance(self.sitting.local, Bookmark) else Bookmark()

    def turning_to(self, tab: Tab | None, page: int = 0) -> Remember:
        return Remember(replace(self.bookmark, tab=tab, page=page))

    @property
    def near(self) -> int:
        return self.bookmark.near if self.view.you is None else self.view.you

    @property
    def hints(self) -> bool:
        return (self.sitting.hints or self.sitting.replay) and bool(self.view.notebook.cards)

    @cached_property
    def _in_plain_sight(self) -> dict[str, bool | None]:
        view = self.view
        held = (card for seat in view.seats for card in seat.hand)
        truths = {card.card: card.truth for card in (*held, *(view.clash.hand if view.clash else ()))}
        truths |= {laid.card: laid.truth for laid in view.table}
        truths |= {shown.card: shown.truth for shown in (view.trial.shown if view.trial else ())}
        return truths | ({view.clash.truth: True, view.clash.lie: False} if view.clash else {})

    def truth(self, card: str) -> bool | None:
        return self.view.notebook.note(card).truth if self.hints else self._in_plain_sight.get(card)

    def held_by(self, seat: int) -> list[str]:
        """As many of the seat's cards as may be drawn face up."""
        if self.view.seats[seat].hand or not self.hints:
            return [card.card for card in self.view.seats[seat].hand]
        return [
            note.card
            for note in self.view.notebook.cards
            if note.place is CardPlace.HELD and note.seat == seat
        ]

    def meets(self, card: str) -> bool:
        """Whether its partner lies on the table, ready to contradict it."""
        return any(laid.card == partner_of(card) and laid.seat is not None for laid in self.view.table)

    def whereabouts(self, card: str, *, brief: bool = False) -> str:
        """Empty where only the notebook knows, and hints are off."""
        if any(laid.card == card for laid in self.view.table):
            return "table" if brief else "on the table"
        if any(held.card == card for held in self.view.hand):
            return "yours" if brief else "in your hand"
        if not self.hints:
            return ""
        note = self.view.notebook.note(card)
        if note.place is CardPlace.HELD and note.seat is not None:
            return ("" if brief else "held by ") + name_of(self.sitting, note.seat)
        if note.place is CardPlace.GONE:
            return "gone" if brief else "out of the game"
        if brief:
            return "?"
        if 0 < len(note.maybe_with) <= 2:
            return "perhaps with " + " or ".join(
                name_of(self.sitting, seat, "you") for seat in note.maybe_with
            )
        return "place unknown"

    def tip(self, card: str) -> str:
        partner, note = partner_of(card), self.sitting.notes.get(card)
        where = self.whereabouts(partner)
        lines = [f"Contradicts “{self.view.text(partner)}”"]
        lines += [f"That card: {where}."] if where else []
        return "\n".join([*lines, f"Your note: {note}"] if note else lines)

    @cached_property
    def choices(self) -> dict[str, Choose]:
        """By card, for a prompt that is answered with one."""
        moves = (move for move in self.sitting.moves if isinstance(move, CardMove))
        return {move.card: Choose(move, self._warning(move)) for move in moves}

    def _warning(self, move: CardMove) -> str:
        truth = self.truth(move.card)
        danger = (
            "This card is a lie, so you will be out." if truth is False else "If it is the lie, you are out."
        )
        if isinstance(move, Play) and self.meets(move.card) and not truth:
            return f"Its partner is on the table. {danger}"
        if isinstance(move, Challenge):
            return "This card is true, so it is safe to show. Everyone will see it." if truth else danger
        return ""
