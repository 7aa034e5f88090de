import pytest

from p2pliar.games.dice.moves import Bid, Call, SpotOn
from p2pliar.games.dice.odds import exact_odds, odds
from p2pliar.games.requests import Coin, Roll, ShowDice
from p2pliar.games.values import End, as_json
from tests.p2pliar.games.scripted import Match, leaving_at
from ui.present.dice import WORDING
from ui.present.dice.amounts import bid_words


class Loaded:
    """Draws the starter, then rolls the given dice, and sixes after that."""

    def __init__(self, starter, cups):
        self._numbers = [starter, *(int(die) - 1 for die in "".join(cups))]

    def below(self, bound):
        return self._numbers.pop(0) if self._numbers else 5


def dice(*cups, starter=0, options=None, **more):
    return Match("dice", len(cups), {"dice": len(cups[0])} | (options or {}), Loaded(starter, cups), **more)


def loser(match):
    return match.events("lose-die")[-1]["seat"]


def starters(match):
    return [roll["starter"] for roll in match.events("roll")]


def test_a_whole_match_gives_the_documented_stream():
    match = dice("3", "5", starter=1).play(Bid(1, 5), Bid(2, 3), Call())
    options = {"dice": 1, "wild": "on", "next-starter": "winner", "spot-on": "off"}
    assert match.stream == [
        {"event": "start", "game": "dice", "seats": 2, "options": options},
        {"event": "roll", "starter": 1, "dice": [[3], [5]]},
        {"event": "bid", "seat": 1, "count": 1, "face": 5},
        {"event": "bid", "seat": 0, "count": 2, "face": 3},
        {"event": "call", "seat": 1},
        {"event": "lose-die", "seat": 0},
        {"event": "out", "seat": 0, "why": "no-dice"},
        {"event": "end", "winners": [1], "why": "last-seat"},
    ]


def test_the_starter_must_bid():
    assert all(isinstance(move, Bid) for move in dice("23", "45", options={"spot-on": "on"}).prompt.moves)


def test_two_fives_may_be_raised_to_three_threes_or_two_sixes_but_not_two_fours():
    moves = dice("23", "45").play(Bid(2, 5)).prompt.moves
    assert {Bid(3, 3), Bid(2, 6), Call()} <= set(moves)
    assert not {Bid(2, 4), Bid(2, 5), Bid(1, 6), SpotOn()} & set(moves)


def test_ones_may_be_bid_and_rank_lowest():
    assert Bid(2, 2) in dice("23", "45").play(Bid(2, 1)).prompt.moves
    assert Bid(2, 1) not in dice("23", "45").play(Bid(2, 2)).prompt.moves


def test_after_the_highest_bid_no_raise_is_left():
    assert dice("23", "45").play(Bid(4, 6)).prompt.moves == (Call(),)


@pytest.mark.parametrize(
    ("wild", "bid", "holds"),
    [
        ("on", Bid(3, 4), True),
        ("on", Bid(4, 4), False),
        ("on", Bid(2, 1), True),
        ("on", Bid(3, 1), False),
        ("off", Bid(1, 4), True),
        ("off", Bid(2, 4), False),
    ],
)
def test_ones_are_wild_only_if_on_and_count_once(wild, bid, holds):
    assert loser(dice("14", "12", options={"wild": wild}).play(bid, Call())) == (1 if holds else 0)


@pytest.mark.parametrize(("count", "who_loses"), [(2, 1), (3, 0), (4, 1)])
def test_spot_on_is_right_only_when_the_bid_is_exact(count, who_loses):
    match = dice("14", "12", options={"spot-on": "on"}).play(Bid(count, 4), SpotOn())
    assert match.events("spot-on") == [{"event": "spot-on", "seat": 1}]
    assert loser(match) == who_loses
    assert starters(match) == [0, 1 - who_loses]


@pytest.mark.parametrize(("rule", "next_starter"), [("winner", 1), ("loser", 0)])
def test_the_option_names_the_next_starter(rule, next_starter):
    match = dice("22", "33", "44", options={"next-starter": rule}).play(Bid(1, 6), Call())
    assert starters(match) == [0, next_starter]
    assert [len(cup) for cup in match.events("roll")[1]["dice"]] == [1, 2, 2]


