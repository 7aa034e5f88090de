"""The vote of a roster of two, in version 2.

A peer of the pair that gives notice does not vote in that epoch. So every quorum holds the other one, who
knows all that can have been decided, and may end the epoch alone. Then a resignation needs no third member.
"""

from collections.abc import Container

from crypto.errors import require
from p2pliar.log.council import Cast, Council
from p2pliar.protocol.electorate import Electorate
from p2pliar.protocol.entries import Accept, Decision, Head, Outcome, Promise, Proposal


class PairCouncil(Council):
    def __init__(self, epoch: int, opening: Head, electorate: Electorate) -> None:
        super().__init__(epoch, opening, electorate)
        self.decisions: list[Cast[Decision]] = []

    def settled(self, leaving: Container[int]) -> list[Outcome]:
        alone = [cast.vote.outcome for cast in self.decisions if self._other(cast.sender) in leaving]
        return self.chosen + alone

    def sole_decider(self, leaving: Container[int]) -> int | None:
        return self._first_to_stay(leaving) if any(peer in leaving for peer in self.roster) else None

    def repeats(self, sender: int, vote: Promise | Proposal | Decision) -> bool:
        if isinstance(vote, Decision):
            return any(each.sender == sender for each in self.decisions)
        return super().repeats(sender, vote)

    def acceptors(self, outcome: Outcome) -> set[int]:
        """One who decides alone speaks for the other too, which has given up its vote."""
        alone = any(cast.vote.outcome == outcome for cast in self.decisions)
        return super().acceptors(outcome).union(self.roster if alone else ())

    def admit_accept(self, cast: Cast[Accept]) -> str | None:
        return super().admit_accept(cast) or self._false_decision(cast.sender)

    def admit_decision(self, cast: Cast[Decision]) -> str | None:
        decision = cast.vote
        require(cast.sender in self.roster, "the sender is not on the roster")
        self._require_leavers(decision.outcome)
        if decision.accepted is not None:
            require(decision.accepted in self.proposals, "it names no proposal")
            repeated = self.proposals[decision.accepted].vote.outcome
            require(decision.outcome == repeated, "it does not repeat the outcome that it accepted")
        twice = self.repeats(cast.sender, decision)
        self.decisions.append(cast)
        return "decided alone twice" if twice else self._false_decision(cast.sender)

    def _other(self, peer: int) -> int:
        return self.roster[1 - self.roster.index(peer)]

    def _false_decision(self, peer: int) -> str | None:
        accepted = self.accepted(peer)
        latest = accepted.vote.ballot if accepted else -1
        hides = any(self._reported(each.vote) < latest for each in self.decisions if each.sender == peer)
        return "decided alone against one of its votes" if hides else None
