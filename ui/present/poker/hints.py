"""What is worked out for a Poker player. With hints off, nothing here points to a better move."""

from collections.abc import Sequence

from p2pliar.games.poker.cards import Rank, rank_of
from p2pliar.games.poker.moves import Name
from p2pliar.games.poker.settlement import higher_of, settle_showdown
from p2pliar.games.poker.view import Hand, PokerView
from p2pliar.games.values import Move


def own_and_rival(view: PokerView) -> tuple[Hand, Hand]:
    assert view.seat is not None
    return view.hands[view.seat], view.hands[1 - view.seat]


def would_make(view: PokerView, cards: Sequence[str]) -> Rank:
    """The seat's hand as the other player would see it, with these cards shown or named."""
    return rank_of((*view.board, *own_and_rival(view)[0].shown, *cards))


def strong_lies(view: PokerView, moves: Sequence[Move], hints: bool) -> list[str]:
    """Best first, the cards that beat the real hand and the rival's shown one by more than a kicker."""
    if not hints:
        return []
    own, rival = own_and_rival(view)
    to_beat = [rank for rank in (own.rank, rival.public_rank) if rank]
    made = {
        card: would_make(view, [card]) for card in {move.card for move in moves if isinstance(move, Name)}
    }
    strong = (card for card, rank in made.items() if all(_clearly_beats(rank, other) for other in to_beat))
    return sorted(strong, key=lambda card: (-made[card].strength, card))


def is_certain_lie(view: PokerView, hints: bool) -> bool:
    """Whether the rival has named the very card that the seat holds."""
    own, rival = own_and_rival(view)
    return hints and rival.named in own.concealed


def card_winner(view: PokerView) -> int | None:
    """With the last cards as named."""
    return higher_of([hand.public_rank.strength if hand.public_rank else 0 for hand in view.hands])


def wrong_suspicion_can_ruin(view: PokerView) -> bool:
    """Whether it could take the seat's last chips in a showdown that believing would have left some."""
    assert view.seat is not None
    seat, own = view.seat, view.hands[view.seat]

    def chips_after(*, suspecting: bool, caught: bool) -> int:
        suspects = [suspecting if each == seat else caught for each in (0, 1)]
        exposed = [caught and each == seat for each in (0, 1)]
        settlement = settle_showdown(
            view.round, view.pot, view.bonus, view.chips, card_winner(view), suspects, exposed
        )
        return view.chips[seat] + settlement.gain(seat)

    return any(
        chips_after(suspecting=True, caught=caught) == 0 < chips_after(suspecting=False, caught=caught)
        for caught in {False, own.named not in own.concealed}
    )


def _clearly_beats(rank: Rank, other: Rank) -> bool:
    return rank.strength > other.strength and (rank.hand_class, rank.leading) != (
        other.hand_class,
        other.leading,
    )
