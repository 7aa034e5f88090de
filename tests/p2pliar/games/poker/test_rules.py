from dataclasses import replace

import pytest

from p2pliar.games.poker.habits import Tally
from p2pliar.games.poker.moves import Fold, Name, Suspect, Trust
from p2pliar.games.poker.settlement import Payment, settle_showdown
from p2pliar.games.requests import AskSealed, Peek, Reveal, Shuffle, Unseal
from p2pliar.games.values import End
from tests.p2pliar.games.poker.rig import (
    ACES,
    ACES_TOO,
    KINGS,
    bet,
    poker,
    settled,
    showdown,
    with_bonus_of_60,
)
from tests.p2pliar.games.scripted import leaving_at


def test_a_round_gives_the_documented_stream():
    match = showdown(poker(options={"rounds": 1}), names=(None, "Kd"), suspects=(True, False))
    bets = ["middle", "middle"]
    assert match.stream[1:] == [
        {"event": "deal", "hands": [ACES.split(), KINGS.split()], "board": ["2c", "7d"]},
        {"event": "turn", "turn": 1, "bets": bets, "shown": [["As", "Ah", "9c"], ["Ks", "Kh", "9d"]]},
        {"event": "turn", "turn": 2, "bets": bets, "shown": [["4d"], ["4c"]]},
        {"event": "turn", "turn": 3, "bets": bets, "shown": [["Jh"], ["Kd"]]},
        {"event": "suspect", "suspects": [True, False]},
        {"event": "settle", "chips": [500, 360], "bonus": 140},
        {"event": "end", "winners": [0], "why": "round-limit"},
    ]


@pytest.mark.parametrize("a", [0, 1])
@pytest.mark.parametrize(
    ("lies", "suspects", "gains", "bonus"),
    [
        ("", "", (200, 0), 0),
        ("", "B", (200, -70), 70),
        ("", "AB", (130, -70), 140),
        ("A", "", (200, 0), 0),
        ("A", "B", (-70, 130), 140),
        ("A", "AB", (-140, 130), 210),
        ("B", "A", (270, -70), 0),
        ("B", "AB", (270, -140), 70),
        ("AB", "AB", (0, 0), 200),
    ],
)
def test_the_worked_cases_with_a_pot_of_140_and_a_bonus_of_60(a, lies, suspects, gains, bonus):
    order = "BA" if a else "AB"
    match = with_bonus_of_60(poker(*({"A": ACES, "B": KINGS}[who] for who in order)))
    showdown(match, ["Qs" if who in lies else None for who in order], [who in suspects for who in order])
    assert settled(match) == (400 + gains[a], 400 + gains[1 - a], bonus)


