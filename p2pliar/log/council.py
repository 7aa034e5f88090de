"""One epoch's vote: single-decree Paxos (Lamport, "Paxos Made Simple", 2001) over signed messages.

There is no prepare message. A peer promises a ballot of its own accord once it holds grounds for ending
the epoch, and the ballot's leader proposes when it has a quorum's promises.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from crypto.errors import Invalid, require
from crypto.hashing import DIGEST_SIZE
from languages import N_
from p2pliar.protocol.electorate import Electorate
from p2pliar.protocol.entries import Accept, Decision, Head, Outcome, Promise, Proposal, Vote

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

    def __init__(self, epoch: int, opening: Head, electorate: Electorate) -> None:
        self.epoch = epoch
        self.opening = opening
        self.electorate = electorate
        self.roster = electorate.roster
        self.promises: dict[bytes, Cast[Promise]] = {}
        self.proposals: dict[bytes, Cast[Proposal]] = {}
        self.chosen: list[Outcome] = []
        self.decided: Outcome | None = None
        """The outcome that took effect."""
        self.stopped_at: dict[Head, set[int]] = {}
        """The peers of the roster that have promised each head, and so will sign no step after it."""
        self._acceptors: dict[bytes, set[int]] = {}
        self._promised: dict[int, list[Promise]] = {peer: [] for peer in electorate.voters}
        self._accepted: dict[int, list[Cast[Proposal]]] = {peer: [] for peer in electorate.voters}

    @property
    def votes(self) -> bool:
        return self.electorate.holds_votes

    def settled(self, leaving: Container[int]) -> list[Outcome]:
        """The outcomes that take effect once justified. `leaving` have given notice or are proven cheats."""
        return self.chosen

    def sole_decider(self, leaving: Container[int]) -> int | None:
        """The peer that ends this epoch without a vote, if it is to end so."""
        some_leave = any(peer in leaving for peer in self.roster)
        return self._first_to_stay(leaving) if some_leave and not self.votes else None

    def leader(self, ballot: int) -> int:
        return self.roster[ballot % len(self.roster)]

    def promised(self, peer: int) -> int:
        """The highest ballot that the peer has promised, or -1."""
        return max((promise.ballot for promise in self._promised[peer]), default=-1)

    def accepted(self, peer: int) -> Cast[Proposal] | None:
        return max(self._accepted[peer], key=lambda cast: cast.vote.ballot, default=None)

    def proposed(self, ballot: int) -> bool:
        return any(cast.vote.ballot == ballot for cast in self.proposals.values())

    def repeats(self, sender: int, vote: Promise | Proposal | Decision) -> bool:
        """Whether the sender has already cast a vote of this kind in this ballot."""
        if isinstance(vote, Promise):
            return any(each.ballot == vote.ballot for each in self._promised.get(sender, ()))
        led = ((each.sender, each.vote.ballot) for each in self.proposals.values())
        return isinstance(vote, Proposal) and (sender, vote.ballot) in led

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

    def head_of(self, vote: Vote) -> Head:
        vote = self.proposals[vote.proposal].vote if isinstance(vote, Accept) else vote
        return vote.head if isinstance(vote, Promise) else vote.outcome.head

    def admit(self, entry_id: bytes, sender: int, vote: Vote) -> str | None:
        match vote:
            case Promise():
                return self.admit_promise(Cast(entry_id, sender, vote))
            case Proposal():
                return self.admit_proposal(Cast(entry_id, sender, vote))
            case Accept():
                return self.admit_accept(Cast(entry_id, sender, vote))
        return self.admit_decision(Cast(entry_id, sender, vote))

    def admit_promise(self, cast: Cast[Promise]) -> str | None:
        promise = cast.vote
        self._require_voter(cast.sender)
        require(self.votes, "there is no vote below three peers")
        require(0 <= promise.ballot <= MAX_BALLOT, "there is no such ballot")
        require(len(promise.head.previous) == DIGEST_SIZE, "its head is no hash")
        require(promise.accepted is None or promise.accepted in self.proposals, "it names no proposal")
        require(self._reported(promise) < promise.ballot, "it names a proposal of no earlier ballot")
        twice = self.repeats(cast.sender, promise)
        self._promised[cast.sender].append(promise)
        self.promises[cast.id] = cast
        if cast.sender in self.roster:
            self.stopped_at.setdefault(promise.head, set()).add(cast.sender)
        if twice:
            # Translators: what a cheat did.
            return N_("signed two promises in one ballot")
        return self._false_promise([promise], self._accepted[cast.sender])

    def admit_proposal(self, cast: Cast[Proposal]) -> str | None:
        proposal = cast.vote
        self._require_voter(cast.sender)
        leavers = self._require_leavers(proposal.outcome)
        if self.votes:
            self._require_promises(cast)
        else:
            require((proposal.ballot, proposal.promises) == (0, ()), "there is no ballot below three peers")
            all_leave = len(leavers) == len(self.roster) and cast.sender == self.roster[0]
            require(cast.sender not in leavers or all_leave, "it is for the one who stays to decide")
            self.chosen.append(proposal.outcome)
        twice = self.repeats(cast.sender, proposal)
        self.proposals[cast.id] = cast
        # Translators: what a cheat did.
        return N_("signed two proposals in one ballot") if twice else None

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
        if self.electorate.is_quorum(acceptors) and proposal.vote.outcome not in self.chosen:
            self.chosen.append(proposal.vote.outcome)
        if twice:
            # Translators: what a cheat did.
            return N_("voted twice in one ballot")
        return self._false_promise(self._promised[cast.sender], [proposal])

    def admit_decision(self, cast: Cast[Decision]) -> str | None:
        raise Invalid("only one of a roster of two decides alone")

    def _first_to_stay(self, leaving: Container[int]) -> int:
        return next((peer for peer in self.roster if peer not in leaving), self.roster[0])

    def _require_voter(self, peer: int) -> None:
        require(peer in self.electorate.voters, "the sender is not on the roster")

    def _require_leavers(self, outcome: Outcome) -> list[int]:
        leavers = [leaver.peer for leaver in outcome.leavers]
        require(
            leavers == [peer for peer in self.roster if peer in leavers], "its leavers are not on the roster"
        )
        return leavers

    def _require_promises(self, cast: Cast[Proposal]) -> None:
        proposal = cast.vote
        require(cast.sender == self.leader(proposal.ballot), "the ballot is another peer's to lead")
        require(all(each in self.promises for each in proposal.promises), "it cites what is no promise")
        cited = [self.promises[each] for each in proposal.promises]
        require(all(each.vote.ballot == proposal.ballot for each in cited), "it cites another ballot")
        require(self.electorate.is_quorum({each.sender for each in cited}), "it lacks a majority's promises")
        required = self.required(each.vote for each in cited)
        require(required in (proposal.outcome, proposal.outcome.head), "its promises do not allow it")

    def _reported(self, vote: Promise | Decision) -> int:
        return -1 if vote.accepted is None else self.proposals[vote.accepted].vote.ballot

    def _false_promise(self, promises: list[Promise], accepted: list[Cast[Proposal]]) -> str | None:
        for promise in promises:
            if any(self._reported(promise) < each.vote.ballot < promise.ballot for each in accepted):
                # Translators: what a cheat did.
                return N_("signed a promise that hides or is broken by one of its votes")
        return None
