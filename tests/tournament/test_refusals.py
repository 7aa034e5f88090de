"""Charters, slips, rolls and results that are wrong in themselves."""

from dataclasses import replace

import pytest

from crypto.errors import Invalid
from p2pliar.log.local_table import local_charter
from p2pliar.protocol.charter import MAX_NAME, Terms
from p2pliar.protocol.wire import Malformed, encode
from p2pliar.tournament.charter import MOST_BOTS, MOST_ENTRANTS, MOST_ROUNDS, read_charter
from p2pliar.tournament.results import TableResult
from p2pliar.tournament.slips import (
    Application,
    EntrantRoll,
    SlipKind,
    commitments_of,
    read_application,
    read_slip,
)
from p2pliar.tournament.union import first_sheet
from tests.tournament.drawing import charter_of
from tests.tournament.paper_vote import PaperVote

RESULT = TableResult(bytes(32), (1, 2))


@pytest.fixture(scope="module")
def paper():
    return PaperVote()


@pytest.mark.parametrize(
    "changes",
    [
        {"nonce": b""},
        {"organiser": b""},
        {"entrants": 3},
        {"entrants": MOST_ENTRANTS + 1},
        {"rounds": 0},
        {"rounds": MOST_ROUNDS + 1},
        {"seats": MOST_ENTRANTS + 1},
        {"terms": Terms(turn_clock=0)},
        {"clauses": ()},
        {"bots": ("casual",) * (MOST_BOTS + 1)},
        {"bots": ("psychic",)},
    ],
)
def test_a_tournament_that_cannot_be_played_is_refused(changes):
    assert read_charter(encode(charter_of())) == charter_of()
    with pytest.raises(Malformed, match="makes no sense"):
        read_charter(encode(replace(charter_of(), **changes)))


def test_a_slip_in_another_entrants_name_is_refused(paper):
    slip = paper.say("Eve", SlipKind.DEPARTURE, None, to=())
    with pytest.raises(Invalid, match="signature"):
        read_slip(paper.charter.id, slip.replace(paper.keys["Eve"].public, paper.keys["Bob"].public))


def test_what_is_larger_than_any_slip_is_refused_unread(paper):
    with pytest.raises(Invalid, match="too large"):
        read_slip(paper.charter.id, bytes(50_000))


@pytest.mark.parametrize(
    ("kind", "changes", "reason"),
    [
        (SlipKind.HALT, {}, "no application"),
        (SlipKind.APPLICATION, {"commitments": (bytes(32),)}, "commitment for each round"),
        (SlipKind.APPLICATION, {"commitments": (b"", b"")}, "commitment for each round"),
        (SlipKind.APPLICATION, {"name": "x" * (MAX_NAME + 1)}, "too long"),
    ],
)
def test_a_wrong_application_is_refused(paper, kind, changes, reason):
    sound = Application("Fay", False, commitments_of(paper.charter, paper.keys["Fay"].public, b"secret"))
    with pytest.raises(Invalid, match=reason):
        read_application(paper.charter, paper.say("Fay", kind, replace(sound, **changes), to=()))


@pytest.mark.parametrize(
    ("names", "successor", "reason"),
    [
        ("Ann Bob Cat", 1, "too few"),
        ("Ann Bob Cat Bob", 1, "twice"),
        ("Bob Ann Cat Dan", 1, "start with the organiser"),
        ("Ann Bob Cat Dan", 0, "no successor"),
        ("Ann Bob Cat Dan", 4, "no successor"),
    ],
)
def test_a_wrong_roll_is_refused(paper, names, successor, reason):
    with pytest.raises(Invalid, match=reason):
        first_sheet(paper.charter, EntrantRoll(tuple(map(paper.application, names.split())), successor))


@pytest.mark.parametrize(
    "changes",
    [{"match": b""}, {"progress": (1,)}, {"places": (1,) * 11}, {"cheaters": (2,)}, {"cheaters": (1, 0)}],
)
def test_a_result_of_the_wrong_shape_is_not_well_formed(changes):
    assert RESULT.well_formed and not replace(RESULT, **changes).well_formed


def test_a_witness_is_missed_only_where_every_player_has_signed_and_nobody_has_lost():
    witnessed, alone = (local_charter("dice", range(2), version=2, witnesses=count) for count in (1, 0))
    waiting = TableResult(bytes(32), (1, 1), progress=(0, 0, 2))
    assert waiting.lacks_only_witness(witnessed)
    assert not waiting.lacks_only_witness(alone)
    assert not replace(waiting, progress=(0, 0, 1)).lacks_only_witness(witnessed)
    assert not replace(waiting, places=(1, 2)).lacks_only_witness(witnessed)
