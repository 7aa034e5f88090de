"""Guards of the log that take a colluding majority, or an odd moment, to reach. The test holds every key."""

from dataclasses import replace

import pytest

from crypto import group
from p2pliar.audit import Verdict
from p2pliar.log import chain
from p2pliar.log.local_table import LocalTable, local_charter, local_key, local_seed
from p2pliar.log.match import MAX_EVIDENCE, Match
from p2pliar.protocol.charter import Terms
from p2pliar.protocol.entries import (
    Accept,
    Head,
    Kind,
    Leaver,
    Message,
    Notice,
    Outcome,
    Promise,
    Proposal,
    Wish,
    entry_id,
    read_entry,
    sign,
)
from p2pliar.protocol.wire import encode
from p2pliar.referee.joint.steps import Task
from tests.cheats.spare_keys import BadEscrowPiece
from tests.cheats.table import SHORT, CheatedTable, audit
from tests.crypto.stand_in import stand_in_group

RESIGNED = (Leaver(2, "resigned"),)


@pytest.fixture(autouse=True)
def fast_group():
    with stand_in_group():
        yield


def table_at(task, game="dice", peers=3, **terms):
    """Stops when peer 0 first reaches this kind of step; with None, plays to the end."""
    table = LocalTable(local_charter(game, range(peers), SHORT[game], Terms(**terms)))
    table.play(until=lambda: task is not None and table.players[0].chain.tip.step.task is task)
    return table


def tell(match, sender, kind, body, place=None):
    """Has `match` receive an entry signed at its tip, or at `place`."""
    place = place or match.chain.tip.place
    body = body if isinstance(body, bytes) else encode(body)
    at = place.match, place.epoch, place.step, place.previous
    entry = sign(local_key(sender), Message(match.charter.version, kind.value, *at, sender, body)).entry
    match.receive(entry)
    return entry


def vote(match, sender, body):
    opening = match.chain.position(match.council.opening.previous).place
    return entry_id(tell(match, sender, Kind(type(body).__name__.lower()), body, opening))


def decide(match, outcome, ballot=1):
    """Peers 1 and 2, a majority of three, take the outcome through a whole ballot."""
    cited = tuple(vote(match, peer, Promise(ballot, outcome.head, None)) for peer in (1, 2))
    proposal = vote(match, 1, Proposal(ballot, outcome, cited))
    for peer in (1, 2):
        vote(match, peer, Accept(proposal))
    assert outcome in match.council.chosen or match.status.epoch > 0
    return proposal


def rules(match):
    return {finding.peer: finding.rule for finding in match.status.findings}


def resign_peer_2(match):
    tell(match, 2, Kind.NOTICE, Notice(True, None))


def test_a_majority_with_grounds_ends_the_epoch():
    match = table_at(Task.CHOOSE).players[0]
    resign_peer_2(match)
    decide(match, Outcome(match.chain.tip.head, RESIGNED))
    assert (match.status.departed, rules(match)) == (RESIGNED, {})


@pytest.mark.parametrize("leavers", [(), (Leaver(0, "cheated"),), (Leaver(0, "dropped"),), RESIGNED])
def test_a_majority_without_grounds_can_neither_remove_a_peer_nor_void_a_coin(leavers):
    match = table_at(Task.OPEN_COIN).players[0]
    decide(match, Outcome(match.chain.tip.head, leavers))
    assert match.status.epoch == 0


@pytest.mark.parametrize("where", ["unknown", "misnumbered", "before the charter is signed"])
def test_a_majority_cannot_decide_on_a_head_that_is_none(where):
    match = table_at(Task.CHOOSE).players[0]
    tip = match.chain.tip.head
    heads = {"unknown": Head(tip.step, bytes(32)), "misnumbered": Head(tip.step + 1, tip.previous)}
    resign_peer_2(match)
    decide(match, Outcome(heads.get(where, Head(0, match.charter.match_id)), RESIGNED))
    assert match.status.epoch == 0


def test_no_decision_can_name_the_place_after_the_end():
    match = table_at(None, "poker", 2).players[0]
    assert match.end is not None and match.holds(match.chain.tip.head) is None


def test_a_leader_builds_on_no_promise_whose_head_it_lacks():
    leader = table_at(Task.CHOOSE).players[0]
    resign_peer_2(leader)
    vote(leader, 1, Promise(0, Head(99, bytes(32)), None))
    assert [leader.speak(), leader.speak(), leader.council.proposals] == [True, False, {}]
    vote(leader, 2, Promise(0, leader.chain.tip.head, None))
    assert leader.speak() and leader.council.proposed(0)


