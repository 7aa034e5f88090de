"""The next sheet, as it follows from what the voters hold."""

from dataclasses import replace

import pytest

from p2pliar.log.local_table import LocalTable, local_charter, local_key
from p2pliar.protocol.entries import read_entry, sign
from p2pliar.tournament.charter import MOST_ENTRANTS
from p2pliar.tournament.draw import with_next_witness
from p2pliar.tournament.results import TableResult, result_of
from p2pliar.tournament.scoring import standings
from p2pliar.tournament.sheet import MOST_MISSED, Entrant, Fixture, Round, ScoreSheet
from p2pliar.tournament.slips import VoterHolding, coin_share
from p2pliar.tournament.union import MOST_EVER, Departed, Opened, newcomers, next_sheet
from tests.crypto.stand_in import stand_in_group
from tests.tournament.paper_vote import NAMES, PaperVote

ALL = NAMES[:5]


@pytest.fixture(scope="module")
def paper():
    return PaperVote()


def opened(paper, names, round=1):
    return [Opened(paper.keys[name].public, coin_share(paper.keys[name].seed, round)) for name in names]


def sheet_after(paper, facts, ending=(True,) * 3):
    """`ending` says for each of three voters whether it ends the round."""
    held = {bytes([number]): fact for number, fact in enumerate(facts)}
    holdings = [VoterHolding(each, tuple(held)) for each in ending]
    return next_sheet(paper.charter, paper.ledgers["Bob"].sheet, holdings, held)


def seated(sheet):
    return sorted(sheet.entrants[each].name for table in sheet.tables for each in table.players)


def people(count, **fields):
    return tuple(Entrant(bytes([n]), f"P{n}", False, (), **fields) for n in range(count))


def test_a_round_ends_only_when_over_half_of_the_voters_end_it(paper):
    assert seated(sheet_after(paper, opened(paper, ALL))) == list(ALL)
    assert sheet_after(paper, opened(paper, ALL), (True, True, False)) is None


def test_a_share_of_another_rounds_coin_earns_no_seat(paper):
    assert seated(sheet_after(paper, opened(paper, NAMES[:4]) + opened(paper, ["Eve"], 2))) == list(NAMES[:4])


def test_whoever_opens_the_coin_and_leaves_has_no_seat_and_no_vote(paper):
    sheet = sheet_after(paper, [*opened(paper, ALL), Departed(paper.keys["Eve"].public)])
    assert (seated(sheet), sheet.voters) == (list(NAMES[:4]), (0, 1, 2, 3))


def test_whoever_misses_two_coins_has_no_vote():
    entrants = (*people(1, missed=MOST_MISSED - 1), *people(1, missed=MOST_MISSED))
    assert ScoreSheet(b"", entrants, 1).voters == (0,)


def test_the_tournament_closes_when_one_voter_is_left(paper):
    leaving = [Departed(paper.keys[name].public) for name in ALL[1:]]
    assert sheet_after(paper, [*opened(paper, ALL), *leaving]).closed


def test_an_admission_brings_in_neither_an_entrant_again_nor_a_leaver():
    entrant, leaver, latecomer = admitted = people(3)
    assert newcomers(ScoreSheet(b"", (entrant,), 0), admitted, {leaver.key}) == [latecomer]


@pytest.mark.parametrize("entrants", [people(MOST_ENTRANTS - 1), people(MOST_EVER - 1, left=True)])
def test_latecomers_come_in_only_as_far_as_there_is_room(entrants):
    assert len(newcomers(ScoreSheet(b"", entrants, 1), people(MOST_EVER + 5), ())) == 1


def test_a_witness_is_replaced_only_on_the_word_of_over_half_of_the_voters(paper):
    sheet = sheet_after(paper, opened(paper, ALL))
    table = next(each for each in sheet.tables if each.charter.witnesses)
    missed, content = VoterHolding(False, (), (), (table.charter.match_id,)), VoterHolding(False, ())
    assert next_sheet(paper.charter, sheet, [missed, missed, content], {}) is None
    assert table not in next_sheet(paper.charter, sheet, [missed] * 3, {}).tables


def test_a_spare_witness_who_has_left_is_passed_over(paper):
    sheet = sheet_after(paper, opened(paper, ALL))
    table = next(each for each in sheet.tables if each.charter.witnesses)
    gone, there = table.spares
    entrants = [replace(each, left=number == gone) for number, each in enumerate(sheet.entrants)]
    assert with_next_witness(table, entrants).charter.members[-1].key == entrants[there].key


def test_a_winner_who_is_shown_to_have_cheated_comes_last():
    with stand_in_group():
        table = LocalTable(local_charter("dice", range(3), {"dice": 1}, version=2))
        table.play()
        (winner,) = table.players[0].end.winners
        loser = table.players[winner - 1]
        messages = (read_entry(table.charter, entry).message for entry in loser.entries)
        first = next(each for each in messages if each.sender == winner)
        loser.receive(sign(local_key(winner), replace(first, body=b"nonsense")).entry)
        result = result_of(loser)
    assert (result.cheaters, result.places[winner]) == ((winner,), 3)


def test_a_cheat_in_the_final_has_no_place_among_the_finalists():
    table = Fixture(local_charter("dice", range(2)), (0, 1), result=TableResult(b"", (1, 2), (1,)))
    rows = standings(people(3), [Round((table,), final=True)])
    assert [(row.place, row.final_place) for row in rows] == [(1, 1), (2, None), (2, None)]
