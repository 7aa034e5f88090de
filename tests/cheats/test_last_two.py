"""Guards of a roster of two under version 2. Peers 0 and 1 play, and the test holds every key."""

from p2pliar.log.local_table import LocalTable, local_charter, local_seed
from p2pliar.log.match import MAX_EVIDENCE, Match
from p2pliar.protocol.charter import Terms
from p2pliar.protocol.entries import (
    Accept,
    Decision,
    Kind,
    Leaver,
    Notice,
    Outcome,
    Promise,
    Proposal,
    Wish,
    entry_id,
    read_entry,
)
from tests.cheats.table import audit
from tests.cheats.test_guards import fast_group, rules, tell, vote  # noqa: F401

WITNESS = 2


def poker(until, sealed=False):
    table = LocalTable(
        local_charter("poker", [0, 1], {"rounds": 1}, Terms(sealed=sealed), version=2, witnesses=1)
    )
    table.play(until=lambda: until(table.players[WITNESS]))
    return table


def at_a_choice():
    return poker(lambda match: match.status.choosing).players[WITNESS]


def accepted_drop(match):
    """Peer 0 has accepted a drop of peer 1, and the witness's accept has not come."""
    outcome = Outcome(match.chain.tip.head, (Leaver(1, "dropped"),))
    for peer in (0, WITNESS):
        tell(match, peer, Kind.WISH, Wish(1, "dropped"))
    cited = tuple(vote(match, peer, Promise(0, outcome.head, None)) for peer in (0, WITNESS))
    return outcome, vote(match, 0, Proposal(0, outcome, cited))


def resignation(match, peer):
    notice = entry_id(tell(match, peer, Kind.NOTICE, Notice(False, None)))
    return Leaver(peer, "resigned", None, notice)


def test_one_who_decides_alone_repeats_the_outcome_that_it_accepted():
    player = poker(lambda match: match.status.choosing).players[0]
    outcome, proposal = accepted_drop(player)
    vote(player, 0, Accept(proposal))
    resignation(player, 1)
    assert player.speak() and (player.status.departed, rules(player)) == (outcome.leavers, {})


def test_a_decision_that_hides_an_accept_is_named_in_either_order():
    for order in (1, -1):
        match = at_a_choice()
        outcome, proposal = accepted_drop(match)
        for each in [Accept(proposal), Decision(Outcome(outcome.head, ()), None)][::order]:
            vote(match, 0, each)
        assert rules(match) == {0: "decided alone against one of its votes"}


def test_a_decision_must_repeat_the_proposal_that_it_names():
    match = at_a_choice()
    outcome, proposal = accepted_drop(match)
    vote(match, 0, Decision(Outcome(outcome.head, ()), proposal))
    vote(match, 1, Decision(outcome, entry_id(match.entries[0])))
    assert "does not repeat" in rules(match)[0] and "names no proposal" in rules(match)[1]


def test_grounds_for_a_drop_do_not_let_a_finalist_decide_alone():
    match = at_a_choice()
    outcome, _ = accepted_drop(match)
    vote(match, 0, Decision(outcome, None))
    assert match.justifies(outcome) and match.status.epoch == 0


def test_only_the_first_may_decide_after_its_own_notice_and_only_that_both_leave():
    for decider, leavers, named in [(0, 2, set()), (1, 2, {1}), (0, 1, {0})]:
        match = at_a_choice()
        both = resignation(match, 0), resignation(match, 1)
        vote(match, decider, Decision(Outcome(match.chain.tip.head, both[:leavers]), None))
        assert set(rules(match)) == named


def test_one_who_decides_alone_cannot_rewind_unnamed():
    table = poker(lambda match: match.status.begun)
    match, early = table.players[WITNESS], table.players[WITNESS].chain.tip.head
    table.play(until=lambda: match.status.choosing)
    vote(match, 0, Decision(Outcome(early, (resignation(match, 1),)), None))
    assert rules(match) == {0: "voted to take back steps that it had signed"}


def test_a_decision_waits_for_the_notice_that_it_cites():
    table = poker(lambda match: match.status.choosing)
    table.players[1].resign()
    table.play()
    late, entries = Match(table.charter), table.players[0].entries
    [notice] = [each for each in entries if read_entry(table.charter, each).message.kind == Kind.NOTICE]
    for entry in entries:
        if entry != notice:
            late.receive(entry)
    assert late.end is None and not late.council.decisions
    late.receive(notice)
    assert late.end == table.players[0].end


def test_a_finalists_decisions_are_capped_like_other_evidence():
    match = at_a_choice()
    held = len(match.entries)
    for junk in range(2 * MAX_EVIDENCE):
        vote(match, 1, Decision(Outcome(match.chain.tip.head, (Leaver(0, str(junk)),)), None))
    assert len(match.entries) == held + 1 + MAX_EVIDENCE


def test_a_loser_who_resigns_at_the_last_step_cannot_finish_a_copy_of_its_own(tmp_path):
    table = poker(lambda match: match.chain.tip.closing)
    *before, last = table.players[WITNESS].entries
    cheat = read_entry(table.charter, last).message.sender
    copies = LocalTable(table.charter).players
    for player in copies:
        for entry in before:
            player.receive(entry)
    stays, own = copies[1 - cheat], copies[cheat]
    tell(stays, cheat, Kind.NOTICE, Notice(True, None))
    assert stays.speak()
    own.receive(last)
    while own.speak():
        pass
    report = audit(tmp_path, [stays, own])
    assert own.end is None and (report.winners, report.cheaters) == ((stays.peer,), (cheat,))


def test_a_sealed_table_keeps_no_seed_but_an_empty_one():
    match = poker(lambda match: match.end is not None, sealed=True).players[WITNESS]
    match.countersigners.clear()
    assert tell(match, 1, Kind.SEED, local_seed(1)) not in match.entries and not match.seeds
