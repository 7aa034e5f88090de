from random import Random

from p2pliar.bots.lair.casual import casual
from p2pliar.games.lair.moves import Challenge, Claim, Pass, Play, Reclaim
from tests.p2pliar.games.lair.rig import FOUR, Table


def choices(table, strategy=casual):
    return {strategy(table.prompt.view, table.prompt.moves, Random(seed)) for seed in range(12)}


def test_it_lays_known_truths_while_others_are_still_to_lay():
    assert choices(Table()) == {Play("0a"), Play("1a")}


def test_it_sheds_a_lie_from_the_last_seat_but_never_onto_its_truth():
    table = Table()
    table.lay("0a 2a")
    assert choices(table) == {Play("3b")}


def test_it_catches_a_lie_when_it_can():
    table = Table()
    table.lay("4b 2a")
    assert choices(table) == {Play("4a")}


def test_it_reclaims_a_card_that_it_knows_to_be_true():
    table = Table()
    table.lay("0a 3a 4a")
    assert choices(table) == {Reclaim("4a")}


def test_it_claims_a_safe_hand_and_not_one_with_a_lie_that_could_be_proved():
    table = Table(FOUR)
    table.lay("0a 2a 4a 6a")
    table.reclaim_own()
    assert choices(table) == {Pass()}
    table.leave(3)
    assert choices(table) == {Pass()}  # It has not seen what became of 7a.
    table = Table(("0a 1a 2a 3a", "4b 0b 1b 2b", "5a 4a 5b 3b"), mix="random")
    table.lay("0a 4b 5a")
    table.reclaim_own()
    assert choices(table) == {Claim("unprovable")}


def test_it_shows_a_true_partner_and_never_a_known_lie():
    table = Table(FOUR)
    table.quiet_round("0a 2a 4a 6a", {0: "unprovable"})
    for seat in (1, 2):
        assert choices(table) == {Pass()}
        table.move(seat, Pass())
    assert choices(table) <= {Challenge("6a"), Challenge("7a")}
