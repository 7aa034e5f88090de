"""An honest voter's next promise, proposal or accept, whatever the council is deciding."""

from collections.abc import Container
from typing import Protocol

from p2pliar.log.council import MAX_BALLOT, Cast, Council
from p2pliar.protocol.entries import Accept, Head, Outcome, Promise, Proposal


class Standpoint(Protocol):
    """What one voter knows of the matter."""

    def trusts(self, peer: int) -> bool: ...
    def leaving(self) -> Container[int]:
        """Those whose ballots are not worth waiting for."""

    def head(self) -> Head | None:
        """What this voter would promise, if it has grounds for a vote."""

    def holds(self, head: Head) -> bool: ...
    def supports(self, outcome: Outcome, ballot: int) -> bool: ...
    def outcome_at(self, head: Head) -> Outcome | None: ...


def next_in_ballot(
    council: Council, view: Standpoint, me: int, timed_out: bool
) -> Promise | Proposal | Accept | None:
    return (
        _accept(council, view, me) or _promise(council, view, me, timed_out) or _proposal(council, view, me)
    )


def _ballot_of(council: Council, peer: int) -> int:
    """Accepting a proposal also promises its ballot."""
    accepted = council.accepted(peer)
    return max(council.promised(peer), accepted.vote.ballot if accepted else -1)


def _ballot_reached(council: Council) -> int:
    """The highest ballot that a quorum has come to or passed, or -1."""
    electorate = council.electorate
    ballots = {peer: _ballot_of(council, peer) for peer in electorate.voters}
    return max(
        ballot
        for ballot in set(ballots.values())
        if electorate.is_quorum({peer for peer, each in ballots.items() if each >= ballot})
    )


def _accept(council: Council, view: Standpoint, me: int) -> Accept | None:
    accepted = council.accepted(me)
    lowest = max(council.promised(me), accepted.vote.ballot + 1 if accepted else 0)
    for cast in council.proposals.values():
        proposal = cast.vote
        if (
            proposal.ballot >= lowest
            and view.trusts(cast.sender)
            and view.supports(proposal.outcome, proposal.ballot)
        ):
            return Accept(cast.id)
    return None


def _promise(council: Council, view: Standpoint, me: int, timed_out: bool) -> Promise | None:
    """A peer leaves only a ballot that a quorum has reached, so one that is cut off waits quietly.

    Leaders who are leaving are skipped in the first round of ballots only. They may be all who are there.
    """
    mine = _ballot_of(council, me)
    reached = _ballot_reached(council)
    ballot = max(0, reached, mine + (timed_out and reached >= mine))
    leaving = view.leaving()
    while council.leader(ballot) in leaving and ballot < len(council.roster):
        ballot += 1
    if not mine < ballot <= MAX_BALLOT or (head := view.head()) is None:
        return None
    accepted = council.accepted(me)
    return Promise(ballot, head, accepted.id if accepted else None)


def _proposal(council: Council, view: Standpoint, me: int) -> Proposal | None:
    ballot = council.promised(me)
    if council.leader(ballot) != me or council.proposed(ballot):
        return None
    usable = {
        cast.sender: cast
        for cast in council.promises.values()
        if cast.vote.ballot == ballot and _backed(council, view, cast)
    }
    if not council.electorate.is_quorum(usable):
        return None
    required = council.required(cast.vote for cast in usable.values())
    outcome = required if isinstance(required, Outcome) else view.outcome_at(required)
    cited = tuple(cast.id for _, cast in sorted(usable.items()))
    return None if outcome is None else Proposal(ballot, outcome, cited)


def _backed(council: Council, view: Standpoint, cast: Cast[Promise]) -> bool:
    """A leader builds only on promises whose claims it can check, and on none of a named cheat."""
    promise = cast.vote
    if not view.trusts(cast.sender):
        return False
    if promise.accepted is not None:
        return view.supports(council.proposals[promise.accepted].vote.outcome, promise.ballot)
    return view.holds(promise.head)
