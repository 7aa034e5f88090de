from collections import Counter

import pytest

from p2pliar.games import requests
from p2pliar.games.lair.moves import Challenge, Pass
from p2pliar.games.values import End
from tests.p2pliar.games.lair.rig import FOUR, THREE, Table


def claimed(claims, hands=THREE, **chosen):
    """Everyone lays the first card of their hand, takes it back if they may, and then claims or passes."""
    table = Table(hands, **chosen)
    table.lay(" ".join(hand[:2] for hand in hands))
    table.reclaim_own()
    table.before = len(table.referee.served) + len(hands)
    table.declare(claims)
    return table


def test_an_unprovable_claim_that_nobody_sinks_wins():
    table = claimed({0: "unprovable"})
    assert [held.card for held in table.view(None).seats[0].hand] == ["0a", "1a", "4b", "5b"]
    table.move(1, Pass())
    table.move(2, Pass())
    assert table.end == End((0,), "unprovable")


def test_a_hand_with_a_whole_pair_fails_at_once():
    table = claimed({0: "unprovable"}, ("0a 1a 1b 5b", "2a 3a 0b 4b", "4a 5a 2b 3b"))
    assert table.events()[-3:] == [("claim", 0, "unprovable"), ("out", 0, "failed-claim"), ("round", 1)]


def test_a_true_partner_sinks_the_claim_and_goes_back_to_its_hand():
    table = claimed({1: "unprovable"}, FOUR)
    table.move(2, Pass())
    table.move(3, Challenge("7a"))
    assert table.view(None).notebook.note("7a").truth is True
    table.move(0, Challenge("1a"))
    assert table.events()[-3:] == [("challenge", 0, "1a"), ("out", 1, "failed-claim"), ("round", 2)]
    assert table.hand(0) == ["0a", "1a", "6b", "7b"]


def test_the_asking_stops_once_the_claim_is_sunk():
    table = claimed({0: "unprovable"}, ("0a 1a 2b 5b", "2a 3a 0b 4b", "4a 5a 1b 3b"))
    table.move(1, Challenge("2a"))
    assert table.events()[-3:] == [("challenge", 1, "2a"), ("out", 0, "failed-claim"), ("round", 1)]


def test_a_false_card_puts_its_shower_out_even_if_the_claim_then_fails_and_their_own_claim_is_skipped():
    table = claimed({0: "unprovable", 1: "unprovable"}, FOUR)
    table.move(1, Challenge("0b"))
    table.move(2, Pass())
    table.move(3, Challenge("6a"))
    assert table.events("claim", "out") == [
        ("claim", 0, "unprovable"),
        ("out", 1, "false-card"),
        ("out", 0, "failed-claim"),
    ]
    assert table.events("spoils") == []


def test_claims_are_all_heard_and_then_settled_clockwise_from_the_starter():
    table = Table(FOUR, starter=2, edition="original")
    table.quiet_round("4a 6a 0a 2a", {0: "stalemate", 3: "stalemate"})
    assert [event[:2] for event in table.events("declare", "claim")] == [
        *(("declare", seat) for seat in (2, 3, 0, 1)),
        ("claim", 3),
        ("claim", 0),
    ]


def test_a_truth_that_all_know_is_not_revealed_again():
    table = claimed({0: "unprovable"}, FOUR)
    for seat, move in enumerate([Challenge("2a"), Pass(), Challenge("6a")], start=1):
        table.move(seat, move)
    before = len(table.referee.served)
    table.lay("2a 2b")
    assert table.events()[-1] == ("out", 2, "contradiction")
    assert table.requests(before).count("Reveal") == 1


def test_a_claim_lapses_when_its_claimant_leaves():
    table = claimed({0: "unprovable"}, FOUR)
    table.leave_at(requests.Reveal, 0)
    table.move(1, Challenge("0b"))
    assert table.events()[-2:] == [("out", 0, "resigned"), ("round", 1)]
    assert table.view(2).notebook.note("0b").truth is None


TRUTHS_AND_LIES = ("0a 1a 2a 3a", "4b 0b 1b 2b", "5a 4a 5b 3b")


