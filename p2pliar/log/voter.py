"""What an honest peer signs next in an epoch's vote. Its state is the log, so a crash loses none."""

from collections.abc import Container

from p2pliar.log.ballots import next_in_ballot
from p2pliar.log.match import Match
from p2pliar.protocol.entries import Decision, Head, Outcome, Proposal, Vote


def next_vote(match: Match, me: int, timed_out: bool) -> Vote | None:
    if match.sole_decider == me:
        return _decision_for_pair(match, me) if match.council.votes else _decision_without_vote(match)
    if match.sole_decider is not None or me not in match.voters:
        return None
    return next_in_ballot(match.council, _FromMatch(match), me, timed_out)


class _FromMatch:
    """The `Standpoint` of a peer in a match."""

    def __init__(self, match: Match) -> None:
        self._match = match

    def trusts(self, peer: int) -> bool:
        return peer not in self._match.grounds.findings

    def leaving(self) -> Container[int]:
        match = self._match
        return {leaver.peer for leaver in match.grounds.leavers(match.council, match.chain.tip.head)}

    def head(self) -> Head:
        return self._match.chain.tip.head

    def holds(self, head: Head) -> bool:
        return self._match.holds(head) is not None

    def supports(self, outcome: Outcome, ballot: int) -> bool:
        """A drop that rests on a named cheat's promise is passed over, but in the first round of ballots
        only. Honest peers may have accepted it before the cheat was named, and then no other outcome can be
        decided."""
        match, council = self._match, self._match.council
        believed = all(match.grounds.allow_without_cheats(council, leaver) for leaver in outcome.leavers)
        return match.justifies(outcome) and (believed or ballot >= len(council.roster))

    def outcome_at(self, head: Head) -> Outcome:
        position = self._match.holds(head)
        closing = position is not None and position.closing
        leavers = self._match.grounds.leavers(self._match.council)
        return Outcome(head, tuple(each for each in leavers if each.why == "cheated" or not closing))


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
