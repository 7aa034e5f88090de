"""Losers who rewrite a match, or eject its winner. Each attack is tried under both versions."""

from random import Random

import pytest

from p2pliar.audit import Verdict
from p2pliar.log.local_table import LocalTable, local_charter
from p2pliar.protocol.entries import Kind, Promise, Wish
from tests.cheats.table import audit
from tests.cheats.test_guards import fast_group, tell, vote  # noqa: F401
from tests.p2pliar.audit.forgery import forged

both_versions = pytest.mark.parametrize("version", [1, 2])


def dice(peers, roster, **kind):
    """A table at which a choice is due, with so many still in."""
    table = LocalTable(local_charter("dice", range(peers), {"dice": 1}, **kind))
    watched = table.players[0]
    table.play(until=lambda: len(watched.council.roster) == roster and watched.status.choosing)
    return table


def eject(table, voters):
    """They wish out the player whose move it is, before it can move. Everyone then plays on."""
    [victim] = table.players[0].status.awaited
    for peer in voters:
        table.players[peer].wish_drop(victim)
        table.turn(table.players[peer])
    table.play()
    return victim


def others_in(table):
    status = table.players[0].status
    return [peer for peer in status.roster if peer not in status.awaited]


@pytest.mark.parametrize("kind", [{"version": 1}, {"version": 2}, {"version": 2, "full_quorum": True}])
def test_two_of_six_who_play_the_end_again_change_no_winner(kind, tmp_path):
    table = dice(6, 3, **kind)
    true = table.players[0]
    start, roster = list(true.entries), true.status.roster
    table.play()
    losers = [peer for peer in roster if peer not in true.end.winners]
    forgery = forged(table.charter, start, losers, 0, Random(0))
    alone = audit(tmp_path, [forgery])
    assert alone.verdict is (Verdict.INCOMPLETE if table.charter.full_quorum else Verdict.VALID)
    assert not alone.corroborated and alone.winners != true.end.winners
    for copies in ([true, forgery], [forgery, true]):
        report = audit(tmp_path, copies)
        assert (report.winners, report.corroborated) == (true.end.winners, True)
        assert set(report.cheaters) <= set(losers)


@both_versions
def test_a_majority_that_plays_the_end_again_is_named_and_changes_no_winner(version, tmp_path):
    table = dice(3, 3, version=version)
    true = table.players[0]
    start = list(true.entries)
    table.play()
    losers = [peer for peer in range(3) if peer not in true.end.winners]
    forgery = forged(table.charter, start, losers, 0, Random(0))
    assert audit(tmp_path, [forgery]).corroborated
    report = audit(tmp_path, [forgery, true])
    assert (report.verdict, report.winners) == (Verdict.CHEATING, true.end.winners)


@both_versions
def test_two_of_six_cannot_blank_the_winner_with_an_ending_that_nobody_wins(version, tmp_path):
    table, again = dice(6, 3, version=version), dice(6, 3, version=version)
    true, roster = table.players[0], table.players[0].status.roster
    table.play()
    [winner] = true.end.winners
    again.players = [again.players[peer] for peer in roster if peer != winner]
    forger = again.players[0]
    for _ in range(5):
        again.play(until=lambda: winner not in forger.status.roster)
        for player in again.players:
            player.ballot_timed_out()
            player.wish_drop(winner)
    for player in again.players:
        player.resign()
        player.speak()
    again.play()
    assert (forger.end.winners, forger.status.departed[3].peer) == ((), winner)
    assert audit(tmp_path, [forger, true]).winners == (winner,)


@both_versions
def test_an_ejection_by_two_of_six_is_not_corroborated_by_everyones_seeds(version, tmp_path):
    table = dice(6, 3, version=version)
    victim = eject(table, others_in(table))
    report = audit(tmp_path, table.players)
    assert len(table.players[0].seeds) == 6 and victim not in report.winners
    assert (report.verdict, report.corroborated) == (Verdict.VALID, False)


