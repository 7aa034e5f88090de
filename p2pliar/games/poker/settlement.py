"""Where the chips go at the end of a round."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

SEATS = (0, 1)
Purse: TypeAlias = int | Literal["pot", "bonus"]
"""A seat, the pot or the bonus pool."""
Reason: TypeAlias = Literal[
    "fold", "both-fold", "better-hand", "split", "forfeit", "caught", "wrong-suspicion", "bonus"
]


@dataclass(frozen=True)
class Payment:
    source: Purse
    target: Purse
    chips: int
    why: Reason


@dataclass(frozen=True)
class Settlement:
    round: int
    pot: int
    showdown: bool
    """False if the round ended in a fold."""
    card_winner: int | None
    round_winner: int | None
    payments: tuple[Payment, ...]
    """In the order made."""

    def gain(self, purse: Purse) -> int:
        """Counted from after the bets."""
        return _gain(self.payments, purse)


def settle_fold(round: int, pot: int, bonus: int, folded: Sequence[bool]) -> Settlement:
    if all(folded):
        return Settlement(round, pot, False, None, None, _made([Payment("pot", "bonus", pot, "both-fold")]))
    winner = folded.index(False)
    payments = [Payment("pot", winner, pot, "fold"), Payment("bonus", winner, bonus, "bonus")]
    return Settlement(round, pot, False, None, winner, _made(payments))


def settle_showdown(
    round: int,
    pot: int,
    bonus: int,
    chips: Sequence[int],
    card_winner: int | None,
    suspects: Sequence[bool],
    caught: Sequence[bool],
) -> Settlement:
    """`chips` are the stacks after the bets, and `bonus` is what stood before this round."""
    cost = pot // 2
    payments: list[Payment] = []

    def pay(seat: int, target: Purse, why: Reason) -> None:
        payments.append(Payment(seat, target, min(cost, chips[seat] + _gain(payments, seat)), why))

    sharers = SEATS if card_winner is None else (card_winner,)
    for seat in sharers:
        share = pot // len(sharers)
        if caught[seat]:
            payments.append(Payment("pot", "bonus", share, "forfeit"))
        else:
            payments.append(Payment("pot", seat, share, "split" if card_winner is None else "better-hand"))
    for seat in SEATS:
        if caught[seat] and not caught[1 - seat]:
            pay(seat, 1 - seat, "caught")
    for seat in SEATS:
        if suspects[seat] and not caught[1 - seat]:
            pay(seat, "bonus", "wrong-suspicion")
    round_winner = higher_of([_gain(payments, seat) for seat in SEATS])
    if round_winner is not None:
        payments.append(Payment("bonus", round_winner, bonus, "bonus"))
    return Settlement(round, pot, True, card_winner, round_winner, _made(payments))


def higher_of(by_seat: Sequence[int]) -> int | None:
    return None if by_seat[0] == by_seat[1] else by_seat.index(max(by_seat))


def _gain(payments: Sequence[Payment], purse: Purse) -> int:
    return sum(each.chips * ((each.target == purse) - (each.source == purse)) for each in payments)


def _made(payments: Sequence[Payment]) -> tuple[Payment, ...]:
    return tuple(payment for payment in payments if payment.chips)
