"""What an honest peer signs next in an epoch's vote. Its state is the log, so a crash loses none."""

from p2pliar.log.council import MAX_BALLOT, Cast
from p2pliar.log.match import Match
from p2pliar.protocol.entries import Accept, Decision, Head, Leaver, Outcome, Promise, Proposal, Vote


def next_vote(match: Match, me: int, timed_out: bool) -> Vote | None:
    if match.sole_decider == me:
        return _decision_for_pair(match, me) if match.council.votes else _decision_without_vote(match)
    if match.sole_decider is not None or me not in match.voters:
        return None
    return _accept(match, me) or _promise(match, me, timed_out) or _proposal(match, me)


def _ballot_of(match: Match, peer: int) -> int:
    """Accepting a proposal also promises its ballot."""
    accepted = match.council.accepted(peer)
    return max(match.council.promised(peer), accepted.vote.ballot if accepted else -1)


def _ballot_reached(match: Match) -> int:
    """The highest ballot that a quorum has come to or passed, or -1."""
    electorate = match.council.electorate
    ballots = {peer: _ballot_of(match, peer) for peer in electorate.voters}
    return max(
        ballot
        for ballot in ballots.values()
        if electorate.is_quorum([peer for peer, each in ballots.items() if each >= ballot])
    )


def _accept(match: Match, me: int) -> Accept | None:
    accepted = match.council.accepted(me)
    lowest = max(match.council.promised(me), accepted.vote.ballot + 1 if accepted else 0)
    for cast in match.council.proposals.values():
        trusted = cast.sender not in match.grounds.findings
        if cast.vote.ballot >= lowest and trusted and _supports(match, cast.vote.outcome, cast.vote.ballot):
            return Accept(cast.id)
    return None


def _promise(match: Match, me: int, timed_out: bool) -> Promise | None:
    """A peer leaves only a ballot that a quorum has reached, so one that is cut off waits quietly.

    Leaders who are leaving are skipped in the first round of ballots only. They may be all who are there.
    """
    council = match.council
    mine = _ballot_of(match, me)
    reached = _ballot_reached(match)
    ballot = max(0, reached, mine + (timed_out and reached >= mine))
    leaving = {leaver.peer for leaver in match.grounds.leavers(council, match.chain.tip.head)}
    while council.leader(ballot) in leaving and ballot < len(council.roster):
        ballot += 1
    if not mine < ballot <= MAX_BALLOT:
        return None
    accepted = council.accepted(me)
    return Promise(ballot, match.chain.tip.head, accepted.id if accepted else None)


def _proposal(match: Match, me: int) -> Proposal | None:
    council = match.council
    ballot = council.promised(me)
    if council.leader(ballot) != me or council.proposed(ballot):
        return None
    usable = {
        cast.sender: cast
        for cast in council.promises.values()
        if cast.vote.ballot == ballot and _backed(match, cast)
    }
    if not council.electorate.is_quorum(usable):
        return None
    required = council.required(cast.vote for cast in usable.values())
    outcome = required if isinstance(required, Outcome) else Outcome(required, _leavers_at(match, required))
    return Proposal(ballot, outcome, tuple(cast.id for _, cast in sorted(usable.items())))


def _backed(match: Match, cast: Cast[Promise]) -> bool:
    """A leader builds only on promises whose claims it can check, and on none of a named cheat."""
    promise = cast.vote
    if cast.sender in match.grounds.findings:
        return False
    if promise.accepted is not None:
        return _supports(match, match.council.proposals[promise.accepted].vote.outcome, promise.ballot)
    return match.holds(promise.head) is not None


def _supports(match: Match, outcome: Outcome, ballot: int) -> bool:
    """A drop that rests on a named cheat's promise is passed over, but in the first round of ballots only.
    Honest peers may have accepted it before the cheat was named, and then no other outcome can be decided."""
    council = match.council
    believed = all(match.grounds.allow_without_cheats(council, leaver) for leaver in outcome.leavers)
    return match.justifies(outcome) and (believed or ballot >= len(council.roster))


def _leavers_at(match: Match, head: Head) -> tuple[Leaver, ...]:
    position = match.holds(head)
    closing = position is not None and position.closing
    return tuple(
        each for each in match.grounds.leavers(match.council) if each.why == "cheated" or not closing
    )


def _decision_for_pair(match: Match, me: int) -> Decision:
    """It need not wait for a resigner's last message, since no match of a pair ends without a decision."""
    if accepted := match.council.accepted(me):
        return Decision(accepted.vote.outcome, accepted.id)
    leavers = (each for each in match.grounds.leavers(match.council) if each.peer in match.grounds.leaving)
    return Decision(Outcome(match.chain.tip.head, tuple(leavers)), None)


def _decision_without_vote(match: Match) -> Proposal | None:
    """Waits for a resigner's last message: it might have finished the match, and then that result stands."""
    grounds = match.grounds
    leavers = grounds.leavers(match.council)
    heard = all(
        leaver.why == "cheated" or grounds.farewells[leaver.peer][0].last_word_heard for leaver in leavers
    )
    return Proposal(0, Outcome(match.chain.tip.head, leavers), ()) if heard else None