@pytest.mark.parametrize(
    ("bets", "pots"),
    [
        (("large", "large"), [60, 140, 240]),
        (("small", "small"), [20, 40, 80]),
        (("large", "small"), [40, 80, 140]),
        (("middle", "large"), [40, 80, 140]),
        (("small", "middle"), [40, 80, 140]),
    ],
)
def test_both_pay_the_same_and_only_agreement_leaves_the_middle(bets, pots):
    match = poker()
    assert [bet(match, *bets).prompt.view.pot for _ in pots] == pots
    assert match.prompt.view.chips == (500 - pots[-1] // 2,) * 2


def test_the_second_to_choose_learns_nothing_of_the_first_choice():
    prompts = {poker().play(move).prompt for move in poker().prompt.moves[::10]}
    assert len(prompts) == 1


def test_a_fold_pays_nothing_more_and_opens_no_cards():
    match = bet(bet(poker(options={"rounds": 1}), "large", "large"), "large", "fold")
    assert match.events("turn")[-1] == {"event": "turn", "turn": 2, "bets": ["large", "fold"]}
    assert match.referee.requests[-1] == Unseal(0)
    assert settled(match) == (530, 470, 0)


def test_a_fold_gives_away_the_bonus_even_with_an_empty_pot():
    assert settled(bet(with_bonus_of_60(poker()), "fold", "small")) == (470, 530, 0)


def test_the_bonus_keeps_growing_while_both_fold():
    assert settled(with_bonus_of_60(with_bonus_of_60(poker()))) == (440, 440, 120)


def test_hands_are_ranked_with_the_named_cards():
    assert settled(showdown(poker(), names=(None, "Kd"))) == (430, 570, 0)


def test_any_card_that_is_not_face_up_may_be_named_even_the_others_last():
    match = bet(bet(poker(), "small", "small"), "small", "small")
    cards = {move.card for move in match.prompt.moves if isinstance(move, Name)}
    assert len(cards) == 42 and {"Jh", "Js"} <= cards and not cards & {"2c", "As", "Ks", "4c"}


def test_equal_hands_split_the_pot_and_leave_the_bonus():
    assert settled(showdown(with_bonus_of_60(poker(ACES, ACES_TOO)))) == (470, 470, 60)


def test_a_caught_players_half_of_a_split_goes_to_the_bonus():
    match = showdown(poker(ACES, ACES_TOO), names=("Jd", None), suspects=(False, True))
    assert settled(match) == (360, 570, 70)


def test_bets_and_the_ante_are_capped_at_the_shorter_stack():
    match = bet(bet(poker(options={"chips": 100, "ante": 50}), "large", "large"), "fold", "large")
    assert settled(match) == (20, 180, 0)
    view = match.prompt.view
    assert (view.chips, view.pot, view.stakes) == ((0, 160), 40, (0, 0, 0))
    assert match.prompt.moves[-1].risky
    assert settled(showdown(match)) == (40, 160, 0)


def test_a_caught_player_pays_the_other_first_and_the_bonus_from_what_is_left():
    settlement = settle_showdown(1, 140, 0, (90, 500), 1, suspects=(True, True), caught=(True, False))
    assert settlement.payments == (
        Payment("pot", 1, 140, "better-hand"),
        Payment(0, 1, 70, "caught"),
        Payment(0, "bonus", 20, "wrong-suspicion"),
    )


def test_a_cost_may_be_paid_from_the_pot_just_won():
    settlement = settle_showdown(1, 140, 0, (0, 0), 0, suspects=(True, True), caught=(False, False))
    assert [settlement.gain(purse) for purse in (0, 1, "bonus")] == [70, 0, 70]


def test_a_player_with_no_chips_is_out_and_the_match_ends():
    match = showdown(poker(options={"chips": 100}), size="large")
    assert match.stream[-3:] == [
        {"event": "settle", "chips": [200, 0], "bonus": 0},
        {"event": "out", "seat": 1, "why": "no-chips"},
        {"event": "end", "winners": [0], "why": "last-seat"},
    ]


def test_the_match_is_drawn_if_both_end_with_no_chips():
    match = showdown(poker(options={"chips": 100}), ("Qs", "Qs"), (True, True), size="large")
    assert (settled(match), match.end) == ((0, 0, 200), End((), "no-chips"))


def test_equal_stacks_draw_at_the_round_limit():
    match = bet(poker(options={"rounds": 2}), "fold", "fold")
    assert match.end is None
    assert bet(match, "fold", "fold").end == End((), "round-limit")


def test_suspecting_is_risky_when_being_wrong_would_take_the_last_chips():
    for chips, risky in ((140, True), (141, False)):
        match = poker(options={"chips": chips})
        for _ in range(3):
            bet(match, "middle", "middle")
        assert match.prompt.moves == (Trust(), Suspect())
        assert match.prompt.moves[1].risky is risky


@pytest.mark.parametrize(
    ("request_type", "occurrence"),
    [(Shuffle, 1), (Peek, 1), (Reveal, 1), (AskSealed, 4), (Unseal, 2), (Reveal, 4)],
)
def test_whoever_leaves_at_any_point_loses(request_type, occurrence):
    match = poker(leavers=leaving_at(request_type, {0: "dropped"}, occurrence))
    while not match.end:
        match.play(match.prompt.moves[1])
    assert match.stream[-2:] == [
        {"event": "out", "seat": 0, "why": "dropped"},
        {"event": "end", "winners": [1], "why": "last-seat"},
    ]
    assert not match.events("settle")


def test_an_unsuspected_lie_cannot_be_told_from_the_truth():
    honest, lying = (showdown(poker(second=f"Ks Kh 9d 4c {last}"), (None, "Kd")) for last in ("Kd", "3s"))
    for seat in (0, None):
        assert [seen[seat] for seen in honest.referee.seen] == [seen[seat] for seen in lying.referee.seen]

    def shape(request):
        if isinstance(request, AskSealed):
            return replace(request, label=None)
        return len(request.values) if isinstance(request, Reveal) else type(request)

    assert list(map(shape, honest.referee.requests)) == list(map(shape, lying.referee.requests))


def test_the_story_says_where_each_chip_went():
    match = showdown(with_bonus_of_60(poker(options={"rounds": 2})), (None, "Kd"), (True, True))
    assert match.story()[-4:-1] == [
        "Ann told the truth: it is the jack of hearts.",
        "Bo is caught: the king of diamonds was really the jack of spades.",
        "140 from the pot goes to the bonus, since it was won with a lie. "
        "Bo pays Ann 70 for being caught lying. "
        "Bo pays 70 to the bonus for suspecting wrongly. Ann wins the round and the bonus of 60.",
    ]


def test_both_lies_of_a_round_are_marked_as_bluffs_and_the_truth_is_not():
    for names, liars in ((("Qs", "Kd"), [0, 1]), ((None, "Kd"), [1]), ((None, None), [])):
        match = showdown(poker(), names)
        assert [bluff.seat for bluff in map(match.spec.bluff, match.referee.moments) if bluff] == liars


def test_habits_count_only_what_was_public():
    match = showdown(showdown(poker(), (None, "Kd")), (None, "Kd"), (True, False))
    first, second = match.play(Fold(), Fold()).prompt.view.habits
    assert (first.middle, first.fold, first.folds_first_turn) == (6, 1, Tally(1, 3))
    assert (first.suspects_decisive, second.suspects_other) == (Tally(1, 2), Tally(0, 2))
    assert (second.lies_decisive, first.lies_other) == (Tally(1, 1), Tally(0, 0))
