"""The chances that follow from a seat's beliefs: of being caught, and of a claim holding."""

from collections.abc import Collection, Sequence
from functools import cache
from math import prod

from p2pliar.bots.lair.beliefs import Beliefs
from p2pliar.games.lair.cards import cards_of, partner_of
from p2pliar.games.lair.notes import CardPlace
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.lair.view import LairView

CATCH_UNKNOWINGLY = 0.25
"""How often a seat lays the partner of a card on the table without knowing which is true."""


class Chances:
    """Each `hand` is one that the seat might come to hold. Every other card on the table goes to others."""

    def __init__(self, view: LairView, beliefs: Beliefs) -> None:
        assert view.you is not None
        self.view, self.you, self.beliefs = view, view.you, beliefs
        self.rivals = [seat for seat in view.seats_in if seat != view.you]
        self.with_rivals = cache(self._with_rivals)

    def _with_rivals(self, card: str, truth: bool) -> dict[int, float]:
        note = self.view.notebook.note(card)
        if note.place is CardPlace.TABLE or (note.place is CardPlace.HELD and note.seat == self.you):
            return dict.fromkeys(self.rivals, 1 / len(self.rivals))
        return {
            seat: chance for seat, chance in self.beliefs.holders(card, truth).items() if seat in self.rivals
        }

    def caught(self, card: str, followers: Collection[int]) -> float:
        """That the card is a lie, and that a seat laying later meets it with the truth."""
        partner, doubt = partner_of(card), 1 - self.beliefs.true(card)
        if not doubt:
            return 0
        return doubt * sum(
            chance * (1 if self.beliefs.knows(seat, partner) else CATCH_UNKNOWINGLY)
            for seat, chance in self.with_rivals(partner, True).items()
            if seat in followers
        )

    def flaw(self, claim: ClaimKind, card: str, hand: Collection[str]) -> float:
        """That this card spoils a claim which depends on each card of the hand."""
        partner, doubt = partner_of(card), 1 - self.beliefs.true(card)
        if partner in hand:
            worse = (doubt, card) > (1 - doubt, partner)
            return float(worse or claim is ClaimKind.ABSOLUTION)
        if claim is ClaimKind.ALL_TRUTH:
            return doubt
        exposed = doubt and doubt * min(1, sum(self.with_rivals(partner, True).values()))
        return 1 - exposed if claim is ClaimKind.ABSOLUTION else exposed

    def holds(self, claim: ClaimKind, hand: Collection[str]) -> float:
        if claim is ClaimKind.STALEMATE:
            return prod(1 - self._whole(pair, hand) for pair in range(len(self.view.pairs)))
        if claim is ClaimKind.IDENTITY:
            return prod(1 - chance for chance in self.truths_at_large(hand))
        return prod(1 - self.flaw(claim, card, hand) for card in hand)

    def truths_at_large(self, hand: Collection[str]) -> Sequence[float]:
        """For each truth about this seat's character, that another seat holds it."""
        character = self.view.seats[self.you].character
        assert character is not None
        cards = (card for pair in self.view.rules.pairs_about(character) for card in cards_of(pair))
        return [
            self._in_play(card, True, ())
            for card in cards
            if self.beliefs.true(card) > 0.5 and card not in hand
        ]

    def _whole(self, pair: int, hand: Collection[str]) -> float:
        return sum(
            self.beliefs.true(card)
            * self._in_play(card, True, hand)
            * self._in_play(partner_of(card), False, hand)
            for card in cards_of(pair)
        )

    def _in_play(self, card: str, truth: bool, hand: Collection[str]) -> float:
        return 1 if card in hand else min(1, sum(self.with_rivals(card, truth).values()))

    def rival_ready(self, seat: int) -> float:
        """That a rival's hand holds no lie which could be proved against it."""
        view, beliefs = self.view, self.beliefs
        chance = beliefs.hidden_truths[seat] ** beliefs.hidden[seat]
        for note in view.notebook.cards:
            if note.place is CardPlace.HELD and note.seat == seat:
                partner = view.notebook.partner(note.card)
                if partner.place is CardPlace.HELD and partner.seat == seat:
                    return 0
                if partner.place is not CardPlace.GONE or view.rules.edition == "original":
                    chance *= beliefs.true(note.card)
        return chance
