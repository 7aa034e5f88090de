from dataclasses import replace

from p2pliar.table.match.timeouts import ANSWER_WITHIN, CLOCK_GRACE
from p2pliar.table.party.idling import MOVE_ON_AFTER
from p2pliar.table.setup import Setup
from tests.faults.scenes import answer, asked, departures
from tests.p2pliar.table.party.room import QUICK_DICE, begin, gather, hold, table_of


def stalled(world, people=3):
    """The first is asked, and nobody answers."""
    room = gather(world, Setup("dice", people, {"dice": 2}), people)
    hold(room)
    begin(world, room)
    world.run(lambda: any(map(asked, room)))
    world.wait(1)
    return sorted(room, key=lambda each: not asked(each))


def move_on(world, *others):
    world.wait(MOVE_ON_AFTER)
    for each in others:
        each.client.move_on()
    world.wait(2)


def test_a_nudge_reaches_only_the_player_who_is_awaited_and_only_once_in_a_while(world):
    idle, one, other = stalled(world)
    for each in one, other, one:
        each.client.nudge()
        world.wait(1)
    assert [(alert.about, alert.names) for alert in idle.alerts] == [("nudged", (one.name,))]
    assert one.alerts == other.alerts == []


def test_a_bot_plays_for_someone_who_is_away_until_they_take_the_seat_back(world):
    away, other = stalled(world, 2)
    away.client.set_away(True)
    world.run(lambda: asked(other))
    assert other.match.sidelines.away == (away.match.me,)
    away.client.set_away(False)
    world.wait(1)
    other.client.answer(asked(other).id, 1)
    world.wait(10)
    assert asked(away)
    assert other.match.sidelines.away == ()


def test_moving_on_hands_a_silent_players_seat_to_a_bot_and_drops_nobody(world):
    idle, *others = stalled(world)
    others[0].client.move_on()
    world.wait(2)
    assert idle.match.sidelines.idle.deadline is None, "it is too early to ask"
    move_on(world, *others)
    assert idle.match.sidelines.idle.deadline
    world.wait(ANSWER_WITHIN + CLOCK_GRACE + 15)
    assert idle.told("bot-took-over")
    assert any(map(asked, others))
    assert world.wishes == []


def test_a_player_who_is_only_thinking_says_so_and_keeps_their_move(world):
    idle, *others = stalled(world)
    move_on(world, *others)
    idle.client.say_still_here()
    world.wait(3 * ANSWER_WITHIN)
    assert asked(idle)
    assert ([alert.about for alert in idle.alerts], world.wishes) == (["nudged"], [])
    assert others[0].match.sidelines.idle.may_move_on_at


def test_a_client_that_does_not_hand_over_is_voted_out_only_if_enough_ask(world):
    idle, one, other = stalled(world)
    table_of(idle).party._mind_the_idle = lambda *_: None
    move_on(world, one)
    world.wait(3 * ANSWER_WITHIN)
    assert world.wishes == []
    other.client.move_on()
    world.wait(ANSWER_WITHIN + CLOCK_GRACE + 15)
    assert departures(world) == {idle.name: "timed-out"}


def test_the_bots_are_skipped_when_all_the_people_agree(world):
    ann, bob = room = gather(world, replace(QUICK_DICE, seats=8, bots=("casual",) * 6), 2)
    hold(room)
    begin(world, room)
    ann.client.change_settings(bot_pause_ms=2000)
    while not ann.match.sidelines.yet_to_skip:
        for each in filter(asked, room):
            answer(each, -1)  # The highest bid loses.
        assert not ann.result
        world.wait(0.5)
    ann.client.change_settings(bot_pause_ms=60_000)
    ann.client.hurry_bots(True)
    world.wait(20)
    assert (ann.result, bob.match.sidelines.yet_to_skip) == (None, ("Bob",))
    bob.client.hurry_bots(True)
    world.wait(20)
    assert ann.result
    assert bob.result


def test_a_result_says_who_has_gone_back_to_the_lobby(world):
    ann, bob = room = gather(world, QUICK_DICE, 2)
    begin(world, room)
    world.run(lambda: ann.result and bob.result)
    ann.client.to_lobby()
    world.wait(2)
    assert bob.match.sidelines.in_lobby == ("Ann",)


def test_nobody_else_can_hold_back_the_question_to_an_idle_player(world):
    idle, one, cheat = stalled(world)
    move_on(world, one)
    for count in range(1, int(ANSWER_WITHIN)):
        table_of(cheat).lobby.take_stance(still_here=count)
        world.wait(2)
    assert idle.told("bot-took-over")