@both_versions
def test_wishes_added_at_a_place_that_play_left_behind_are_not_the_drops_voters(version, tmp_path):
    table = dice(5, 5, version=version)
    match, voters = table.players[0], others_in(table)
    victim = eject(table, voters[:3])
    earlier = match.chain.position(match.chain._links[match.councils[0].decided.head.previous].origin)
    for peer in voters:
        tell(match, peer, Kind.WISH, Wish(victim, "dropped"), earlier.place)
    assert len(match.grounds.quorums_against(match.councils[0], victim)) == 2
    assert audit(tmp_path, [match]).drop_outs[0].voters == tuple(voters[:3])


@both_versions
def test_a_slow_voter_still_drops_a_peer_that_has_just_moved(version, tmp_path):
    """Until it signs a later step, a voter that is late on purpose cannot be told from one that is slow."""
    table = dice(3, 3, version=version)
    [victim], voters = table.players[0].status.awaited, others_in(table)
    tired, slow = (table.players[peer] for peer in voters)
    old = tired.chain.tip
    tired.wish_drop(victim)
    table.turn(table.players[victim])
    tell(slow, slow.peer, Kind.WISH, Wish(victim, "dropped"), old.place)
    vote(slow, slow.peer, Promise(0, old.head, None))
    table.turn(tired)
    table.turn(slow)
    table.players.remove(slow)
    for _ in range(3):
        table.play()
        for player in table.players:
            player.ballot_timed_out()
    assert tired.councils[0].decided.head.step > old.place.step
    [drop] = audit(tmp_path, [tired]).drop_outs
    assert (drop.peer, drop.voters, tired.status.findings) == (victim, tuple(voters), ())


class Claimants(LocalTable):
    """They claim `unprovable` at once, and never challenge."""

    def turn(self, player):
        for prompt in player.prompts():
            claims = [getattr(move, "claim", None) for move in prompt.moves]
            player.choose(prompt.seat, claims.index("unprovable") if "unprovable" in claims else 0)
        return super().turn(player)


def unchallenged_claim():
    """A Lair table of three and a witness at its closing step, which one player's pass has led to."""
    for seed in range(20):
        table = Claimants(local_charter("lair", range(3), {}, seed=seed, version=2, witnesses=1), seed)
        witness = table.players[-1]
        table.play(until=lambda witness=witness: witness.voting)
        if witness.chain.tip.closing:
            return table
    raise AssertionError("no claim won")


def test_a_closing_vote_by_two_of_four_is_corroborated_only_by_one_more_signature(tmp_path):
    table = unchallenged_claim()
    everyone, witness = table.players, table.players[-1]
    [last] = witness.chain.speakers_before(witness.chain.tip.head)
    table.players = [everyone[0], everyone[last or 1]]
    table.play()
    report = audit(tmp_path, table.players)
    assert (report.verdict, report.corroborated) == (Verdict.VALID, False)
    for entry in everyone[0].entries:
        witness.receive(entry)
    assert witness.speak() and audit(tmp_path, [witness]).corroborated


@both_versions
def test_a_voter_cannot_spoil_a_result_by_incriminating_itself(version, tmp_path):
    table = dice(3, 3, version=version)
    match, voters = table.players[0], others_in(table)
    eject(table, voters)
    [loser] = set(voters) - set(match.end.winners)
    tell(match, loser, Kind.STEP, b"")
    report = audit(tmp_path, [match])
    assert (report.cheaters, report.winners, report.corroborated) == ((loser,), match.end.winners, True)


def test_a_finalist_and_its_witness_can_eject_the_other_finalist(tmp_path):
    """This is why a witness must be neutral. The record shows who voted."""
    table = dice(2, 2, version=2, witnesses=1)
    [finalist] = others_in(table)
    eject(table, [finalist, 2])
    report = audit(tmp_path, table.players)
    assert (report.winners, report.corroborated) == ((finalist,), True)
    assert report.drop_outs[0].voters == (finalist, 2)
