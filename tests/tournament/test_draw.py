from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2pliar.games import spec_of
from p2pliar.tournament.draw import draw_round
from p2pliar.tournament.pairing import table_sizes
from p2pliar.tournament.results import TableResult, result_to_count
from p2pliar.tournament.scoring import WIN, points_at, standings
from tests.tournament.drawing import charter_of, fewest_repeats, meetings, on_paper, repeats

SHAPES = st.sampled_from(
    [
        ("poker", 2),
        *(("dice", seats) for seats in (2, 3, 4, 6, 10)),
        *(("lair", seats) for seats in (3, 4, 8)),
    ]
)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(SHAPES, st.integers(4, 32), st.sampled_from([0, 0, 1, 32]), st.integers(0, 999))
def test_every_entrant_gets_one_seat_or_one_bye_at_a_table_that_the_game_allows(shape, entrants, bots, seed):
    charter = charter_of(*shape, rounds=2, bots=bots)
    for sheet, round in on_paper(charter, entrants, seed):
        seated = [player for table in round.tables for player in table.players]
        assert sorted([*seated, *round.byes]) == list(range(entrants))
        sizes = [len(table.charter.seats) for table in round.tables]
        assert max(sizes) - min(sizes) <= 1
        assert sum(sizes) - len(seated) <= bots
        assert len(round.byes) == (shape[0] == "poker" and entrants % 2 and not bots)
        for table in round.tables:
            table.charter.check()
            assert table.charter.full_quorum and len(table.charter.members) >= 3
            assert [sheet.entrants[each].name for each in table.players] == [
                seat.name for seat in table.charter.seats if not seat.bot
            ]


@pytest.mark.parametrize("game", ["dice", "lair", "poker"])
def test_nobody_sits_out_while_the_game_could_seat_them(game):
    allowed = spec_of(game).seat_counts(spec_of(game).defaults)
    for seats in allowed:
        for players in range(2, 33):
            seated = sum(size.players for size in table_sizes(players, seats, allowed, 0))
            assert seated == (players - players % 2 if game == "poker" else players * (players >= allowed[0]))


def test_the_tables_follow_from_the_sheet_and_the_coin_and_from_nothing_else():
    charter = charter_of()
    (sheet, _) = list(on_paper(charter, 14, 1))[1]
    present = Random(1).sample(range(14), 14)
    assert draw_round(charter, sheet, present, b"coin") == draw_round(charter, sheet, range(14), b"coin")
    assert draw_round(charter, sheet, present, b"coin") != draw_round(charter, sheet, present, b"another")


def test_like_scores_sit_together_where_no_meeting_is_repeated_by_it():
    for seed in range(5):
        sheet, round = list(on_paper(charter_of(rounds=2), 16, seed))[1]
        points = {row.entrant: row.points for row in standings(sheet.entrants, sheet.played)}
        assert all(len({points[each] for each in table.players}) == 1 for table in round.tables)


@pytest.mark.parametrize(("entrants", "seats"), [(8, 2), (8, 4), (9, 3), (14, 4), (32, 4)])
def test_a_round_repeats_as_few_meetings_as_it_could(entrants, seats):
    for sheet, round in on_paper(charter_of(seats=seats), entrants, 1):
        met, sizes = meetings(sheet.played), [len(table.players) for table in round.tables]
        assert fewest_repeats(met, range(entrants), sizes, repeats(met, round)) == repeats(met, round)


def test_the_search_for_the_fewest_repeats_finds_what_is_known():
    met = Counter(
        frozenset((a, b)) for group in ((0, 1, 2, 3), (4, 5, 6, 7)) for a in group for b in group if a < b
    )
    assert fewest_repeats(met, range(8), [4, 4], 99) == 4


def test_byes_go_round_before_anyone_has_a_second():
    byes = [round.byes[0] for _, round in on_paper(charter_of("poker", 2, rounds=5), 5, 1)]
    assert sorted(byes) == list(range(5))


def test_a_witness_or_the_runner_of_a_bot_sits_elsewhere_and_is_no_phone():
    for sheet, round in on_paper(charter_of("poker", 2, bots=1), 9, 1, phones={0, 1, 2}):
        for table in round.tables:
            helpers = [sheet.numbers[each.key] for each in table.charter.members[len(table.players) :]]
            assert helpers and not set(helpers) & {0, 1, 2, *table.players}


def test_the_final_seats_the_leaders_and_its_order_is_the_order_of_the_top():
    charter = charter_of(rounds=2, final=True)
    sheet, final = list(on_paper(charter, 12, 3))[-1]
    before = standings(sheet.entrants, sheet.played)
    (table,) = final.tables
    assert {row.entrant for row in before if row.place < before[4].place} <= set(table.players)
    played = replace(table, result=TableResult(b"", (4, 3, 2, 1)))
    after = standings(sheet.entrants, (*sheet.played, replace(final, tables=(played,))))
    assert [row.entrant for row in after[:4]] == list(table.players[::-1])
    assert {row.entrant: row.points for row in after} == {row.entrant: row.points for row in before}


@pytest.mark.parametrize(
    ("places", "cheaters", "points"),
    [
        ((2, 1), (), (0, WIN)),
        ((1, 2, 3, 4), (), (12, 8, 4, 0)),
        ((1, 1, 3), (), (9, 9, 0)),
        ((1, 1), (), (6, 6)),
        ((1, 2, 2), (1, 2), (12, 0, 0)),
    ],
)
def test_points_go_by_place_and_a_cheat_gets_none(places, cheaters, points):
    assert points_at(TableResult(b"", places, cheaters)) == points


def test_a_longer_copy_that_one_voter_shows_at_the_last_moment_does_not_count():
    shared, kept_back = (
        TableResult(b"", (1, 2), progress=(0, 8, 0)),
        TableResult(b"", (2, 1), progress=(0, 9, 0)),
    )
    finished = TableResult(b"", (1, 2))
    assert result_to_count([shared, kept_back, shared]) == shared
    assert result_to_count([shared, None, shared]) == shared
    assert result_to_count([None, finished, kept_back]) == finished