def test_a_leader_builds_on_no_promise_of_a_named_cheat():
    leader = table_at(Task.CHOOSE).players[0]
    tell(leader, 1, Kind.NOTICE, b"")
    vote(leader, 1, Promise(0, leader.chain.tip.head, None))
    assert [leader.speak(), leader.speak(), leader.council.proposals] == [True, False, {}]


def test_nobody_accepts_the_proposal_of_a_named_cheat():
    """It could leave the cheat itself out of the leavers."""
    player = table_at(Task.CHOOSE).players[0]
    head = player.chain.tip.head
    resign_peer_2(player)
    cited = tuple(vote(player, peer, Promise(1, head, None)) for peer in (1, 2))
    vote(player, 1, Proposal(1, Outcome(head, RESIGNED), cited))
    tell(player, 1, Kind.NOTICE, b"")
    assert player.speak() and player.council.accepted(0) is None


def test_a_leader_does_not_repeat_an_accepted_outcome_that_has_no_grounds():
    leader = table_at(Task.CHOOSE).players[0]
    head = leader.chain.tip.head
    groundless = decide(leader, Outcome(head, (Leaver(0, "cheated"),)))
    resign_peer_2(leader)
    for peer in (1, 2):
        vote(leader, peer, Promise(3, head, groundless))
    assert [leader.speak(), leader.speak()] == [True, False]
    assert leader.council.promised(0) == 3 and not leader.council.proposed(3)


def test_a_leader_who_is_leaving_is_skipped_only_in_the_first_round_of_ballots():
    """Otherwise every ballot would go to peer 0, the only one that stays, and it is away."""
    table = table_at(Task.CHOOSE)
    del table.players[0]
    for player in table.players:
        player.resign()
        player.speak()
    for _ in range(4):
        table.play()
        for player in table.players:
            player.ballot_timed_out()
    assert table.players[0].status.roster == (0,)


def test_a_drop_that_was_accepted_before_its_only_promiser_was_named_is_decided_in_the_end():
    """Peer 0 has accepted it, so no ballot can decide anything else."""
    table = table_at(Task.OPEN_COIN)
    first, cheat, victim = table.players
    old = first.chain.tip
    first.wish_drop(victim.peer)
    table.play(until=lambda: first.status.choosing)
    table.players.remove(cheat)
    tell(first, cheat.peer, Kind.WISH, Wish(victim.peer, "dropped"), old.place)
    cited = vote(first, cheat.peer, Promise(0, old.head, None))
    assert first.speak()
    outcome = Outcome(first.chain.tip.head, (Leaver(victim.peer, "dropped"),))
    vote(first, 0, Accept(vote(first, 0, Proposal(0, outcome, (cited, entry_id(first.entries[-1]))))))
    tell(first, cheat.peer, Kind.STEP, b"", old.place)
    for _ in range(4):
        table.play()
        for player in table.players:
            player.ballot_timed_out()
    assert first.councils[0].decided == outcome and set(rules(first)) == {cheat.peer}


def test_a_vote_waits_for_the_vote_that_it_cites_and_blames_nobody():
    table = table_at(Task.CHOOSE)
    late = Match(table.charter)
    for entry in table.players[0].entries:
        late.receive(entry)
    table.players[2].resign()
    table.play(until=lambda: table.players[0].status.epoch > 0)
    for entry in table.players[0].entries[::-1]:
        late.receive(entry)
        late.receive(entry)
    assert (late.status.departed, rules(late)) == (RESIGNED, {})
    assert sorted(late.entries) == sorted(table.players[0].entries)


def test_an_entry_that_comes_up_twice_is_no_second_version():
    match = table_at(Task.CHOOSE).players[0]
    match._take(read_entry(match.charter, match.entries[1]))
    assert rules(match) == {}


def test_a_vote_must_name_the_start_of_its_epoch():
    match = table_at(Task.CHOOSE).players[0]
    tell(match, 1, Kind.PROMISE, Promise(0, match.chain.tip.head, None))
    assert "start of its epoch" in rules(match)[1]


def test_nobody_can_leave_a_match_that_has_not_begun():
    match = table_at(Task.AGREE).players[0]
    tell(match, 1, Kind.NOTICE, Notice(False, None))
    assert "had not begun" in rules(match)[1]


def test_a_peer_that_has_left_has_no_wish():
    match = table_at(Task.CHOOSE).players[0]
    resign_peer_2(match)
    decide(match, Outcome(match.chain.tip.head, RESIGNED))
    tell(match, 2, Kind.WISH, Wish(0, "dropped"))
    assert "not on the roster" in rules(match)[2]


def test_a_step_after_the_end_is_named_and_changes_no_result():
    match = table_at(None).players[0]
    end = match.end
    tell(match, 1, Kind.STEP, b"")
    assert "not the sender's turn" in rules(match)[1] and match.end == end


