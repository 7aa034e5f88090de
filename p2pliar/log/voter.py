"""What an honest peer signs next in an epoch's vote. Its state is the log, so a crash loses none."""

from p2pliar.log.council import MAX_BALLOT
from p2pliar.log.match import Match
from p2pliar.protocol.entries import Accept, Head, Leaver, Outcome, Promise, Proposal


def next_vote(match: Match, me: int, timed_out: bool) -> Promise | Proposal | Accept | None:
    if not match.council.votes:
        return _lone_decision(match, me)
    return _accept(match, me) or _promise(match, me, timed_out) or _proposal(match, me)


def _ballot_of(match: Match, peer: int) -> int:
    """Accepting a proposal also promises its ballot."""
    accepted = match.council.accepted(peer)
    return max(match.council.promised(peer), accepted.vote.ballot if accepted else -1)


def _accept(match: Match, me: int) -> Accept | None:
    accepted = match.council.accepted(me)
    lowest = max(match.council.promised(me), accepted.vote.ballot + 1 if accepted else 0)
    for cast in match.council.proposals.values():
        if cast.vote.ballot >= lowest and match.justifies(cast.vote.outcome):
            return Accept(cast.id)
    return None


def _promise(match: Match, me: int, timed_out: bool) -> Promise | None:
    """A peer leaves only a ballot that a majority has reached, so one that is cut off waits quietly."""
    council = match.council
    mine = _ballot_of(match, me)
    reached = sorted((_ballot_of(match, peer) for peer in council.roster), reverse=True)[council.majority - 1]
    ballot = max(0, reached, mine + (timed_out and reached >= mine))
    leaving = {leaver.peer for leaver in match.grounds.leavers(council, match.chain.tip.head)}
    while council.leader(ballot) in leaving and len(leaving) < len(council.roster):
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
        if cast.vote.ballot == ballot and _backed(match, cast.vote)
    }
    if len(usable) < council.majority:
        return None
    required = council.required(cast.vote for cast in usable.values())
    outcome = required if isinstance(required, Outcome) else Outcome(required, _leavers_at(match, required))
    return Proposal(ballot, outcome, tuple(cast.id for _, cast in sorted(usable.items())))


def _backed(match: Match, promise: Promise) -> bool:
    """A leader builds only on promises whose claims it can check."""
    if promise.accepted is not None:
        return match.justifies(match.council.proposals[promise.accepted].vote.outcome)
    return match.holds(promise.head) is not None


def _leavers_at(match: Match, head: Head) -> tuple[Leaver, ...]:
    position = match.holds(head)
    closing = position is not None and position.closing
    return tuple(
        each for each in match.grounds.leavers(match.council) if each.why == "cheated" or not closing
    )


def _lone_decision(match: Match, me: int) -> Proposal | None:
    """Waits for a resigner's last message: it might have finished the match, and then that result stands."""
    council, grounds = match.council, match.grounds
    leavers = grounds.leavers(council)
    staying = [peer for peer in council.roster if all(leaver.peer != peer for leaver in leavers)]
    heard = all(
        leaver.why == "cheated" or grounds.farewells[leaver.peer][0].last_word_heard for leaver in leavers
    )
    if me != (staying or council.roster)[0] or not heard:
        return None
    return Proposal(0, Outcome(match.chain.tip.head, leavers), ())
