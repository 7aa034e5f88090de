"""One player's five cards during a round, and the sealed choices that they allow."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from p2pliar.games.poker.cards import rank_of
from p2pliar.games.poker.view import Hand
from p2pliar.games.values import Hidden, Sight

HAND_SIZE = 5
_SHOWN_IN_TURN = {1: 3, 2: 1}


@dataclass
class HeldHand:
    cards: tuple[Hidden, ...] = ()
    shown_places: tuple[int, ...] = ()
    shown: tuple[str, ...] = ()
    named: str | None = None
    exposed: str | None = None

    @property
    def hidden_places(self) -> list[int]:
        return [place for place in range(len(self.cards)) if place not in self.shown_places]

    @property
    def last_card(self) -> Hidden:
        (place,) = self.hidden_places
        return self.cards[place]

    @property
    def caught(self) -> bool:
        return self.exposed is not None and self.exposed != self.named

    @property
    def claimed(self) -> tuple[str, ...]:
        return self.shown if self.named is None else (*self.shown, self.named)

    def ways_to_show(self, turn: int) -> list[tuple[int, ...]]:
        """By place in the hand, since the rules cannot read the cards."""
        return list(combinations(self.hidden_places, _SHOWN_IN_TURN[turn]))

    def read(self, places: Sequence[int], sight: Sight) -> tuple[str, ...]:
        """The cards in those places, as far as they are in sight."""
        return tuple(card for place in places if (card := sight(self.cards[place])))

    def view(self, board: tuple[str, ...], sight: Sight) -> Hand:
        places = range(len(self.cards))
        in_sight = self.read(places, sight)
        return Hand(
            cards=tuple(map(sight, self.cards)),
            face_up=tuple(self.exposed is not None or place in self.shown_places for place in places),
            shown=self.shown,
            named=self.named,
            exposed=self.exposed,
            rank=rank_of(board + in_sight) if len(in_sight) == HAND_SIZE else None,
            public_rank=rank_of(board + self.claimed) if self.shown else None,
        )
