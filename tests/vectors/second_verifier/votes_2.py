"""What version 2 changes in an epoch (docs/protocol-2.md)."""

from collections import namedtuple

from .encoding import Either, Refused, require
from .votes import DROPS, HEAD, LEAVER, Epoch, by, passed

OUTCOME = (HEAD, [Either(LEAVER, (*LEAVER, bytes))])

SoleDecision = namedtuple("SoleDecision", "sender outcome accepted")


class SmallEpoch2(Epoch):
    """A charter of fewer than three members."""

    BODIES = Epoch.BODIES | {"decision": ((HEAD, [LEAVER]), {bytes, None})}

    def decision(self, message, place, outcome, accepted):
        raise Refused


class Epoch2(Epoch):
    BODIES = Epoch.BODIES | {"proposal": (int, OUTCOME, [bytes]), "decision": (OUTCOME, {bytes, None})}

    def __init__(self, first, match):
        super().__init__(first, match)
        self.decisions = {}

    def is_quorum(self, peers):
        twice = 2 * len(set(peers) & set(self.roster))
        return twice > len(self.roster) or (twice == len(self.roster) and self.charter.is_over_half(peers))

    def enough_to_drop(self, peers):
        return self.is_quorum(peers) and (self.charter.is_over_half(peers) or not self.charter.full_quorum)

    def may_vote(self, peer):
        return self.votes or peer in self.roster

    def decision(self, message, place, outcome, accepted):
        require(accepted is None or passed(self.proposals, accepted).outcome == outcome)
        require(len(self.roster) == 2 and message.sender in self.roster)
        self.leavers_of(outcome)
        self.decisions[message.id] = SoleDecision(message.sender, outcome, accepted)

    def has_grounds(self, peer, why, share, notice_id=None):
        if notice_id is None:
            return why in ("cheated", *DROPS) and share is None and super().has_grounds(peer, why, share)
        notice = self.notices.get(notice_id)
        if notice is None or (notice.sender, notice.share) != (peer, share):
            return False
        return share is not None and peer in self.match.cheaters if why == "cheated" else why == notice.why

    def gave_notice(self, peer):
        return any(each.place.epoch <= self.first.epoch for each in by(peer, self.notices))

    def contradicts_itself(self, peer):
        decisions, accepted = by(peer, self.decisions), self.accepted_ballots(peer)
        if super().contradicts_itself(peer) or len(decisions) > 1:
            return True
        for decision in decisions:
            if any(ballot > self.ballot_of(decision.accepted) for ballot in accepted):
                return True
            if decision.accepted is None and decision.outcome[0][0] < self.last_spoken.get(peer, -1):
                return True
        if len(self.roster) != 2 or peer not in self.roster or not self.gave_notice(peer):
            return False
        alone = [each for each in decisions if peer != self.roster[0] or len(each.outcome[1]) != 2]
        return bool(alone or accepted or by(peer, self.promises) or by(peer, self.proposals))

    def outcomes(self):
        yield from super().outcomes()
        for decision in self.decisions.values():
            [other] = set(self.roster) - {decision.sender}
            if other in self.match.cheaters or self.gave_notice(other):
                yield decision.outcome

    def signers(self, outcome):
        alone = any(each.outcome == outcome for each in self.decisions.values())
        return super().signers(outcome) | set(self.roster if alone else ())
