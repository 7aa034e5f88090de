from itertools import pairwise

import pytest

from p2pliar.games.poker.cards import rank_of, strength

ASCENDING = [
    ("7c 5d 4h 3s 2c", "seven high"),
    ("Ac Kd Qh Js 9c", "ace high"),
    ("2c 2d 5h 4s 3c", "a pair of twos"),
    ("Ac Ad Kh Qs Jc", "a pair of aces"),
    ("3c 3d 2h 2s 4c", "two pair, threes and twos"),
    ("Ac Ad Kh Ks Qc Qd 2h", "two pair, aces and kings"),
    ("2c 2d 2h 4s 3c", "three twos"),
    ("Ac Ad Ah Ks Qc", "three aces"),
    ("Ac 2d 3h 4s 5c Kd", "a straight, five high"),
    ("Ac Kd Qh Js Tc", "a straight, ace high"),
    ("7c 5c 4c 3c 2c 6d As", "a flush, seven high"),
    ("Ac Kc Qc Jc 9c", "a flush, ace high"),
    ("2c 2d 2h 3s 3c", "a full house, twos over threes"),
    ("6c 6d 6h 9s 9c 9d Ah", "a full house, nines over sixes"),
    ("Ac Ad Ah Ks Kc", "a full house, aces over kings"),
    ("2c 2d 2h 2s 3c", "four twos"),
    ("Ac Ad Ah As Kc", "four aces"),
    ("Ac 2c 3c 4c 5c", "a straight flush, five high"),
    ("9c Tc Jc Qc Kc Ad", "a straight flush, king high"),
    ("Ts Js Qs Ks As", "a royal flush"),
]


@pytest.mark.parametrize(("cards", "words"), ASCENDING)
def test_the_best_and_worst_hands_of_each_class_are_named(cards, words):
    assert rank_of(tuple(cards.split())).words == words


def test_hands_rank_as_in_holdem():
    assert all(strength(low.split()) < strength(high.split()) for (low, _), (high, _) in pairwise(ASCENDING))


def test_only_the_best_five_cards_count():
    first, second = (rank_of(("Jc", "Ac", "Kd", "Ad", "9h", *rest)) for rest in (("2c", "3d"), ("8s", "7s")))
    assert first == second
    assert first.cards == ("Ac", "Ad", "Kd", "Jc", "9h")
