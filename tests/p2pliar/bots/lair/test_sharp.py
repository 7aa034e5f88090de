from random import Random

from p2pliar.bots.lair.beliefs import Beliefs
from p2pliar.bots.lair.sharp import sharp
from p2pliar.games.lair.moves import Challenge, Claim, Play, Reclaim
from tests.p2pliar.bots.lair.test_casual import choices
from tests.p2pliar.games.lair.rig import FOUR, Table
from tools.bots.arena import contest


def test_it_trusts_a_card_laid_early_and_doubts_one_laid_last():
    table = Table(
        [f"{2 * seat}a {2 * seat + 1}a {(2 * seat + 2) % 12}b {(2 * seat + 3) % 12}b" for seat in range(6)]
    )
    table.lay("0a 2a 4a 6a 8a 1b")
    beliefs = Beliefs(table.view(3), Random(0))
    assert beliefs.true("0a") > 0.6 and beliefs.true("1b") < 0.3


def test_it_counts_the_truths_that_a_seat_was_dealt():
    table = Table(FOUR)
    table.quiet_round("1a 0b 4a 6a")
    table.lay("1b 4a 6a 7b")
    table.reclaim_own()
    table.declare()
    table.lay("4a 6a 7b 2a")
    # Seat 0 knows that seat 1 has laid both its lies, so 2a is true even from the last seat.
    assert Beliefs(table.view(0), Random(0)).true("2a") > 0.95


def test_it_concludes_that_the_seats_which_let_its_lie_pass_do_not_hold_the_truth():
    table = Table(FOUR, starter=3)
    table.lay("6a 7b 2a 4a")
    assert Beliefs(table.view(0), Random(0)).holders("7a", True)[3] > 0.8


def test_it_sheds_a_lie_from_the_last_seat_and_reclaims_a_likely_truth():
    table = Table(FOUR)
    table.lay("0a 2a 4a")
    assert choices(table, sharp) == {Play("5b")}
    table.lay("5b")
    assert choices(table, sharp) <= {Reclaim("0a"), Reclaim("2a"), Reclaim("4a")}


def test_it_makes_a_sure_claim_and_sinks_one_that_it_can():
    table = Table(("0a 1a 2a 3a", "4b 0b 1b 2b", "5a 4a 5b 3b"), mix="random")
    table.lay("0a 4b 5a")
    table.reclaim_own()
    assert choices(table, sharp) == {Claim("unprovable")}
    table.declare({1: "unprovable"})
    assert choices(table, sharp) == {Challenge("4a")}


def test_it_wins_most_matches_against_three_casual_bots():
    assert contest("lair", "sharp", "casual", seats=4, matches=24, seed="test").wins > 12
