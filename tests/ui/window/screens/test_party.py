from dataclasses import replace

import pytest

from p2pliar.client.house_rules import LAST_PLAYED, HouseRules
from p2pliar.client.party_state import CallOutcome, IdleWait, SidePoints
from p2pliar.client.state import TableTerms
from p2pliar.games.topics import FALSE, TRUE, Topic
from tests.ui.present.table.test_both_fronts import fronts
from tests.ui.window import party
from tests.ui.window.party import NOW, PARTY, beside, projected
from tests.ui.window.staging import Visitor, home_state, match_state
from tests.ui.window.tournaments import at_tournament
from ui.present.table.sidelines import Sideline
from ui.window.kit.elements import Text, walk
from ui.window.paint.typeset import set_text
from ui.window.projector.screen import RESULT_SECONDS
from ui.window.projector.spectacle import SMALLEST


def opened_table(state):
    visitor = Visitor(state).click("host/dice")
    for _ in range(4):
        visitor.click("setup/seats/more")
    ((setup,),) = visitor.click("setup/start").client.heard("host")
    return setup


def test_the_window_offers_a_party_first_and_after_that_the_rules_last_played():
    state = home_state()
    setup = opened_table(state)
    assert (setup.party, setup.options["dice"], setup.terms.turn_clock) == (True, 2, 30)
    last = HouseRules.of(LAST_PLAYED, "dice", {"dice": 6}, TableTerms(turn_clock=60), party=False)
    setup = opened_table(replace(state, settings=replace(state.settings, house_rules=(last,))))
    assert (setup.party, setup.options["dice"], setup.terms.turn_clock) == (False, 6, 60)


def test_an_onlooker_calls_the_standing_bid_and_the_winner_in_the_window_and_the_terminal():
    window, terminal = fronts(party.at("dice-bid"))
    window.click(f"side/call/bid 1.3/{FALSE}").click("side/sidelines").click("side/call/winner/2")
    terminal.type("false")
    terminal.type("winner zo")
    expected = [("bid 1.3", FALSE), ("winner", 2)]
    assert (
        window.client.heard("call") == [each.args for each in terminal.client.call.call_args_list] == expected
    )


def test_the_side_score_does_not_run_ahead_of_the_reveal_on_screen():
    state = party.at("dice-show")
    last = len(state.match.moments) - 1
    outcome = CallOutcome(
        SidePoints("me", "Ada", 1, True), Topic("bid 1.1", 1, answer=(TRUE,), answered_at=last)
    )
    match, table = beside(state, outcomes=(outcome,)).match, replace(state.table, side_points=())
    early, late = (Sideline(match, shown, match.names) for shown in (last, last + 1))
    assert (early.verdict(), early.score(table)) == ("", [])
    assert "1 of 1" in late.verdict()
    assert late.score(table) == [outcome.caller]


def test_nudging_and_moving_on_are_offered_only_after_a_wait():
    visitor = Visitor(beside(match_state(question=None), idle=IdleWait(NOW, False, NOW + 30)))
    offered = []
    for _ in range(3):
        offered.append([key for key in ("nudge", "move-on") if visitor.control(f"side/{key}")])
        visitor.wait(16)
    assert offered == [[], ["nudge"], ["nudge", "move-on"]]
    assert visitor.click("side/move-on").client.heard("move_on") == [()]


def test_a_host_with_bots_is_warned_and_offered_a_stand_in_before_resigning():
    state = match_state()
    seats = (
        state.match.seats[0],
        *(replace(each, bot="casual", run_here=True) for each in state.match.seats[1:]),
    )
    state = replace(state, match=replace(state.match, seats=seats))
    assert "3 bots that you run go too" in Visitor(state).press("escape").click("menu/leave").words
    visitor = Visitor(state).press("escape").click("menu/resign")
    assert "3 bots that you run go too" in visitor.words
    client = visitor.click("confirm/no").client
    assert (client.heard("set_away"), client.heard("resign")) == ([(True,)], [])


@pytest.mark.parametrize("name", [name for name in PARTY if name.startswith("screen-")])
def test_the_projector_has_large_type_and_nothing_to_press_but_the_way_out(name):
    visitor = PARTY[name]()
    texts = [
        each for each in walk(visitor.app.elements) if isinstance(each, Text) and each.text and not each.fixed
    ]
    assert min(set_text(each).size for each in texts) >= SMALLEST
    assert [stop.key for stop in visitor.app.steering.reach.stops] == ["screen/leave"]


def test_the_projector_goes_back_to_the_lobby_by_itself():
    visitor = PARTY["screen-result"]()
    assert visitor.client.heard("to_lobby") == []
    visitor.wait(RESULT_SECONDS)
    visitor.wait(1)
    assert visitor.client.heard("to_lobby") == [()]


def test_someone_with_a_hand_is_never_shown_as_the_projector():
    assert Visitor(projected(match_state())).control("screen/leave") is None


def test_a_tournaments_spectator_can_be_the_big_screen_and_an_entrant_cannot():
    visitor = Visitor(at_tournament(part="watching")).click("screen").click("confirm/yes")
    assert visitor.client.heard("set_role") == [("screen",)]
    assert Visitor(at_tournament()).control("screen") is None


def test_the_rules_of_a_tournament_are_remembered_like_a_tables():
    visitor = Visitor(home_state()).click("host/dice").click("setup/rules").click("option/dice/less")
    visitor.click("setup/tournament").click("tournament/open")
    (last,) = dict(each for (each,) in visitor.client.heard("change_settings"))["house_rules"]
    assert (last.name, last.options["dice"]) == (LAST_PLAYED, 3)


def test_the_big_screen_says_how_to_join_and_counts_whom_its_queue_leaves_out():
    lines = PARTY["screen-lobby"]().words.splitlines()
    assert any("scan the code" in line for line in lines)
    assert "Pavel" not in lines and lines[lines.index("Next in line") - 1] == "1 more"
