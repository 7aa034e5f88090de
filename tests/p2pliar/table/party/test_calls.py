from dataclasses import replace

import pytest

from p2pliar.games import spec_of
from p2pliar.games.topics import FALSE, TRUE, WINNER, topics_of
from p2pliar.referee.joint.steps import Task
from p2pliar.table.messages import Signalled
from p2pliar.table.party.signals import SignalKind
from tests.faults.scenes import answer, asked
from tests.p2pliar.table.party.room import QUICK_DICE, begin, gather, hold, table_of
from tests.ui.window.staging import played

REVEALS = {"dice": {"show"}, "poker": {"expose"}, "lair": {"contradiction", "challenge"}}


def at_the_first_bid(world, watchers=2):
    """It is one 1, and nobody has answered it."""
    room = gather(world, QUICK_DICE, 2, watchers)
    hold(room)
    begin(world, room)
    answer(world.run(lambda: next(filter(asked, room), None)))
    world.wait(2)
    return room


def finish(world, room):
    answer(next(filter(asked, room)))
    world.run(lambda: all(each.result and each.result.settled for each in room))
    world.wait(2)


def outcomes(machine):
    return {(it.caller.name, it.topic.name): it.caller.points for it in machine.match.sidelines.outcomes}


def test_calls_are_hidden_until_the_reveal_and_then_score_alike_everywhere(world):
    ann, _, cat, dan = room = at_the_first_bid(world)
    for caller, choice in (cat, TRUE), (dan, FALSE):
        caller.client.call("bid 1.1", choice)
        caller.client.call(WINNER, choice)
        caller.client.call(WINNER, 1 - choice)
    world.wait(2)
    held = [call for calls in table_of(ann).party.calls.made.values() for call in calls.values()]
    assert [call.choice for call in held] == [None] * 4
    finish(world, room)
    showing = next(each.event.showing for each in ann.match.moments if each.event.kind == "show")
    held, (winner,) = showing.total >= 1, ann.result.winners
    expected = {
        ("Cat", "bid 1.1"): int(held),
        ("Dan", "bid 1.1"): int(not held),
        ("Cat", WINNER): 3 * (winner == TRUE),
        ("Dan", WINNER): 3 * (winner == FALSE),
    }
    assert all(outcomes(each) == expected for each in room)
    ann.client.to_lobby()
    world.wait(1)
    assert sum(each.points for each in ann.state.table.side_points) == 4


def test_a_call_after_the_reveal_or_by_a_player_or_with_a_false_opening_earns_nothing(world):
    ann, bob, cat, dan = room = at_the_first_bid(world)

    def cheat(machine, kind, topic, value):
        table = table_of(machine)
        signed = table.party._signals.sign(kind, world.charter.match_id, topic, value)
        table_of(ann).party.hear(table.lobby.me.key, Signalled(signed), world.now)

    def unseen_call(machine, topic):
        calls = table_of(machine).party.calls
        calls.may_call = lambda _: True
        sealed = calls.make(topic, TRUE, machine.random.randbytes)
        call = calls.made[table_of(machine).lobby.me.key].pop(topic)
        return sealed, call.salt

    late, by_player, altered = unseen_call(cat, "bid 1.1"), unseen_call(bob, WINNER), unseen_call(dan, WINNER)
    honest = unseen_call(cat, WINNER)
    for machine, call in (bob, by_player), (dan, altered), (cat, honest):
        cheat(machine, SignalKind.CALL, WINNER, call[0])
    finish(world, room)
    cheat(cat, SignalKind.CALL, "bid 1.1", late[0])
    cheat(cat, SignalKind.OPENING, "bid 1.1", bytes([TRUE]) + late[1])
    cheat(bob, SignalKind.OPENING, WINNER, bytes([TRUE]) + by_player[1])
    cheat(dan, SignalKind.OPENING, WINNER, bytes([FALSE]) + altered[1])
    cheat(cat, SignalKind.OPENING, WINNER, bytes([TRUE]) + honest[1])
    world.wait(2)
    assert outcomes(ann).keys() == {("Cat", WINNER)}


@pytest.mark.parametrize(("game", "seats"), [("dice", 3), ("lair", 5), ("poker", 2)])
def test_a_topic_closes_before_its_answer_is_public_and_the_open_hands_agree(game, seats):
    read, options, answered = spec_of(game).topics, (("rounds", 6),) * (game == "poker"), set()
    for seed in range(3):
        moments, opened = (played(game, seats, options, seed, hands)[0] for hands in (False, True))
        truth = {topic.name: topic.answer for topic in read(opened, True)}
        for topic in topics_of(read, seats, moments, ()).values():
            if topic.answer is not None and topic.name != WINNER:
                before = topics_of(read, seats, moments[: topic.answered_at], ())[topic.name]
                assert moments[topic.answered_at].event.kind in REVEALS[game]
                assert topic.answer == truth[topic.name]
                # A challenge shows its card and its truth in one step.
                assert not before.open or moments[topic.answered_at].event.kind == "challenge"
                answered.add(topic.answer)
        at_the_end = topics_of(read, seats, moments, opened).values()
        assert all(topic.answer is not None for topic in at_the_end)
    assert answered == {(TRUE,), (FALSE,)}


def test_reactions_are_limited_muted_with_the_chat_and_carry_no_text(world):
    ann, bob, cat = gather(world, replace(QUICK_DICE, seats=3), 3)
    cat.client.mute(table_of(bob).lobby.me.key.hex())
    bob.client.react("three 4s")
    for _ in range(20):
        bob.client.react("gasp")
    world.wait(1)
    assert [(each.name, each.reaction) for each in ann.state.table.reactions] == [("Bob", "gasp")] * 3
    assert cat.state.table.reactions == ()


def test_the_winner_cannot_be_called_while_the_table_confirms_the_result(world):
    room = gather(world, replace(QUICK_DICE, seats=3), 3, watchers=1)
    begin(world, room)
    watcher = room[-1]
    world.run(lambda: watcher.status.doing == Task.CLOSE or watcher.result)
    assert not watcher.result
    assert not table_of(watcher).party.calls.may_call(table_of(watcher).lobby.me.key)
