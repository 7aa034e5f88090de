"""What a player's hidden cards are likely to be, going by the cards shown and the bets."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from math import exp, sqrt
from random import Random

from p2pliar.games.poker.cards import DECK, strength
from p2pliar.games.poker.habits import Tally
from p2pliar.games.poker.moves import NAMING_TURN
from p2pliar.games.poker.view import PokerView

HOLDS_BACK_BEST = 0.65
"""How often a player is taken to keep the most useful card for last. `sharp` does much the same."""

_SHARES_BEATEN = (
    (0, 0.0),
    (1277, 0.174),
    (4137, 0.612),
    (4995, 0.847),
    (5853, 0.896),
    (5863, 0.942),
    (7140, 0.972),
    (7462, 1.0),
)
"""The top strength of each class of hand, and the share of seven-card hands at or below it."""
_CLASS_TOPS = [top for top, _ in _SHARES_BEATEN]
_HIGH_CARD = 1
_SAMPLES = 40
_BET_BLUR = 0.12
_BET_NOISE = 0.3
_USUAL_FOLDING = 0.25
_TIGHTEST = 0.6
"""The most hands that a seat is taken to fold at once, so that two careful players still get to play."""
_FAITH_IN_THEORY = 4


def blend(theory: float, tally: Tally) -> float:
    """A rate that starts at `theory`, which counts for as much as a few cases seen."""
    return (tally.times + _FAITH_IN_THEORY * theory) / (tally.chances + _FAITH_IN_THEORY)


def hand_class(value: int) -> int:
    return bisect_left(_CLASS_TOPS, value)


def percentile(value: int) -> float:
    place = hand_class(value)
    (low, below), (high, above) = _SHARES_BEATEN[place - 1], _SHARES_BEATEN[place]
    return below + (above - below) * (value - low) / (high - low)


class BetReader:
    """A seat that bets large on a third of its turns is taken to do so with about its best third of hands."""

    def __init__(self, view: PokerView, seat: int) -> None:
        habits = view.habits[seat]
        turns = habits.large + habits.middle + habits.small + 6
        self._large_above = 1 - (habits.large + 2) / turns
        self._small_below = (habits.small + 2) / turns
        self._folds_below = _tightness(habits.folds_first_turn)
        # The naming turn's bet goes with the named hand, so it says nothing of the real one.
        self._bets = [bets[seat] for bets in view.bets[: NAMING_TURN - 1]]

    def likelihood(self, value: int) -> float:
        place = percentile(value)
        stays = _step(2 * (place - self._folds_below)) if self._folds_below > 0 else 1.0
        return stays * self._fit(place) if self._bets else stays

    def _fit(self, place: float) -> float:
        large, small = _step(place - self._large_above), _step(self._small_below - place)
        fits = {"large": large, "small": small, "middle": max(0.0, 1 - large - small)}
        usual = {"large": 1 - self._large_above, "small": self._small_below}
        usual["middle"] = self._large_above - self._small_below
        return sum(_BET_NOISE * usual[bet] + (1 - _BET_NOISE) * fits[bet] for bet in self._bets)


def _tightness(folds: Tally) -> float:
    """The share of worst hands that a seat folds at once, counted only when it is beyond the usual."""
    surplus = folds.times - _USUAL_FOLDING * folds.chances - sqrt(folds.chances) / 2
    return min(_TIGHTEST, 3 * surplus / (folds.chances + _FAITH_IN_THEORY))


def _step(distance: float) -> float:
    return 1 / (1 + exp(-distance / _BET_BLUR))


def unseen_cards(view: PokerView, also_known: Sequence[str] = ()) -> list[str]:
    known = {*view.board, *also_known, *(card for hand in view.hands for card in hand.shown)}
    return [card for card in DECK if card not in known]


def last_cards(view: PokerView, seat: int) -> tuple[dict[str, int], dict[str, float]]:
    """For each card that the seat's last may be, its hand's strength and its chance, from public facts."""
    outlook = _outlook(view.board, view.hands[seat].shown)
    reader = BetReader(view, seat)
    unseen = unseen_cards(view)
    strengths = {card: outlook[card][0] for card in unseen}
    fits = {value: reader.likelihood(value) for value in set(strengths.values())}
    weights = {card: outlook[card][1] * fits[strengths[card]] for card in unseen}
    total = sum(weights.values())
    return strengths, {card: weight / total for card, weight in weights.items()}


@lru_cache(maxsize=4)
def _outlook(board: tuple[str, ...], shown: tuple[str, ...]) -> dict[str, tuple[int, float]]:
    """For each last card, the hand's strength and the chance that this card would be the one held back."""
    showing = hand_class(strength(board + shown))
    suits = "".join(card[1] for card in board + shown)
    others = [board + shown[:place] + shown[place + 1 :] for place in range(len(shown))]

    def judge(card: str) -> tuple[int, float]:
        without = [hand_class(strength((*rest, card))) for rest in others]
        most_useful = 0.0 if min(without) < showing else 1 / (1 + without.count(showing))
        held_back = HOLDS_BACK_BEST * most_useful + (1 - HOLDS_BACK_BEST) / (len(shown) + 1)
        return strength((*board, *shown, card)), held_back

    # Cards of one rank are alike, unless one can make a flush.
    kinds = {
        card: card if suits.count(card[1]) >= 4 else card[0] for card in DECK if card not in board + shown
    }
    judged = {kind: judge(card) for kind, card in {kind: card for card, kind in kinds.items()}.items()}
    return {card: judged[kind] for card, kind in kinds.items()}


def equity(view: PokerView, seat: int, random: Random) -> float:
    """The chance that the seat's real hand is the better one, from a sample of the other's hidden cards."""
    own, other = view.hands[seat], view.hands[1 - seat]
    assert own.rank is not None
    unseen = unseen_cards(view, own.concealed)
    in_sight = view.board + other.shown
    showing = hand_class(other.public_rank.strength) if other.public_rank else 0
    reader = BetReader(view, 1 - seat)
    won = total = 0.0
    for _ in range(_SAMPLES):
        value = strength((*in_sight, *random.sample(unseen, other.face_up.count(False))))
        weight = reader.likelihood(value)
        # Somebody who shows a pair early probably has more behind it.
        if hand_class(value) == showing > _HIGH_CARD:
            weight *= 1 - HOLDS_BACK_BEST
        won += weight * ((own.rank.strength > value) + (own.rank.strength == value) / 2)
        total += weight
    return won / total
