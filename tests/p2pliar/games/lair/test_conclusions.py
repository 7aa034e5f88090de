from collections import Counter

import pytest

from p2pliar.games.lair import fitting_deals
from p2pliar.games.lair.conclusions import conclusions
from p2pliar.games.values import as_json
from tests.p2pliar.games.lair.every_deal import SMALL_TABLES, check_match, check_sound
from tests.p2pliar.games.lair.judged_matches import judged_match
from tests.p2pliar.games.lair.rig import FOUR, Table
from ui.present.lair.claims import outlook_label
from ui.present.lair.knowledge import Knowledge


def test_a_dealt_lie_can_surely_be_sunk_while_nobody_is_out_and_no_card_is_spare():
    for options, said in (({}, "It can surely be sunk"), ({"spare_pairs": 2}, "2 cards could sink it")):
        known = Knowledge(Table(FOUR, **options).view(0), True)
        assert outlook_label(known, known.outlooks[0]) == said


def test_bots_and_programs_get_the_notebook_as_it_was_seen():
    notebook = Table(FOUR).view(0).notebook
    assert not notebook.outlooks[0].doomed
    assert list(as_json(notebook)) == ["cards", "laying_order", "reclaim_order", "history", "outlooks"]


def test_at_small_tables_it_says_just_what_every_fitting_deal_agrees_on():
    tally = Counter()
    for seed, (seats, options) in zip((0, 1, 2, 3, 4, 5, 6, 7, 5, 0), SMALL_TABLES, strict=True):
        check_match(seats, options, seed, tally)
    assert min(tally[each] for each in ("truths", "places", "dooms", "1 handovers", "2 handovers")) > 0


@pytest.mark.parametrize("seed", range(4))
def test_at_any_table_it_is_never_wrong(seed):
    judged_match(seed, check_sound)


def test_a_search_that_is_cut_short_says_less_and_nothing_wrong(monkeypatch):
    def check(view, judge):
        check_sound(view, judge)
        complete.add(conclusions(view).complete)

    complete = set()
    monkeypatch.setattr(fitting_deals, "_STEPS", 40)
    judged_match(5, check)
    assert False in complete
