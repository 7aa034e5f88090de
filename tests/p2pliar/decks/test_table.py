"""Whole clients on the fault simulator's ports."""

import pytest

from p2pliar.client.cards_state import CardsState
from p2pliar.games.decks import OwnDeck, Pair
from p2pliar.referee.joint.steps import Task
from p2pliar.table.setup import Setup, TableTerms, TournamentFormat
from tests.faults.judge import judge, merged_match
from tests.faults.network import Plug
from tests.faults.scenes import departures, when_signing
from tests.faults.world import simulated

QUICK = {"sudden-death": 1}
DECK = OwnDeck("Kettles", tuple(Pair(f"Ann has {n} kettles.", f"Ann lacks {n} kettles.") for n in range(250)))
CARDS = {card for pair in DECK.pairs for card in (pair.statement, pair.opposite)}


@pytest.fixture
def world():
    with simulated() as world:
        yield world


def pairs_seen(machine):
    """By a client that draws a screen."""
    views = [moment.view for moment in machine.match.moments] if machine.match else []
    return next((view.pairs for view in views if view and view.pairs), None)


def cards_seen(machine):
    return {card for pair in pairs_seen(machine) for card in (pair.a, pair.b)}


def people(world, count, setup):
    machines = world.add(count, unattended=False)
    world.seat(setup, machines)
    world.wait(2)
    return machines


def ready(world, machines):
    world.wait(2)
    for machine in machines:
        machine.client.set_ready(True, machine.state.lobby.revision)


def test_guests_and_a_late_watcher_get_the_words_with_no_file(world):
    players = people(world, 3, Setup("lair", 3, QUICK, deck=DECK))
    assert {(each.state.lobby.cards.title, each.state.lobby.cards.size) for each in players} == {
        ("Kettles", 250)
    }
    for player in players:
        player.think = lambda: None
    ready(world, players)
    world.run(lambda: all(map(pairs_seen, players)))
    (watcher,) = world.add(1, unattended=False)
    watcher.boot().join(players[1].state.table.invite, "spectator")
    players[2].crash()
    players[2].boot().resume()
    world.run(lambda: pairs_seen(watcher) and pairs_seen(players[2]))
    assert len({pairs_seen(each) for each in (*players, watcher)}) == 1
    assert len(cards_seen(watcher) & CARDS) == 12


@pytest.mark.parametrize("task", [Task.COLLECT, Task.READ_DECK])
def test_an_owner_who_crashes_while_dealing_comes_back_and_is_not_named(world, task):
    host, *guests = world.add(3)

    def crash(machine):
        machine.crash()
        world.fault_after(2, lambda: machine.boot().resume())

    when_signing(world, [host], task, crash)
    world.seat(Setup("lair", 3, QUICK, deck=DECK), [host, *guests])
    assert judge(world) == "finished" and not departures(world)
    assert set(merged_match(world).chain.main.referee.game.dealt_pairs.pairs) <= set(DECK.pairs)


def test_a_leader_without_a_seat_can_leave_and_the_deck_stays(world):
    host, *players = people(world, 4, Setup("lair", 3, QUICK))
    host.client.set_deck(DECK)
    host.client.set_role("spectator")
    world.wait(2)
    host.client.leave()
    world.wait(6)
    ready(world, players)
    world.run(lambda: pairs_seen(players[0]))
    assert cards_seen(players[0]) <= CARDS


@pytest.mark.parametrize(
    "bad", [Pair("Same", "same"), Pair("x" * 81, "y"), Pair("\x1b[2J", "y"), DECK.pairs[0]]
)
def test_a_guest_refuses_a_deck_that_the_opener_should_have_refused(world, bad):
    deck = OwnDeck("Bad", (*DECK.pairs, bad))
    host, guest = people(world, 2, Setup("lair", 3, QUICK, ("casual",), deck=deck))
    ready(world, [host, guest])
    (program,) = world.add(1)
    program.boot().join(host.state.table.invite, "spectator")
    world.wait(5)
    assert guest.state.lobby.cards.trouble == "refused" and not guest.state.lobby.ready
    assert program.told("bad-deck").exit_code


def test_written_pairs_stay_off_the_links_until_the_deal_and_can_be_saved(world, monkeypatch):
    sent, carry_out = [], Plug.carry_out

    def watched(plug, effect):
        sent.append(getattr(effect, "data", b""))
        carry_out(plug, effect)

    monkeypatch.setattr(Plug, "carry_out", watched)
    players = people(world, 3, Setup("lair", 3, QUICK, party_deck=True))
    for player, pair in zip(players, DECK.pairs[:2], strict=False):
        player.client.write_pair(pair)
    world.wait(2)
    assert players[2].state.lobby.cards.written == 2 and b"kettles" not in b"".join(sent)
    ready(world, players)
    world.run(lambda: all(each.result for each in players))
    assert len(cards_seen(players[2]) & CARDS) == 4 and b"kettles" in b"".join(sent)
    players[0].client.to_lobby()
    world.wait(2)
    cards = players[0].state.lobby.cards
    assert cards.mine == () and len(cards.party_pairs) == 6 and set(DECK.pairs[:2]) < set(cards.party_pairs)


def test_ten_deals_at_one_table_repeat_no_predicate(world):
    (host,) = world.add(1, unattended=False)
    host.think = lambda: None
    host.boot().play_bots(Setup("lair", 4, QUICK))
    predicates, matches = [], set()
    for _ in range(10):
        pairs = world.run(lambda: host.match and host.match.id not in matches and pairs_seen(host))
        predicates += [min(each.removeprefix(pair.subject) for each in (pair.a, pair.b)) for pair in pairs]
        matches.add(host.match.id)
        host.client.resign()
        world.run(lambda: host.result and host.result.settled)
        host.client.rematch()
    assert len(set(predicates)) == len(predicates) == 80


def test_a_tournament_is_played_on_its_deck(world):
    entrants = world.add(4, unattended=False)
    world.seat(Setup("lair", 4, QUICK, tournament=TournamentFormat(4, 1), deck=DECK), entrants)
    world.wait(3)
    entrants[0].client.start_tournament()
    world.run(lambda: all(map(pairs_seen, entrants)))
    assert all(cards_seen(each) <= CARDS for each in entrants)


def test_the_leader_cannot_change_the_rules_from_under_a_deck(world):
    (host,) = people(world, 1, Setup("lair", 3, deck=OwnDeck("Small", DECK.pairs[:6])))
    host.client.set_seats(4)
    host.client.set_options({"characters": "on"})
    host.client.set_terms(TableTerms(sealed=True))
    world.wait(1)
    assert "6, and 4 seats need 8" in host.alerts[0].detail and "characters" in host.alerts[1].detail
    assert (len(host.state.lobby.seats), host.state.lobby.cards.size) == (3, 6)
    host.client.set_game("dice")
    world.wait(1)
    assert host.state.lobby.cards == CardsState()