def test_of_two_peers_the_one_who_stays_cannot_rewind_unnamed():
    table = table_at(Task.SHUFFLE, "poker", 2)
    match, early = table.players[0], table.players[0].chain.tip.head
    table.play(until=lambda: match.status.choosing)
    vote(match, 1, Proposal(0, Outcome(early, (Leaver(0, "resigned"),)), ()))
    assert rules(match) == {1: "voted to take back steps that it had signed"}


def test_a_peer_that_both_confirms_and_complains_is_named_in_either_order():
    table = CheatedTable(BadEscrowPiece, "lair").run()
    for order in (1, -1):
        match, entries = Match(table.charter), iter(table.players[0].entries)
        while match.chain.tip.step.task is not Task.CONFIRM:
            match.receive(next(entries))
        complaint = next(read_entry(table.charter, each) for each in entries if table.players[0].is_own(each))
        for body in (b"", complaint.message.body)[::order]:
            tell(match, 0, Kind.STEP, body)
        assert rules(match) == {1: BadEscrowPiece.rule, 0: "signed two different messages for one step"}


def test_a_share_from_the_other_side_of_a_fork_is_ignored():
    match = table_at(Task.SHUFFLE, "lair").players[0]
    match.chain.decide(Outcome(match.chain.tip.head, (Leaver(2, "resigned", group.write_scalar(7)),)))
    assert match.chain.main.referee.keyring.published == {}


def test_the_branches_of_a_fork_are_capped(monkeypatch):
    monkeypatch.setattr(chain, "MAX_BRANCHES", 3)
    match = table_at(Task.CHOOSE).players[0]
    tip = match.chain.tip
    for index in range(6):
        tell(match, tip.step.speakers[0], Kind.STEP, index.to_bytes(4, "little"), tip.place)
    after = [previous for previous, link in match.chain._links.items() if link.origin == tip.place.previous]
    assert [match.chain.position(previous) is not None for previous in after] == [True] * 3 + [False] * 3


def test_notices_are_capped_like_other_evidence():
    match = table_at(Task.CHOOSE).players[0]
    held = len(match.entries)
    for junk in range(2 * MAX_EVIDENCE):
        tell(match, 1, Kind.NOTICE, bytes([junk]))
    assert len(match.entries) == held + MAX_EVIDENCE


def test_a_seed_that_names_an_earlier_place_does_not_countersign_the_end():
    table = table_at(Task.CHOOSE)
    match, early = table.players[0], table.players[0].chain.tip.place
    table.play(until=lambda: match.end is not None)
    match.countersigners.clear()
    assert tell(match, 1, Kind.SEED, local_seed(1), early) not in match.entries and not match.countersigners


def test_a_seed_is_kept_once_and_never_at_a_sealed_table():
    sealed = table_at(None, sealed=True).players[0]
    tell(sealed, 1, Kind.SEED, local_seed(1))
    assert sealed.end is not None and sealed.seeds == {}
    match = table_at(None).players[0]
    held, place = len(match.entries), match.chain.tip.place
    tell(match, 1, Kind.SEED, local_seed(1), replace(place, step=0))
    assert 1 in match.seeds and len(match.entries) == held


@pytest.mark.parametrize(
    ("strict", "peers", "why"), [(True, 3, "keeps no spare"), (False, 4, "too many peers")]
)
def test_a_share_that_cannot_be_rebuilt_abandons_the_match(strict, peers, why, tmp_path):
    """Of four, one is dropped, and a second goes before it has shown its piece."""
    table = table_at(Task.CHOOSE, "lair", peers, strict=strict)
    for _ in range(peers - 2):
        gone = table.players.pop().peer
        table.play()
        for player in table.players:
            player.wish_drop(gone)
        table.play(until=lambda gone=gone: all(gone not in each.status.roster for each in table.players))
    table.play()
    report = audit(tmp_path, table.players)
    assert report.verdict is Verdict.INCOMPLETE and why in report.why and report.winners == ()


def test_copies_with_different_results_are_not_valid(tmp_path):
    """A peer resigns after its last word, and the other both finishes the match and takes the resignation."""
    whole = table_at(None, "poker", 2, sealed=True).players[0]
    *before, last = whole.entries
    stays = read_entry(whole.charter, last).message.sender
    other = LocalTable(whole.charter).players[stays]
    for entry in before:
        other.receive(entry)
    tell(other, 1 - stays, Kind.NOTICE, Notice(True, None))
    assert other.speak() and other.end != whole.end
    report = audit(tmp_path, [whole, other])
    assert (report.verdict, report.winners) == (Verdict.INCOMPLETE, ())
    assert report.why == "the copies end in different results"