@pytest.mark.parametrize(("seat", "holds"), [(0, True), (1, False), (2, False)])
def test_all_truth_holds_for_a_hand_of_truths_and_shows_only_whether_it_does(seat, holds):
    table = Table(TRUTHS_AND_LIES, starter=2, edition="original", mix="random")
    table.lay("5a 0a 4b")
    table.reclaim("4b 0a")
    before = len(table.referee.served) + 3
    table.declare({seat: "all-truth"})
    assert table.events("verdict") == [("verdict", seat, "all-truth", holds)]
    assert table.requests(before) == ["AllAre"]


def compared(table):
    """The one comparison that settled a claim: its groups in plain, and its count."""
    ((request, count),) = (each for each in table.referee.served if isinstance(each[0], requests.CountEqual))
    groups = [table.referee.values(group) for group in request.groups]
    faces = {note.card for note in table.view(None).notebook.cards}
    assert not faces & {value for group in groups for value in group}
    return groups, count


def all_distinct(groups):
    return all(len(set(group)) == len(group) for group in groups)


@pytest.mark.parametrize("absolution", ["off", "on"])
@pytest.mark.parametrize(
    ("hands", "pairs"),
    [
        (("0a 1a 6b 7b", "2a 3a 8b 9b", "4a 5a 10b 11b"), 0),
        (("0a 1a 6b 7b", "2a 3a 3b 9b", "4a 5a 10b 11b"), 1),
        (THREE, 6),
    ],
)
def test_a_stalemate_counts_whole_pairs_even_within_a_hand_and_shows_not_whose(hands, pairs, absolution):
    table = claimed({0: "stalemate"}, hands, edition="original", spare_pairs=6, absolution=absolution)
    groups, count = compared(table)
    assert table.requests(table.before) == ["CountEqual"]
    assert (count, table.end) == (pairs, None if pairs else End((0,), "stalemate"))
    assert all(len(group) == 12 for group in groups)
    assert len(groups) == 1 or all_distinct(groups)
    assert max(Counter(value for group in groups for value in group).values()) <= 2


def test_a_stalemate_is_judged_among_the_seats_left_after_a_departure():
    table = Table(("0a 1a 6b 7b", "2a 3a 8b 9b", "4a 5a 1b 3b"), edition="original", spare_pairs=6)
    table.leave_at(requests.CountEqual, 2)
    table.quiet_round("0a 2a 4a", {1: "stalemate"})
    assert table.end == End((1,), "stalemate")


@pytest.mark.parametrize(
    ("hands", "matches"),
    [
        (("0b 1b 2b 3b", "4a 0a 1a 4b", "5a 2a 3a 5b"), 4),
        (("0b 1b 2b 3a", "4a 0a 1a 4b", "5a 2a 3b 5b"), 3),
        (("0b 1b 2b 2a", "4a 0a 1a 4b", "5a 3a 3b 5b"), 2),
        (("0b 1b 2b 6b", "4a 0a 1a 4b", "5a 2a 3a 5b"), 3),
    ],
)
def test_absolution_needs_lies_whose_partners_others_hold_and_shows_only_how_many(hands, matches):
    table = claimed({0: "absolution"}, hands, absolution="on", mix="random", spare_pairs=1)
    groups, count = compared(table)
    assert table.requests(table.before) == ["CountEqual"]
    assert (count, table.end) == (matches, End((0,), "absolution") if matches == 4 else None)
    assert list(map(len, groups)) == [4, 8] and all_distinct(groups)


@pytest.mark.parametrize("absolution", ["off", "on"])
@pytest.mark.parametrize(
    ("hands", "matches"),
    [
        (("0a 1a", "2a 4a", "3a 5a"), 0),
        (("0a 2a", "3a 1a", "4a 5a"), 1),
        (("2a 3a", "4a 0a", "5a 1a"), 2),
    ],
)
def test_identity_shows_the_character_and_only_how_many_of_its_truths_others_hold(hands, matches, absolution):
    table = claimed({0: "identity"}, hands, characters="secret", absolution=absolution)
    groups, count = compared(table)
    assert table.requests(table.before) == ["Reveal", "CountEqual"]
    assert (count, table.end) == (matches, None if matches else End((0,), "identity"))
    assert list(map(len, groups)) == [2, 8] and all_distinct(groups)
    assert [seat.character for seat in table.view(None).seats] == [0, None, None]
    assert all(note.truth is None or note.card[0] in "01" for note in table.view(None).notebook.cards)
