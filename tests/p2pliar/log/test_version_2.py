"""Honest peers under version 2: who still votes, and what happens when some of them vanish."""

import pytest

from p2pliar.audit import Verdict
from p2pliar.games.lair.cards import partner_of
from p2pliar.log.local_table import LocalTable, local_charter
from p2pliar.protocol.charter import Terms
from p2pliar.protocol.entries import Kind, read_entry
from p2pliar.referee.joint.steps import Task
from tests.cheats.table import SHORT, audit

pytestmark = pytest.mark.usefixtures("fast_group")


def table_of(game, owners, seed=0, options=None, sealed=False, **more):
    charter = local_charter(
        game, owners, options or SHORT[game], Terms(sealed=sealed), seed, version=2, **more
    )
    return LocalTable(charter, seed)


def play_to_roster(game, owners, size, **more):
    """A table at which a choice is due, and so many peers are still in."""
    for seed in range(20):
        table = table_of(game, owners, seed, **more)
        watched = table.players[0]
        table.play(lambda match=watched: len(match.council.roster) == size and match.status.choosing)
        if watched.end is None:
            return table
    raise AssertionError("no match came to such a roster")


def play_to_last_contradiction():
    """A Lair table at which the card that decides between the last two is about to be turned over."""
    for seed in range(20):
        table = table_of("lair", range(3), seed, {"sudden-death": 1}, witnesses=1)
        watched = table.players[-1]

        def is_due(match=watched):
            cards = {laid.card for laid in match.chain.main.referee.game.table}
            return len(match.council.roster) == 2 and any(partner_of(card) in cards for card in cards)

        table.play(is_due)
        if watched.status.doing == Task.REVEAL and len(watched.status.awaited) == 2:
            return table
    raise AssertionError("no match came to such a card")


def vanish(table, *peers):
    table.players = [player for player in table.players if player.peer not in peers]


def lose_patience(table):
    """Everyone who is there votes out whoever is awaited, until that changes nothing."""
    for _ in range(12):
        table.play()
        for player in table.players:
            player.ballot_timed_out()
            for peer in player.status.awaited:
                player.wish_drop(peer)


def kinds_sent(player):
    return {read_entry(player.charter, each).message.kind for each in player.entries if player.is_own(each)}


@pytest.mark.parametrize(("game", "seats"), [("dice", 4), ("lair", 3), ("poker", 2)])
def test_a_match_with_a_witness_ends_valid_and_corroborated(game, seats, tmp_path):
    table = table_of(game, range(seats), witnesses=1)
    table.play()
    report, witness = audit(tmp_path, table.players), table.players[-1]
    assert (report.verdict, report.corroborated, report.protocol) == (Verdict.VALID, True, 2)
    assert witness.end.winners == report.winners and witness.status.countersignatures_missing == ()
    assert witness.peer not in witness.chain.main.referee.keyring.holders
    assert {Kind.STEP, Kind.SEED} <= kinds_sent(witness) and Kind.NOTICE not in kinds_sent(witness)
    assert witness.opened()[-1].event == witness.end


@pytest.mark.parametrize(
    ("game", "seats", "witnesses", "options"),
    [("dice", 4, 0, None), ("lair", 4, 0, {"sudden-death": 0}), ("poker", 2, 1, None)],
)
@pytest.mark.parametrize("who", [0, 1])
def test_a_finalist_who_pulls_the_plug_loses(game, seats, witnesses, options, who, tmp_path):
    table = play_to_roster(game, range(seats), 2, witnesses=witnesses, options=options)
    roster = table.players[0].status.roster
    vanish(table, roster[who])
    lose_patience(table)
    report = audit(tmp_path, table.players)
    assert (report.verdict, report.winners, report.corroborated) == (Verdict.VALID, (roster[1 - who],), True)


def test_the_finalists_finish_when_all_who_are_out_go_home(tmp_path):
    table = play_to_roster("dice", range(5), 2)
    vanish(table, *set(range(5)) - set(table.players[0].status.roster))
    table.play()
    report = audit(tmp_path, table.players)
    assert (report.verdict, report.corroborated, len(report.winners)) == (Verdict.VALID, True, 1)


def test_a_finalist_alone_can_drop_nobody():
    table = play_to_roster("poker", range(2), 2, witnesses=1)
    status = table.players[0].status
    assert status.can_drop({0, 2}, 1) and not status.can_drop({0}, 1) and not status.can_drop({0, 1}, 2)
    assert status.can_decide({0, 1}) and status.can_decide({1, 2}) and not status.can_decide({0})
    vanish(table, 1, 2)
    lose_patience(table)
    assert table.players[0].end is None


