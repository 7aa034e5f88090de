import pytest

from p2pliar.games.dice.bluffs import LongShot
from p2pliar.games.dice.moves import Call, SpotOn
from p2pliar.games.values import Prompt
from tests.ui.present.both_fronts import BothFronts
from tests.ui.window.scenes.sittings import first
from ui.present.dice import WORDING
from ui.present.dice.standing import table_facts


@pytest.mark.parametrize(
    ("move", "words"),
    [(Call(True), "If the bid holds, you are out."), (SpotOn(True), "If the bid is not exact, you are out.")],
)
def test_a_call_with_the_last_die_says_what_would_put_you_out(move, words):
    sitting = first("dice", 3, {"dice": 1, "spot-on": "on"}, lambda each: each.moves and each.view.bid)
    assert BothFronts("dice", Prompt(0, sitting.view, sitting.moves), 3, True).warns(move, words)


@pytest.mark.parametrize(("event", "dice"), [("start", 15), ("lose-die", 14)])
def test_the_dice_in_play_are_those_that_the_seats_still_have(event, dice):
    view = first("dice", 3, {}, lambda each: each.event.kind == event).view
    assert table_facts(view) == f"{dice} dice in play · ones are wild"


def test_a_long_shot_is_not_said_to_have_had_no_chance():
    assert WORDING.bluff(LongShot(0, 9, 6, 0.001), "Ann") == "Ann bid nine 6s on a chance of <1%."
