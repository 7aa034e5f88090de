import pytest

from p2pliar.bots.dice.endgame import row_key, table_name
from p2pliar.bots.poker.ladder import TABLE_NAME
from p2pliar.bots.stored import stored_table

pytest.importorskip("numpy", reason="training needs the `train` extra")

from tools.bots.train import dice, poker


def test_the_poker_trainer_converges_on_what_is_stored():
    key = (3, 3, 2, 0)
    game = poker.solve([key], iterations=500)
    assert 0 <= game.exploitability()[0] < 0.005 < poker.solve([key], iterations=2).exploitability()[0]
    (row,) = game.rows()
    assert list(row[:3]) == pytest.approx(list(stored_table("poker", TABLE_NAME)[bytes(key)][:3]), abs=15)


def test_the_dice_trainer_learns_to_raise_a_bid_that_is_sure_to_hold():
    table = dice.solve((1, 2), wild=False, spot_on=False, iterations=30)[
        table_name(2, 1, False, False, False)
    ]
    call = 18
    assert call not in table[row_key((4, 4), [3])][::2]
    assert table[row_key((2, 3), [5])] != table[row_key((6, 6), [5])]