@pytest.mark.parametrize("resigners", [[0], [1], [0, 1]])
def test_a_resignation_of_a_finalist_needs_no_third_member(resigners, tmp_path):
    table = play_to_roster("poker", range(2), 2, witnesses=1)
    vanish(table, 2)
    for peer in resigners:
        table.players[peer].resign()
        table.players[peer].speak()
    table.play()
    report = audit(tmp_path, table.players)
    assert [(each.peer, each.why) for each in report.drop_outs] == [(peer, "resigned") for peer in resigners]
    assert table.players[0].end is not None and table.players[0].end == table.players[1].end
    assert not report.findings


def test_a_finalist_that_has_voted_gives_no_notice_in_that_epoch():
    table = play_to_roster("poker", range(2), 2, witnesses=1)
    finalist, other, witness = table.players
    table.players = [finalist, witness]
    table.play()
    for player in table.players:
        player.wish_drop(other.peer)
    table.play(lambda: Kind.PROMISE in kinds_sent(finalist))
    finalist.resign()
    table.play()
    assert Kind.NOTICE not in kinds_sent(finalist) and witness.end.winners == (0,)


def test_a_leaver_cites_its_notice():
    table = play_to_roster("dice", range(3), 3)
    table.players[1].resign()
    table.play()
    match = table.players[0]
    signed = (read_entry(table.charter, entry) for entry in match.entries)
    notice = next(each for each in signed if each.message.kind == Kind.NOTICE)
    assert (match.status.departed[0].why, match.status.departed[0].notice) == ("resigned", notice.id)


@pytest.mark.parametrize("waits", [True, False])
def test_a_drop_waits_for_the_wishes_that_corroborate_it(waits, tmp_path):
    table = play_to_roster("dice", range(5), 3)
    *players, gone = table.players[0].status.roster
    vanish(table, gone)
    table.play()
    for player in table.players:
        player.wait_for_wishes(range(5) if waits else ())
        if player.peer in players:
            player.wish_drop(gone)
    table.play()
    assert table.players[0].status.wishes_wanted == (tuple({*range(5)} - {*players, gone}) if waits else ())
    for player in table.players:
        player.wish_drop(gone)
    table.play()
    report = audit(tmp_path, table.players)
    assert (report.verdict, report.corroborated) == (Verdict.VALID, waits)


def test_those_who_go_home_block_a_drop_at_a_full_quorum_table():
    table = play_to_roster("dice", range(5), 3, full_quorum=True)
    roster = table.players[0].status.roster
    vanish(table, roster[0], *set(range(5)) - set(roster))
    lose_patience(table)
    status = table.players[0].status
    assert (status.roster, status.voting) == (roster, False) and not status.can_drop(roster, roster[0])


def test_an_empty_seed_is_the_countersignature_at_a_sealed_table():
    table = table_of("poker", range(2), witnesses=1, sealed=True)
    table.play()
    assert (table.players[0].countersigners, table.players[0].seeds) == ({0, 1, 2}, {})


def test_half_of_a_lair_roster_can_drop_the_rest_but_cannot_rebuild_their_shares(tmp_path):
    table = play_to_roster("lair", range(4), 4, witnesses=1)
    vanish(table, 2, 3)
    lose_patience(table)
    report = audit(tmp_path, table.players)
    assert (report.verdict, report.winners, report.findings) == (Verdict.INCOMPLETE, (), ())
    assert "too many peers left" in report.why


@pytest.mark.parametrize("who", [0, 1])
def test_a_lair_finalist_cannot_escape_by_keeping_the_deciding_card_closed(who, tmp_path):
    """The other finalist holds one piece of its share, and two would be needed."""
    table = play_to_last_contradiction()
    roster = table.players[0].status.roster
    vanish(table, roster[who])
    lose_patience(table)
    report = audit(tmp_path, table.players)
    assert (report.verdict, report.winners, report.corroborated) == (Verdict.VALID, (roster[1 - who],), True)
    assert [each.peer for each in report.drop_outs] == [roster[who]]


def test_a_lair_finalist_with_two_seats_cannot_play_on_without_the_other_share(tmp_path):
    table = play_to_roster("lair", [0, 0, 1], 2, witnesses=1)
    vanish(table, 1)
    lose_patience(table)
    report = audit(tmp_path, table.players)
    assert (report.verdict, report.winners) == (Verdict.INCOMPLETE, ()) and "keeps no spare" in report.why


def test_a_finalist_cut_off_at_the_last_step_has_no_result_of_its_own():
    table = table_of("poker", range(2), witnesses=1)
    table.play(lambda: any(each.chain.tip.closing for each in table.players))
    alone = table.players[0]
    vanish(table, 1, 2)
    lose_patience(table)
    assert (alone.chain.tip.step.task, alone.end) == (Task.CLOSE, None)
