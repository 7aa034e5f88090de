from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from p2pliar.games.poker.cards import DECK, HandClass, rank_of
from p2pliar.games.poker.moves import Fold, Name, Suspect
from p2pliar.games.values import Prompt
from tests.ui.present.both_fronts import BothFronts
from tests.ui.window.scenes.sittings import first
from ui.present.poker.cards import hand_words
from ui.present.poker.hints import card_winner, strong_lies

RUIN = "If they told the truth, this can cost your last chips and put you out."


def both(view, moves, hints=True):
    return BothFronts("poker", Prompt(0, view, moves), 2, hints)


def showdown(chips, *, leading, honest, holds_their_card=False):
    """With a pot of 100 and no bonus."""
    sitting = first("poker", 2, {}, lambda each: each.moves and each.view.turn == 4)
    own, rival = sitting.view.hands
    own = replace(own, named=own.concealed[0] if honest else rival.shown[0])
    own = replace(own, public_rank=replace(own.public_rank, strength=7462 if leading else 1))
    rival = replace(rival, named=own.concealed[0] if holds_their_card else own.shown[0])
    view = replace(sitting.view, hands=(own, rival), chips=(chips, 500), pot=100, bonus=0)
    assert (card_winner(view) == 0) is leading
    return view, (sitting.moves[0], Suspect(0 < chips <= 50))


@pytest.mark.parametrize(
    ("chips", "leading", "honest", "can_be_put_out"),
    [
        (50, False, True, True),
        (51, False, True, False),
        (50, True, True, False),  # The pot pays the fine.
        (100, True, False, True),  # Caught, and fined twice.
        (101, True, False, False),
    ],
)
def test_a_suspicion_is_warned_of_exactly_when_it_can_take_the_last_chips(
    chips, leading, honest, can_be_put_out
):
    fronts = both(*showdown(chips, leading=leading, honest=honest))
    assert fronts.warns(Suspect(), RUIN) if can_be_put_out else fronts.plays_at_once(Suspect())


@pytest.mark.parametrize("hints", [True, False])
def test_a_named_card_in_your_own_hand_is_a_hint_in_both(hints):
    fronts = both(*showdown(50, leading=False, honest=True, holds_their_card=True), hints)
    assert ("in your own hand" in fronts.printed) == ("in your own hand" in fronts.window.words) == hints
    assert fronts.plays_at_once(Suspect()) if hints else fronts.warns(Suspect(), RUIN)


def test_both_say_that_a_fine_is_capped_and_who_leads_as_named():
    fronts = both(*showdown(10, leading=True, honest=True))
    assert "costs up to 50" in fronts.printed and "you pay up to 50" in fronts.window.words
    assert "As named, you win the pot of 100" in fronts.printed


@pytest.mark.parametrize("hints", [True, False])
def test_good_lies_are_suggested_only_with_hints(hints):
    def tempted(each):
        return each.moves and isinstance(each.moves[0], Name) and strong_lies(each.view, each.moves, True)

    sitting = first("poker", 2, {}, tempted)
    fronts = both(sitting.view, sitting.moves, hints)
    assert ("(a lie)" in fronts.printed) == ("Beats your real hand" in fronts.window.words) == hints


def test_folding_with_no_chips_is_said_to_put_you_out():
    sitting = first("poker", 2, {}, lambda each: each.moves)
    fronts = both(sitting.view, (*sitting.moves[:-1], Fold(True)))
    assert fronts.warns(Fold(True), "You have no chips left, so folding puts you out.")


def test_a_hand_is_called_on_screen_what_it_is_called_in_json():
    random = Random(0)
    hands = [
        *combinations(DECK[:4] + DECK[-8:], 5),
        *(tuple(DECK[n::4][low : low + 5]) for n, low in ((0, 0), (1, 8))),
    ]
    ranks = [rank_of(hand) for hand in (*hands, *(tuple(random.sample(DECK, 7)) for _ in range(300)))]
    assert {rank.hand_class for rank in ranks} == set(HandClass)
    assert [hand_words(rank) for rank in ranks] == [rank.words for rank in ranks]
