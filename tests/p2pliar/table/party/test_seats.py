"""The queue, the leader's powers and the presets."""

from dataclasses import replace

from p2pliar.client.house_rules import LAST_PLAYED, rules_for
from p2pliar.table.effects import Send
from p2pliar.table.lobby.leading import SENT_AWAY_FOR
from p2pliar.table.setup import PARTY_CLOCK, Setup, TournamentFormat
from tests.faults.network import Plug
from tests.p2pliar.table.party.room import (
    QUICK_DICE,
    QUICK_POKER,
    arrive,
    gather,
    person,
    play,
    queue,
    seated,
)


def test_everyone_plays_in_turn_and_all_see_the_same_queue(world):
    room = gather(world, QUICK_POKER, 5)
    pairs = []
    for _ in range(3):
        pairs.append(seated(room[0]))
        assert all((seated(each), queue(each)) == (pairs[-1], queue(room[0])) for each in room)
        play(world, room)
    assert pairs == [["Ann", "Bob"], ["Cat", "Dan"], ["Eve", "Ann"]]


def test_the_winner_stays_and_the_next_leader_keeps_the_queue(world):
    ann, *others = room = gather(world, QUICK_POKER, 4)
    ann.client.set_rotation(True)
    (winner,) = play(world, room)
    loser = ({"Ann", "Bob"} - {winner}).pop()
    assert (seated(ann), queue(ann)) == ([winner, "Cat"], ["Dan", loser])
    ann.client.leave()
    world.wait(6)
    assert others[0].state.table.winner_stays
    assert seated(others[0]) + queue(others[0]) == [n for n in (winner, "Cat", "Dan", loser) if n != "Ann"]


def test_with_nobody_waiting_a_rematch_keeps_the_seats(world):
    room = gather(world, QUICK_DICE, 2)
    room[0].client.set_rotation(True)
    for _ in range(2):
        play(world, room)
        assert seated(room[0]) == ["Ann", "Bob"]


def test_standing_up_is_no_ban_and_either_of_them_can_undo_it(world):
    ann, bob = gather(world, QUICK_DICE, 2)
    for undo in (lambda: bob.client.set_role("player"), lambda: ann.client.seat_again(person(ann, bob).id)):
        ann.client.remove_seat(1)
        world.wait(3)
        assert seated(bob) == ["Ann"]
        assert person(bob, bob).stood_up
        undo()
        world.wait(3)
        assert seated(bob) == ["Ann", "Bob"]
    assert [alert.about for alert in bob.alerts] == ["stood-up"] * 2


def test_a_guest_who_was_sent_away_may_return_and_a_banned_one_only_once_the_ban_is_lifted(world):
    ann, bob = gather(world, QUICK_DICE, 2)
    key = person(ann, bob).id

    def comes_back():
        bob.client.join(ann.state.table.invite)
        world.wait(20)
        return seated(ann) == ["Ann", "Bob"]

    ann.client.send_away(key)
    world.wait(SENT_AWAY_FOR + 2)
    assert (bob.state.failure.about, ann.state.table.banned) == ("removed", ())
    assert comes_back()
    ann.client.ban(key)
    world.wait(SENT_AWAY_FOR + 2)
    assert [each.name for each in ann.state.table.banned] == ["Bob"]
    assert not comes_back()
    ann.client.lift_ban(key)
    world.wait(2)
    assert comes_back()


def test_a_projector_that_was_left_behind_does_not_lead_those_who_return(world):
    ann, screen = gather(world, QUICK_DICE, 1, watchers=1)
    screen.client.set_role("screen")
    ann.client.leave()
    world.wait(8)
    assert not any(each.leads for each in screen.state.table.people)
    cat = arrive(world, screen)
    world.wait(3)
    assert cat.state.lobby.leading
    assert not screen.state.lobby.leading
    assert person(screen, cat).leads
    assert person(cat, screen).screen


def test_party_options_follow_the_seats_and_the_game_until_one_of_them_is_chosen(world):
    ann, bob = gather(world, Setup("dice", 4), 2)

    def after(command, *arguments):
        command(*arguments)
        world.wait(2)
        return bob.state.lobby

    lobby = after(ann.client.set_preset, "party")
    assert (lobby.party, lobby.options["dice"], lobby.terms.turn_clock) == (True, 4, PARTY_CLOCK)
    assert after(ann.client.set_game, "poker").options["ante"] > 0
    after(ann.client.set_game, "dice")
    after(ann.client.set_options, {"spot-on": "on"})
    assert after(ann.client.set_seats, 8).options["dice"] == 2
    assert not after(ann.client.set_options, {"dice": 6}).party
    assert after(ann.client.set_seats, 4).options["dice"] == 6
    lobby = after(ann.client.set_preset, "classic")
    assert (lobby.options, lobby.terms.turn_clock) == (lobby.options | {"dice": 5, "spot-on": "off"}, 0)


def test_the_rules_last_played_and_named_ones_outlast_the_client(world):
    ann, _ = room = gather(world, replace(QUICK_DICE, options={"dice": 2}), 2)
    ann.client.name_rules("Friday")
    ann.client.set_options({"dice": 1})
    world.wait(2)
    play(world, room)
    ann.crash()
    kept = rules_for("dice", ann.boot().state.settings.house_rules)
    assert {name: each.options["dice"] for name, each in kept.items()} == {"Friday": 2, LAST_PLAYED: 1}


def test_an_older_guest_is_sent_only_kinds_that_it_knows(world, monkeypatch):
    kinds, carry_out = {}, Plug.carry_out

    def watched(plug, effect):
        if isinstance(effect, Send) and plug.machine.name == "Ann":
            kinds.setdefault(effect.peer, set()).add(effect.data[0])
        carry_out(plug, effect)

    monkeypatch.setattr(Plug, "carry_out", watched)
    ann, bob = gather(world, QUICK_DICE, 2)
    with monkeypatch.context() as older:
        older.setattr("p2pliar.table.lobby.lobby.version_2_nonce", lambda start: start + bytes(8))
        cat = arrive(world, ann)
    ann.client.react("laugh")
    world.wait(2)
    newest = [max(kinds[bytes.fromhex(person(ann, each).id)]) for each in (cat, bob)]
    assert newest[0] <= 5 < newest[1]


def test_a_tournament_has_no_queue(world):
    room = gather(world, replace(QUICK_DICE, tournament=TournamentFormat(4, 1)), 4)
    assert room[-1].state.tournament
    assert [queue(each) for each in room] == [[]] * 4
