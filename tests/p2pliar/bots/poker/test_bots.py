from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from p2pliar.bots import LEVELS
from p2pliar.bots.poker.entry import LEAST_LURE, lure_after
from p2pliar.bots.poker.sharp import play_sharp
from p2pliar.bots.poker.simple import play_casual
from p2pliar.games.poker.habits import Habits, Tally
from p2pliar.games.poker.moves import SIZES, Fold, Name, Suspect, Trust
from tests.p2pliar.games.poker.rig import KINGS, bet, poker, showdown
from tools.bots.arena import contest, play_match
from tools.bots.poker import playing_the_best

JUNK = "3s 4h 9d Tc Js"
TWO_PAIR = "As Ah 9c 9h Jh"
FULL_HOUSE = "As Ah 9c Ad 9h"
BIG_ANTE = {"ante": 25}


def moves_of(strategy, prompt, other_habits=None, tries=30, own_habits=None):
    view = prompt.view
    if other_habits:
        view = replace(view, habits=(own_habits or view.habits[0], other_habits))
    return [strategy(view, prompt.moves, Random(seed)) for seed in range(tries)]


def folding(times):
    return Habits(folds_first_turn=Tally(times, 60))


def at_naming(match):
    return bet(bet(match, "middle", "middle"), "middle", "middle")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "options",
    [{"chips": 100}, {"chips": 101, "ante": 50}, {"chips": 250, "ante": 1}, {"chips": 10_000, "rounds": 5}],
)
def test_every_level_ends_a_match(level, options):
    assert play_match("poker", [level] * 2, options).why in ("last-seat", "no-chips", "round-limit")


def test_casual_bets_by_its_hand():
    for hand, size in (("As Ah Ad 4d Jh", "large"), ("As Ah 9c 4d Jh", "middle"), (JUNK, "small")):
        prompt = poker(hand, "Ks Kh Kd Kc Qs").prompt
        assert {move.bet for move in moves_of(play_casual, prompt, tries=3)} == {size}


def test_casual_sometimes_lies_when_behind():
    match = at_naming(poker("Ks Kh 9d 4c Js", "As Ah 8c 5d Qh"))
    cards = Counter(move.card for move in moves_of(play_casual, match.prompt))
    assert set(cards) == {"Js", "Kc"} and min(cards.values()) >= 5


@pytest.mark.parametrize("strategy", [play_casual, play_sharp])
def test_naming_the_card_that_the_bot_holds_is_always_suspected(strategy):
    match = bet(at_naming(poker()), "middle", "middle", names=(None, "Jh"))
    assert set(moves_of(strategy, match.prompt, tries=5)) == {Suspect()}


def test_sharp_is_not_swayed_by_a_record_of_honesty_or_of_lies():
    prompt = bet(at_naming(poker()), "middle", "middle", names=(None, "Kd")).prompt
    liar, honest = (Habits(lies_decisive=Tally(lies, 50)) for lies in (50, 0))
    assert moves_of(play_sharp, prompt, liar) == moves_of(play_sharp, prompt, honest)


def test_sharp_mostly_suspects_a_card_that_turns_the_showdown_and_believes_one_that_does_not():
    def answers_to(card):
        match = bet(at_naming(poker(options=BIG_ANTE)), "middle", "middle", names=(None, card))
        return moves_of(play_sharp, match.prompt)

    assert answers_to("Kd").count(Suspect()) >= 25
    assert set(answers_to("Js")) == {Trust()}


def test_sharp_lies_or_folds_when_behind_but_not_when_it_is_sure_to_win():
    behind = at_naming(poker(KINGS, "As Ah 8c 5d Qh", options=BIG_ANTE)).prompt
    names = [move.card for move in moves_of(play_sharp, behind) if isinstance(move, Name)]
    assert names and "Js" not in names
    ahead = at_naming(poker("Ks Kh Kd Kc Js", "As Ah 8c 5d Qh")).prompt
    assert {move.card for move in moves_of(play_sharp, ahead)} == {"Js"}


def test_the_others_bets_change_neither_the_stakes_nor_what_sharp_does():
    prompts = [bet(bet(poker(), "middle", size), "middle", size).prompt for size in SIZES]
    first, *others = ((prompt.view.pot, moves_of(play_sharp, prompt)) for prompt in prompts)
    assert others == [first, first]
    assert {move.bet for move in first[1] if move != Fold()} == {"middle"}


def test_with_no_ante_sharp_plays_as_few_hands_as_the_other_does():
    prompt = poker(TWO_PAIR, KINGS).prompt
    assert Fold() not in moves_of(play_sharp, prompt, Habits(), own_habits=folding(20))
    assert set(moves_of(play_sharp, prompt, folding(50), own_habits=folding(25))) == {Fold()}


def test_with_an_ante_sharp_does_not_let_a_tight_player_take_the_pots():
    prompt = poker(TWO_PAIR, KINGS, options={"ante": 10}).prompt
    loose, tight = (moves_of(play_sharp, prompt, folding(folds)) for folds in (0, 50))
    assert tight == loose and Fold() not in tight


def test_folding_five_hands_in_six_does_not_beat_sharp():
    assert contest("poker", playing_the_best(1 / 6), "sharp", options={"chips": 200}, matches=12).share < 0.5


def test_waiting_until_the_lure_is_gone_is_worth_under_three_in_a_hundred_of_the_chips():
    lures = [lure_after(hands) for hands in range(100)]
    assert lures[-1] == LEAST_LURE
    assert sum(lure for lure in lures if lure > LEAST_LURE) / 2 < 30


def test_sharp_folds_junk_unless_that_would_lose_the_match():
    assert Fold() in moves_of(play_sharp, poker(JUNK, "As Ah 8c 5d Qh").prompt)
    last_round = poker(JUNK, "As Ah 8c 5d Qh", options={"rounds": 1, "ante": 1})
    assert Fold() not in moves_of(play_sharp, last_round.prompt)


def test_sharp_sits_on_a_lead_only_in_the_closing_rounds():
    assert set(moves_of(play_sharp, showdown(poker(FULL_HOUSE, options={"rounds": 10})).prompt)) == {Fold()}
    assert Fold() not in moves_of(play_sharp, showdown(poker(FULL_HOUSE, options={"rounds": 30})).prompt)


def test_in_the_closing_rounds_sharp_does_not_give_the_other_a_safe_lead():
    options = {"rounds": 2, "ante": 5}
    behind = at_naming(poker(JUNK, "As Ah 8c 5d Qh", options=options))
    assert Fold() not in moves_of(play_sharp, behind.prompt)
    assert set(moves_of(play_sharp, bet(behind, "middle", "middle").prompt)) == {Suspect()}


def test_sharp_beats_casual():
    assert contest("poker", "sharp", "casual", options={"chips": 400}, matches=30).interval[0] > 0.5