def test_a_loser_who_went_out_passes_the_start_to_the_left():
    match = dice("2", "3", "4", options={"next-starter": "loser"}).play(Bid(1, 2), Call())
    assert starters(match) == [0, 2]
    assert match.play(Bid(1, 2)).prompt.seat == 0


@pytest.mark.parametrize(("leaver", "next_starter"), [(0, 1), (1, 2), (2, 1)])
def test_a_departure_rolls_the_round_again_under_the_same_starter_or_the_next(leaver, next_starter):
    match = dice("22", "33", "44", starter=1).play(Bid(1, 2)).leave(leaver)
    assert starters(match) == [1, next_starter]
    assert match.prompt.view.bids == ()
    assert match.events("roll")[1]["dice"] == [[] if seat == leaver else [6, 6] for seat in range(3)]


def test_a_departure_while_the_cups_are_lifted_costs_nobody_a_die():
    match = dice("22", "33", "44", leavers=leaving_at(ShowDice, {2: "dropped"})).play(Bid(1, 6), Call())
    assert [event["event"] for event in match.stream[-3:]] == ["call", "out", "roll"]
    assert match.prompt.view.counts == (2, 2, 0)


@pytest.mark.parametrize("request_type", [Coin, Roll])
def test_a_departure_before_the_first_roll_starts_without_that_seat(request_type):
    assert starters(dice("2", "3", "4", leavers=leaving_at(request_type, {0: "timed-out"}))) == [1]


def test_the_going_of_a_seat_that_is_out_changes_nothing():
    match = dice("2", "3", "4").play(Bid(1, 6), Call(), Bid(1, 2))
    stream, prompt = match.stream, match.prompt
    match.leave(0)
    assert (match.stream, match.prompt) == (stream, prompt)


def test_the_last_seat_in_wins_when_the_other_leaves():
    assert dice("22", "33").leave(1, "cheated").end == End((0,), "last-seat")


def test_only_a_challenge_with_the_last_die_is_risky():
    for cup, risky in (("2", ["call", "spot-on"]), ("22", [])):
        moves = dice(cup, cup, options={"spot-on": "on"}).play(Bid(1, 2)).prompt.moves
        assert [move.kind for move in moves if move.risky] == risky


def test_the_view_keeps_the_last_showing_with_the_dice_that_counted():
    view = dice("14", "12").play(Bid(1, 6), Bid(4, 4), Call()).prompt.view
    assert view.showing.counted == ((True, True), (True, False))
    assert (view.showing.total, view.showing.loser, view.shown) == (3, 1, False)
    assert as_json(view.habits[0]) == {"bids": 1, "bluffs": 0, "answers": 1, "calls": 1}


def test_the_odds_go_by_the_dice_in_sight():
    view = dice("14", "23").prompt.view
    assert [odds(view, count, 4) for count in range(2, 6)] == pytest.approx([1, 5 / 9, 1 / 9, 0])
    assert odds(view, 2, 1) == pytest.approx(11 / 36)
    assert [exact_odds(view, count, 4) for count in range(1, 6)] == pytest.approx([0, 4 / 9, 4 / 9, 1 / 9, 0])


def test_the_story_says_why_a_die_was_lost():
    assert dice("14", "12").play(Bid(4, 4), Call()).story()[1:5] == [
        "Ann bids four 4s.",
        "Bo calls Ann’s bid of four 4s.",
        "The cups hid three 4s, counting 2 wild 1s. The bid of four 4s falls short, so Bo wins the round.",
        "Ann loses a die, and has 1 left.",
    ]


@pytest.mark.parametrize(
    ("bid", "words"),
    [
        (Bid(2, 2), None),
        (Bid(1, 5), "Ann bid one 5 while holding none."),
        (Bid(3, 2), "Ann bid three 2s on a chance of 11%."),
    ],
)
def test_a_bluff_is_judged_by_the_bidders_own_dice(bid, words):
    match = dice("23", "22").play(bid)
    bluff = match.spec.bluff(match.moment("bid"))
    assert (bluff and WORDING.bluff(bluff, "Ann")) == words


def test_every_count_is_spelled_out():
    words = [bid_words(count, 5) for count in (0, 1, 11, 19, 20, 21, 59, 60)]
    assert ", ".join(words) == (
        "no 5s, one 5, eleven 5s, nineteen 5s, twenty 5s, twenty-one 5s, fifty-nine 5s, sixty 5s"
    )
