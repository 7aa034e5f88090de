"""One epoch's vote: single-decree Paxos (Lamport, "Paxos Made Simple", 2001) over signed messages.

There is no prepare message. A peer promises a ballot of its own accord once it holds grounds for ending
the epoch, and the ballot's leader proposes when it has a majority's promises.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from crypto.errors import require
from crypto.hashing import DIGEST_SIZE
from p2pliar.protocol.entries import Accept, Head, Outcome, Promise, Proposal
from p2pliar.referee.joint.circle import FEWEST_VOTERS
from p2pliar.referee.joint.steps import majority_of

MAX_BALLOT = 1000
T = TypeVar("T")


@dataclass(frozen=True)
class Cast(Generic[T]):
    id: bytes
    sender: int
    vote: T


class Council:
    """The `admit` methods raise `Invalid` for a vote that is void. They keep one that merely contradicts
    another, since honest peers may have built on it, and return the rule that it breaks."""

    def __init__(self, epoch: int, opening: Head, roster: tuple[int, ...]) -> None:
        self.epoch = epoch
        self.opening = opening
        self.roster = roster
        self.majority = majority_of(len(roster))
        self.promises: dict[bytes, Cast[Promise]] = {}
        self.proposals: dict[bytes, Cast[Proposal]] = {}
        self.chosen: list[Outcome] = []
        self.decided: Outcome | None = None
        """The chosen outcome that took effect."""
        self.promised_heads: set[Head] = set()
        self._acceptors: dict[bytes, set[int]] = {}
        self._promised: dict[int, list[Promise]] = {peer: [] for peer in roster}
        self._accepted: dict[int, list[Cast[Proposal]]] = {peer: [] for peer in roster}

    @property
    def votes(self) -> bool:
        """Below three peers there is no vote: the one who stays decides, on signed grounds alone."""
        return len(self.roster) >= FEWEST_VOTERS

    def leader(self, ballot: int) -> int:
        return self.roster[ballot % len(self.roster)]

    def promised(self, peer: int) -> int:
        """The highest ballot that the peer has promised, or -1."""
        return max((promise.ballot for promise in self._promised[peer]), default=-1)

    def accepted(self, peer: int) -> Cast[Proposal] | None:
        return max(self._accepted[peer], key=lambda cast: cast.vote.ballot, default=None)

    def proposed(self, ballot: int) -> bool:
        return any(cast.vote.ballot == ballot for cast in self.proposals.values())

    def acceptors(self, outcome: Outcome) -> set[int]:
        """Who accepted the outcome, in any ballot."""
        proposals = (cast.id for cast in self.proposals.values() if cast.vote.outcome == outcome)
        return {peer for proposal in proposals for peer in self._acceptors.get(proposal, ())}

    def required(self, promises: Iterable[Promise]) -> Outcome | Head:
        """What these promises allow: the latest accepted outcome, or else any at the highest head."""
        promises = list(promises)
        accepted = [self.proposals[each.accepted] for each in promises if each.accepted is not None]
        if accepted:
            return max(accepted, key=lambda cast: (cast.vote.ballot, cast.id)).vote.outcome
        return max((each.head for each in promises), key=lambda head: (head.step, head.previous))

    def admit_promise(self, cast: Cast[Promise]) -> str | None:
        promise = cast.vote
        self._require_voter(cast.sender)
        require(self.votes, "there is no vote below three peers")
        require(0 <= promise.ballot <= MAX_BALLOT, "there is no such ballot")
        require(len(promise.head.previous) == DIGEST_SIZE, "its head is no hash")
        require(promise.accepted is None or promise.accepted in self.proposals, "it names no proposal")
        require(self._reported(promise) < promise.ballot, "it names a proposal of no earlier ballot")
        earlier = self._promised[cast.sender]
        twice = any(each.ballot == promise.ballot for each in earlier)
        earlier.append(promise)
        self.promises[cast.id] = cast
        self.promised_heads.add(promise.head)
        if twice:
            return "signed two promises in one ballot"
        return self._false_promise([promise], self._accepted[cast.sender])

    def admit_proposal(self, cast: Cast[Proposal]) -> str | None:
        proposal = cast.vote
        self._require_voter(cast.sender)
        leavers = [leaver.peer for leaver in proposal.outcome.leavers]
        require(
            leavers == [peer for peer in self.roster if peer in leavers], "its leavers are not on the roster"
        )
        if self.votes:
            self._require_promises(cast)
        else:
            require((proposal.ballot, proposal.promises) == (0, ()), "there is no ballot below three peers")
            all_leave = len(leavers) == len(self.roster) and cast.sender == self.roster[0]
            require(cast.sender not in leavers or all_leave, "it is for the one who stays to decide")
            self.chosen.append(proposal.outcome)
        twice = any(
            (each.sender, each.vote.ballot) == (cast.sender, proposal.ballot)
            for each in self.proposals.values()
        )
        self.proposals[cast.id] = cast
        return "signed two proposals in one ballot" if twice else None

    def admit_accept(self, cast: Cast[Accept]) -> str | None:
        self._require_voter(cast.sender)
        require(self.votes, "there is no vote below three peers")
        require(cast.vote.proposal in self.proposals, "it names no proposal")
        proposal = self.proposals[cast.vote.proposal]
        earlier = self._accepted[cast.sender]
        twice = any(each.vote.ballot == proposal.vote.ballot for each in earlier)
        earlier.append(proposal)
        acceptors = self._acceptors.setdefault(proposal.id, set())
        acceptors.add(cast.sender)
        if len(acceptors) == self.majority:
            self.chosen.append(proposal.vote.outcome)
        if twice:
            return "voted twice in one ballot"
        return self._false_promise(self._promised[cast.sender], [proposal])

    def _require_voter(self, peer: int) -> None:
        require(peer in self.roster, "the sender is not on the roster")

    def _require_promises(self, cast: Cast[Proposal]) -> None:
        proposal = cast.vote
        require(cast.sender == self.leader(proposal.ballot), "the ballot is another peer's to lead")
        require(all(each in self.promises for each in proposal.promises), "it cites what is no promise")
        cited = [self.promises[each] for each in proposal.promises]
        require(all(each.vote.ballot == proposal.ballot for each in cited), "it cites another ballot")
        require(len({each.sender for each in cited}) >= self.majority, "it lacks a majority's promises")
        required = self.required(each.vote for each in cited)
        require(required in (proposal.outcome, proposal.outcome.head), "its promises do not allow it")

    def _reported(self, promise: Promise) -> int:
        return -1 if promise.accepted is None else self.proposals[promise.accepted].vote.ballot

    def _false_promise(self, promises: list[Promise], accepted: list[Cast[Proposal]]) -> str | None:
        for promise in promises:
            if any(self._reported(promise) < each.vote.ballot < promise.ballot for each in accepted):
                return "signed a promise that hides or is broken by one of its votes"
        return None
