"""Cards, hands and bets, as they stand inside a sentence."""

from collections.abc import Iterable

from p2pliar.games.poker.cards import HandClass, Rank
from ui.present.language import N_, NC_, _, all_of

_RANKS = {
    "2": (N_("two"), N_("twos")),
    "3": (N_("three"), N_("threes")),
    "4": (N_("four"), N_("fours")),
    "5": (N_("five"), N_("fives")),
    "6": (N_("six"), N_("sixes")),
    "7": (N_("seven"), N_("sevens")),
    "8": (N_("eight"), N_("eights")),
    "9": (N_("nine"), N_("nines")),
    "T": (N_("ten"), N_("tens")),
    "J": (N_("jack"), N_("jacks")),
    "Q": (N_("queen"), N_("queens")),
    "K": (N_("king"), N_("kings")),
    "A": (N_("ace"), N_("aces")),
}
_CARDS = {
    "c": N_("the {rank} of clubs"),
    "d": N_("the {rank} of diamonds"),
    "h": N_("the {rank} of hearts"),
    "s": N_("the {rank} of spades"),
}
_HANDS = {
    HandClass.ROYAL_FLUSH: N_("a royal flush"),
    HandClass.STRAIGHT_FLUSH: N_("a straight flush, {high} high"),
    HandClass.FOUR: N_("four {most}"),
    HandClass.FULL_HOUSE: N_("a full house, {most} over {next}"),
    HandClass.FLUSH: N_("a flush, {high} high"),
    HandClass.STRAIGHT: N_("a straight, {high} high"),
    HandClass.THREE: N_("three {most}"),
    HandClass.TWO_PAIR: N_("two pair, {most} and {next}"),
    HandClass.PAIR: N_("a pair of {most}"),
    HandClass.HIGH_CARD: N_("{high} high"),
}
_SIZES = {"large": NC_("bet", "large"), "middle": NC_("bet", "middle"), "small": NC_("bet", "small")}
_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}


def card_words(*cards: str) -> str:
    """Such as "the ace of spades"."""
    return all_of([_(_CARDS[card[1]]).format(rank=_(_RANKS[card[0]][0])) for card in cards])


def card_signs(cards: Iterable[str]) -> str:
    """Such as "A♠ 10♦"."""
    return " ".join(f"{'10' if card[0] == 'T' else card[0]}{_SIGNS[card[1]]}" for card in cards)


def hand_words(rank: Rank) -> str:
    """Such as "a pair of aces"."""
    first, last = _RANKS[rank.leading[0]], _RANKS[rank.leading[-1]]
    return _(_HANDS[rank.hand_class]).format(high=_(first[0]), most=_(first[1]), next=_(last[1]))


def size_words(size: str) -> str:
    return _(_SIZES[size])
