"""Cheats at the tables of a simulated tournament, in which everyone else runs the shipped client."""

from dataclasses import replace
from random import Random

from p2pliar.audit.archive import audit_archive
from p2pliar.bots import decide, strategy_of
from p2pliar.log.local_table import LocalTable, local_charter
from p2pliar.log.match import Match
from p2pliar.log.player import Player
from p2pliar.table.events import Command
from p2pliar.table.messages import Stocked
from p2pliar.table.tournament.fetch import FETCH_TIME
from p2pliar.tournament.results import TableResult, record_of, result_of
from p2pliar.tournament.slips import Halt, SlipKind
from tests.crypto.stand_in import stand_in_group
from tests.faults.tournaments import come, judge_tournament, opened, whole_ledger


def waiting_at_a_choice(world, entrants, seats):
    """Nobody moves until `play_on`."""
    machines = opened(world, entrants, seats, 1)
    for machine in machines:
        machine.think = lambda: None
    world.run(lambda: sum(bool(each.match and each.match.question) for each in machines) == entrants // seats)
    return machines, machines[0].running_tournament.ledger.sheet.tables


def play_on(machines):
    for machine in machines:
        machine.think = lambda: 0.0
        if machine.match and (question := machine.match.question):
            machine.client.answer(question.id, 0)


def key_of(machine):
    return machine.store._held[next(iter(machine.store._held))].key


def played_aside(charter, keys, seed):
    """The whole table plays, out of everybody else's sight. Returns one copy."""
    players, whim = (
        [Player(charter, key, Random(seed).randbytes(31) + bytes([n])) for n, key in enumerate(keys)],
        Random(seed),
    )
    spoke = True
    while spoke:
        spoke = False
        for player in players:
            for prompt in player.prompts():
                player.choose(prompt.seat, decide(strategy_of("dice", "random"), prompt, whim))
            spoke |= player.speak()
            for entry in player.take_fresh():
                for other in players:
                    other.receive(entry)
    return players[0]


def offer(machine, result, log):
    """The cheat's client tells everyone that it holds this record of that result."""
    record = record_of(log.charter, log.entries, key_of(machine))
    runner = list(machine.client._tables)[-1]
    runner.hear(Command(lambda table: table.tournament.stockroom._add(result, record)))


def points(machine):
    return {row.name: row.points for row in machine.standings[-1].rows}


def test_a_table_that_plays_its_match_twice_is_named_and_scores_nothing(world):
    machines, (table, other) = waiting_at_a_choice(world, 6, 3)
    cheats = [machines[each] for each in table.players]
    play_on(cheats)
    world.run(lambda: machines[other.players[0]].tournament.tables[0].stage == "finished")
    first = machines[other.players[0]].tournament.tables[0].places
    replays = (played_aside(table.charter, list(map(key_of, cheats)), seed) for seed in range(50))
    again = next(each for each in replays if result_of(each).places != first)
    offer(cheats[0], result_of(again), again)
    world.wait(2)
    play_on(machines)
    assert judge_tournament(world, excused=cheats) == "complete"
    honest = machines[other.players[0]]
    assert [points(honest)[each.name] for each in cheats] == [0, 0, 0]
    report = audit_archive(honest.standings[-1].archive)
    assert (report.verdict, report.reports[0].cheaters) == ("cheating", (0, 1, 2))


def test_a_record_from_another_tournament_or_of_another_match_counts_for_nothing(world):
    machines, (table, _) = waiting_at_a_choice(world, 6, 3)
    cheats = [machines[each] for each in table.players]
    elsewhere = replace(world.tournament, nonce=bytes(32)).match(
        1, 1, table.charter.members, table.charter.seats
    )
    foreign = played_aside(elsewhere, list(map(key_of, cheats)), 1)
    offer(cheats[0], result_of(foreign), foreign)
    offer(cheats[0], replace(result_of(foreign), match=table.charter.match_id), foreign)
    world.wait(3)
    others = [each for each in machines if each is not cheats[0]]
    assert not any(each.running_tournament.stockroom.records for each in others)
    assert all(each.tournament.tables[0].stage == "playing" for each in others)


def test_a_loser_who_pulls_the_plug_is_dropped_with_the_witness_and_loses(world):
    machines, (table, _) = waiting_at_a_choice(world, 4, 2)
    quitter, stayer = (machines[each] for each in table.players)
    quitter.crash()
    play_on(machines)
    assert judge_tournament(world) == "complete"
    assert (points(stayer)[stayer.name], points(stayer)[quitter.name]) == (12, 0)
    assert whole_ledger(world).sheet.results[0].finished


def test_a_loser_whose_witness_goes_with_it_still_comes_last(world):
    machines = opened(world, 5, 2, 1, game="poker")
    for machine in machines:
        machine.think = lambda: None
    world.run(lambda: sum(bool(each.match and each.match.question) for each in machines) == 2)
    round = machines[0].running_tournament.ledger.sheet.playing
    witness = machines[round.byes[0]]
    table = next(each for each in round.tables if each.charter.members[2].name == witness.name)
    quitter, stayer = (machines[each] for each in table.players)
    quitter.crash()
    witness.crash()
    play_on(machines)
    assert judge_tournament(world) == "complete"
    assert (points(stayer)[stayer.name], points(stayer)[quitter.name]) == (12, 0)
    assert not whole_ledger(world).sheet.results[round.tables.index(table)].finished


def test_a_loser_cannot_stop_its_table_with_a_copy_in_which_the_opponent_owes_a_step(world):
    machines, (table, other) = waiting_at_a_choice(world, 6, 3)
    seated = [machines[each] for each in table.players]
    cheat = next(each for each in seated if not each.match.question)
    play_on([machines[each] for each in other.players])
    live, copy = cheat.running_tournament.attendance.own.keeper.log, Match(table.charter)
    for entry in live.entries:
        copy.receive(entry)
    offer(cheat, stalled := result_of(copy), copy)
    halt = Halt(table.charter.match_id, stalled.progress)
    list(cheat.client._tables)[-1].hear(Command(lambda each: each.tournament.clerk.sign(SlipKind.HALT, halt)))
    world.wait(12)
    assert all(each.tournament.tables[0].stage == "playing" for each in machines)
    play_on(machines)
    assert judge_tournament(world) == "complete"
    assert whole_ledger(world).sheet.results[0].finished


def test_a_loser_on_chips_gains_nothing_by_withholding_the_closing_vote():
    with stand_in_group():
        table = LocalTable(local_charter("poker", range(2), {"rounds": 2}, version=2, witnesses=1))
        table.play(until=lambda: table.players[0].chain.tip.closing)
        stalled = result_of(table.players[0])
        table.play()
    assert not table.players[0].chain.main.referee.game.out
    assert not stalled.finished and stalled.places == result_of(table.players[0]).places != (1, 1)


def test_strangers_who_offer_records_and_supply_none_hold_nothing_up(world):
    machines, tables = waiting_at_a_choice(world, 4, 4)
    come(world, eve := world.add(1)[0], "spectator")
    world.run(lambda: eve.tournament and eve.tournament.tables)
    stockroom, fake = (
        eve.running_tournament.stockroom,
        TableResult(tables[0].charter.match_id, (1, 1, 1, 1), (0,)),
    )
    stockroom.hear(b"stranger", Stocked((fake, replace(fake, match=bytes(9999)))))
    assert list(stockroom._offers) == [fake]
    world.run(lambda: stockroom.fetch)
    began = world.now
    play_on(machines)
    world.run(lambda: eve.standings)
    assert world.now - began < FETCH_TIME and eve.standings[-1].finish == "complete"
