"""What may be said about a card. This is the one place that keeps hints from a table without them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from p2pliar.games.lair.cards import partner_of
from p2pliar.games.lair.conclusions import Conclusions, conclusions
from p2pliar.games.lair.moves import Challenge, Reclaim, Take
from p2pliar.games.lair.notes import CardNote, CardPlace, Outlook
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.lair.view import LairView, Phase
from p2pliar.games.values import Move
from ui.present.language import N_, Phrase


class CardFlag(Phrase):
    """What stands out about a card just now."""

    CONTRADICTS = N_("Contradicts")
    SINKS = N_("Sinks it")
    MAKES_A_PAIR = N_("Makes a pair")
    PROVED_A_LIE = N_("Proved a lie")
    A_PAIR = N_("A pair")


@dataclass(frozen=True)
class Knowledge:
    view: LairView
    hints_allowed: bool

    @property
    def hints(self) -> bool:
        """Whether the notebook may be read. It has no pages until the cards are dealt."""
        return self.hints_allowed and bool(self.view.notebook.cards)

    @cached_property
    def _concluded(self) -> Conclusions:
        return conclusions(self.view)

    def surely_held(self, card: str) -> bool:
        """Whether it must be in one of the hands that its note names."""
        return self.hints and card in self._concluded.in_a_hand

    def note(self, card: str) -> CardNote | None:
        return self._concluded.notebook.note(card) if self.hints else None

    @property
    def outlooks(self) -> tuple[Outlook, ...]:
        return self._concluded.notebook.outlooks if self.hints else ()

    def outlook(self, claim: ClaimKind) -> Outlook | None:
        return next((outlook for outlook in self.outlooks if outlook.claim is claim), None)

    def truth(self, card: str) -> bool | None:
        note = self.note(card)
        return note.truth if note else self._truths_in_sight.get(card)

    def held_by(self, seat: int) -> list[str]:
        """As many of the seat's cards as may be drawn face up."""
        if self.view.seats[seat].hand or not self.hints:
            return [card.card for card in self.view.seats[seat].hand]
        notes = self._concluded.notebook.cards
        return [note.card for note in notes if note.place is CardPlace.HELD and note.seat == seat]

    def is_own(self, card: str) -> bool:
        return any(held.card == card for held in self.view.hand)

    def meets(self, card: str) -> bool:
        """Whether its partner lies on the table, ready to contradict it. A card with no owner cannot."""
        return any(laid.card == partner_of(card) and laid.seat is not None for laid in self.view.table)

    def answers_claim(self, card: str) -> bool:
        """Whether its partner is in the hand that is shown for an `unprovable` claim."""
        trial = self.view.trial
        if trial is None or trial.claim is not ClaimKind.UNPROVABLE:
            return False
        shown = {held.card for held in self.view.seats[trial.seat].hand}
        return partner_of(card) in shown and card not in shown

    def flag_in_hand(self, card: str, holder: int, moves: Sequence[Move]) -> CardFlag | None:
        if self.view.phase is Phase.PLAY and holder in self.view.to_lay and self.meets(card):
            return CardFlag.CONTRADICTS
        if self.answers_claim(card):
            return CardFlag.SINKS if Challenge(card) in moves and self.truth(card) else CardFlag.CONTRADICTS
        return None

    def flag_on_offer(self, card: str, moves: Sequence[Move]) -> CardFlag | None:
        """For a card on the table, or among the spoils."""
        laid = any(each.card == card and each.seat is not None for each in self.view.table)
        if laid and self.view.phase is Phase.PLAY and self.meets(card):
            return CardFlag.CONTRADICTS
        offered = Reclaim(card) in moves or Take(card) in moves
        return CardFlag.MAKES_A_PAIR if offered and self.is_own(partner_of(card)) else None

    def flag_on_trial(self, card: str, hand: Collection[str]) -> CardFlag | None:
        """For a card of the hand that was shown for a claim."""
        against = self.view.trial.shown if self.view.trial else ()
        if any(shown.truth and shown.card == partner_of(card) for shown in against):
            return CardFlag.PROVED_A_LIE
        return CardFlag.A_PAIR if partner_of(card) in hand else None

    @cached_property
    def _truths_in_sight(self) -> dict[str, bool | None]:
        """The onlooker's dealt cards, and what the table is being told in a contradiction or a trial."""
        view = self.view
        held = (card for seat in view.seats for card in seat.hand)
        truths = {card.card: card.truth for card in (*held, *(view.clash.hand if view.clash else ()))}
        truths |= {laid.card: laid.truth for laid in view.table}
        for shown in view.trial.shown if view.trial else ():
            truths |= {shown.card: shown.truth, partner_of(shown.card): not shown.truth}
        return truths | ({view.clash.truth: True, view.clash.lie: False} if view.clash else {})
