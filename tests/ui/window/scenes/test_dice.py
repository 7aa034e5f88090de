from dataclasses import replace

import pytest

from p2pliar.games.dice.moves import all_bids, rank_of
from p2pliar.games.dice.odds import odds
from p2pliar.games.dice.view import PlacedBid
from tests.ui.window.layout import faults
from tests.ui.window.scenes.pressing import words_on
from tests.ui.window.scenes.sittings import first
from ui.present.figures import percent
from ui.window.kit.elements import Group, walk
from ui.window.kit.geometry import Rect
from ui.window.scene import SCENE
from ui.window.scenes import SCENES
from ui.window.scenes.dice.art import die


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_has_as_many_pips_as_its_face(face):
    assert len(set(die(Rect(0, 0, 40, 40), face)[-1].fills)) == face


@pytest.mark.parametrize("wild", ["on", "off"])
def test_a_showing_lights_exactly_the_dice_that_count(wild):
    sitting = first("dice", 5, {"wild": wild}, lambda each: each.event.kind == "show")
    showing, groups = (
        sitting.view.showing,
        (each for each in walk(SCENES["dice"].draw(sitting)) if isinstance(each, Group)),
    )
    dice = [group.children for group in groups if group.key.startswith("die:")]
    lit = [len(pips.fills) for body, pips in dice if body.halo]
    assert len(dice) == 25
    assert len(lit) == showing.total
    assert set(lit) <= {showing.bid.face, 1 if wild == "on" else None}


def test_the_lit_dice_still_add_up_when_the_loser_has_paid():
    def highest_counts(sitting):
        view, showing = sitting.view, sitting.view.showing
        return (
            sitting.event.kind == "lose-die"
            and max(view.dice[showing.loser]) == showing.bid.face
            and not all(showing.counted[showing.loser])
        )

    sitting = first("dice", 4, {}, highest_counts)
    groups = (each for each in walk(SCENES["dice"].draw(sitting)) if isinstance(each, Group))
    dice = [group for group in groups if group.key.startswith("die:") and group.opacity]
    assert len(dice) == sum(sitting.view.counts)
    assert sum(bool(group.children[0].halo) for group in dice) == sitting.view.showing.total


def test_the_odds_are_shown_only_with_hints():
    sitting = first("dice", 4, {}, lambda each: each.moves and each.view.bid)
    bid = sitting.view.bid
    assert percent(odds(sitting.view, bid.count, bid.face)) in words_on("dice", sitting)
    assert not any(
        "%" in text or "Chance" in text for text in words_on("dice", replace(sitting, hints=False))
    )


@pytest.mark.parametrize("count", [17, 27, 38, 57])
def test_the_wordiest_bids_fit(count):
    sitting = first("dice", 10, {"dice": 6}, lambda each: each.moves and each.view.bid, longest=True)
    view = replace(sitting.view, bids=(PlacedBid(9, count, 5),))
    moves = (sitting.moves[0], *all_bids(60)[rank_of(count, 6) :])
    assert faults(SCENES["dice"].draw(replace(sitting, view=view, moves=moves)), SCENE) == []
