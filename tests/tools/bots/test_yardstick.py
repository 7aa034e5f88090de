import pytest

pytest.importorskip("numpy", reason="the yardstick needs the `train` extra")

from p2pliar.bots.dice.sharp import play_sharp, sharp_mix
from p2pliar.games.dice.moves import Bid, Call
from tests.released.copies import ReleaseMissing
from tools.bots.arena import contest
from tools.bots.yardstick import __main__ as command
from tools.bots.yardstick.dice import DiceYardstick, StoredLines
from tools.bots.yardstick.duel import Duel, DuelModel, DuelSearch, gain_over_value
from tools.bots.yardstick.lair import LairYardstick
from tools.bots.yardstick.poker import PokerYardstick
from tools.bots.yardstick.rival import Rival


def honest(view, moves):
    return {Call() if view.bid else Bid(1, view.own_dice[0]): 1}


def test_the_search_finds_the_worth_that_can_be_reckoned_by_hand():
    # Bidding one's own die always holds, and is always called.
    assert DuelSearch(DuelModel(Duel(1, 1, True, wild=False), honest)).chance_of_winning == pytest.approx(1)
    # Once the other has told its die, only a lower die of one's own leaves no true raise.
    second = DuelSearch(DuelModel(Duel(1, 1, False, wild=False), honest))
    assert second.chance_of_winning == pytest.approx(21 / 36)


@pytest.mark.parametrize("wild", [True, False])
@pytest.mark.parametrize("spot_on", [True, False])
def test_with_one_die_each_a_best_response_gains_next_to_nothing(wild, spot_on):
    assert -1e-9 < gain_over_value(sharp_mix, 1, wild, spot_on) < command.MOST_GAIN_WITH_ONE_DIE


@pytest.mark.parametrize("opens", [True, False])
def test_searching_only_the_stored_lines_misses_nothing(opens):
    duel = Duel(2, 1, opens)
    exact, quick = (DuelSearch(model) for model in (DuelModel(duel, sharp_mix), StoredLines(duel)))
    assert exact.chance_of_winning - 1e-9 <= quick.chance_of_winning < exact.chance_of_winning + 0.01


def test_the_yardstick_wins_as_often_as_it_expects():
    yardstick = DiceYardstick(Rival())
    low, high = contest("dice", yardstick, play_sharp, options={"dice": 2}, matches=300).interval
    assert low < yardstick.chance_of_the_match(2) < min(high, 0.52)


@pytest.mark.parametrize(
    ("game", "yardstick", "seats", "options"),
    [
        ("dice", DiceYardstick, 4, {"dice": 2}),
        ("poker", PokerYardstick, 2, {"chips": 200, "ante": 10}),
        ("lair", LairYardstick, 4, {}),
    ],
)
def test_a_barely_trained_yardstick_beats_random_play(game, yardstick, seats, options):
    hero = yardstick(Rival(effort=0.002))
    assert contest(game, hero, "random", seats=seats, options=options, matches=8).share > 1 / seats


def test_an_unknown_row_is_refused_with_the_names_of_the_rows(capsys):
    with pytest.raises(SystemExit):
        command.main(["--only", "chess"])
    assert "lair, four seats" in capsys.readouterr().err


@pytest.mark.parametrize("effort", ["0", "-1", "nan", "inf"])
def test_a_senseless_effort_is_refused(effort, capsys):
    with pytest.raises(SystemExit):
        command.main(["--effort", effort])
    assert "give an effort above 0" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("game", "seats", "options"), [("dice", 2, {}), ("poker", 2, {"rounds": 8}), ("lair", 4, {})]
)
def test_the_released_sharp_plays_on_todays_referee(game, seats, options):
    try:
        released = Rival(released=True).strategy(game)
    except ReleaseMissing as missing:
        pytest.skip(str(missing))
    assert contest(game, released, "random", seats=seats, options=options, matches=4).share > 1 / seats
