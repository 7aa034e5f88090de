"""How good a hand is beside the others that its board allows. Cards are numbers here."""

import struct
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Protocol

from p2pliar.bots.network import Number, larger, smaller
from p2pliar.bots.stored import stored_table
from p2pliar.games.poker.cards import DECK, strength

STANDINGS = "standings"
"""The stored table from a kind of board to the rising strengths that mark off `STEPS` standings."""
STEPS = 256


class Judge(Protocol):
    def strength(self, cards: Sequence[Number]) -> Number: ...

    def with_each_card(self, cards: Sequence[Number]) -> Sequence[Number]:
        """The strength with each card of the deck added. It means nothing for one that is there already."""

    def standing(self, strength: Number) -> Number:
        """The square root of the share of hands that are better, which tells the best ones apart finely."""

    def count(self, facts: Iterable[Number]) -> Number:
        """How many are true."""


def board_kind(first: Number, second: Number) -> Number:
    """One of 169: the two ranks, with the higher first if the suits are alike."""
    low, high, suited = smaller(first, second) // 4, larger(first, second) // 4, first % 4 == second % 4
    return 13 * low + high + 12 * (high - low) * suited


class BoardJudge:
    def __init__(self, board: Sequence[int]) -> None:
        row = stored_table("poker", STANDINGS)[bytes([board_kind(*board)])]
        self._marks = struct.unpack(f"<{STEPS}H", row)

    def strength(self, cards: Sequence[int]) -> int:
        return strength(DECK[card] for card in cards)

    def with_each_card(self, cards: Sequence[int]) -> list[int]:
        return [0 if card in cards else self.strength([*cards, card]) for card in range(len(DECK))]

    def standing(self, strength: int) -> float:
        return 1 - bisect_right(self._marks, strength) / STEPS

    def count(self, facts: Iterable[bool]) -> int:
        return sum(facts)
