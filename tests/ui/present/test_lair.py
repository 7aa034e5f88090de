import pytest

from p2pliar.games.lair.moves import Challenge, Claim, Play
from p2pliar.games.lair.options import ClaimKind
from tests.p2pliar.games.lair.rig import FOUR, Table
from tests.ui.present.both_fronts import BothFronts
from ui.present.cast import CastList
from ui.present.lair import standing
from ui.present.lair.cards import whereabouts
from ui.present.lair.knowledge import Knowledge

UNPROVABLE = Claim(ClaimKind.UNPROVABLE)
CAST = CastList(("Ann", "Bo", "Cy", "Di"))
either_way = pytest.mark.parametrize("hints", [True, False])


def both(table, hints):
    return BothFronts("lair", table.prompt, len(table.prompt.view.seats), hints)


def against_a_claim():
    """Seat 1 claims with 2a 3a 0b 1b, and seat 2, holding 4a 5a 2b 3b, is asked first."""
    table = Table(FOUR)
    table.quiet_round("0a 2a 4a 6a", {1: "unprovable"})
    return table


@either_way
def test_showing_a_true_card_is_called_safe_and_only_its_partners_hand_is_sunk(hints):
    table = against_a_claim()
    assert both(table, hints).warns(
        Challenge("4a"), "it is safe to show. Everyone will see it. It cannot sink"
    )
    table.move(2, Challenge("4a"))
    table.move(3, Challenge("6a"))
    fronts = both(table, hints)
    assert fronts.printed.count("SINKS IT") == fronts.window.words.count("Sinks it") == 2
    assert fronts.warns(Challenge("0a"), "it is safe to show. Everyone will see it. It sinks the claim.")


@either_way
def test_showing_a_known_lie_is_said_to_put_you_out(hints):
    assert both(against_a_claim(), hints).warns(Challenge("2b"), "This card is a lie, so you will be out.")


def test_without_hints_a_card_shown_against_a_claim_is_still_known_to_all():
    table = against_a_claim()
    table.move(2, Challenge("2b"))
    known = Knowledge(table.prompt.view, False)
    assert [known.truth(card) for card in ("2b", "2a", "3a")] == [False, True, None]
    fronts = both(table, False)
    assert "2a TRUE" in fronts.printed and "3a ?" in fronts.printed


def test_without_hints_a_contradiction_is_still_known_to_all():
    table = Table(FOUR, spoils="gift")
    table.lay("0a 0b")
    assert [Knowledge(table.view(2), False).truth(card) for card in ("0a", "0b")] == [True, False]
    assert "0a TRUE" in " ".join(both(table, False).terminal.type("cards").split())


@either_way
def test_a_partner_on_the_table_is_pointed_out_with_or_without_hints(hints):
    table = Table(FOUR)
    table.lay("0a")
    fronts = both(table, hints)
    assert "CONTRADICTS" in fronts.printed and "Contradicts" in fronts.window.words
    assert fronts.warns(Play("0b"), "Its partner is on the table. This card is a lie, so you will be out.")


def test_a_card_with_no_owner_contradicts_nothing():
    table = Table(FOUR, spoils="table")
    table.lay("0a 0b")
    table.move(1, next(move for move in table.prompt.moves if move.card == "2a"))
    fronts = both(table, True)
    assert "on the table with no owner" in fronts.printed and "CONTRADICTS" not in fronts.printed
    assert fronts.plays_at_once(Play("2b"))


def test_a_claim_on_a_hand_with_a_whole_pair_is_sure_to_fail_whatever_the_others_do():
    table = Table(("0a 0b 1a 2b", "1b 2a 3a 4b", "3b 4a 5a 5b"))
    table.lay("1a 3a 4a")
    table.reclaim_own()
    assert both(table, True).warns(UNPROVABLE, "your unprovable claim is sure to fail. If this claim fails")
    assert both(table, False).warns(UNPROVABLE, "Claim unprovable? If this claim fails, you are out.")


def test_a_claim_that_needs_a_challenger_to_sink_it_is_not_called_sure_to_fail():
    table = Table(FOUR)
    table.lay("0a 2a 4a 6a")
    table.reclaim_own()
    fronts = both(table, True)
    assert "Show your hand." in fronts.printed and "Show your hand." in fronts.window.words
    assert fronts.warns(UNPROVABLE, "another seat can surely sink your unprovable claim")


def test_a_guess_at_a_holder_is_given_only_if_it_rules_somebody_out():
    view = Table().view(0)
    assert view.notebook.note("0b").maybe_with == (1, 2)
    assert whereabouts(Knowledge(view, True), CAST, "0b") == "in another hand"


def test_both_count_down_to_sudden_death():
    table = Table(sudden_death=3)
    fronts = both(table, True)
    assert "Sudden death in 3" in fronts.printed and "Sudden death in 3" in fronts.window.words


def test_both_say_why_a_seat_is_out():
    table = Table(FOUR)
    table.leave(3)
    fronts = both(table, True)
    assert standing.seat_status(table.prompt.view, 3) == "Resigned"
    assert "Resigned" in fronts.printed and "Resigned" in fronts.window.words
