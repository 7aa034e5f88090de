"""Signs votes in any member's name: whole ballots, in which each field is now and then wrong."""

import msgpack

from p2pliar.log.local_table import local_key
from tests.vectors.second_verifier.encoding import Refused, digest
from tests.vectors.second_verifier.match import Match
from tests.vectors.second_verifier.votes import DROPS, NotKept


class VoteForger:
    """It reads the match through the second verifier. `unkept` has the records that it would call damaged."""

    def __init__(self, charter, entries, chance):
        self.match, self.chance, self.unkept = Match(charter), chance, []
        self.slips = chance.choice([0, 0.01, 0.03, 0.1])
        for entry in entries:
            self.match.keep(entry)

    @property
    def entries(self):
        return list(self.match.entries.values())

    def meddle(self):
        epochs = self.match.epochs
        self.epoch = self.mostly(epochs[-1], *epochs)
        if self.epoch.first.due.kind == "finished" and self.chance.random() < 0.8:
            self.epoch = epochs[-2]
        self.places = [each for each in self.match.places.values() if each.epoch == self.epoch.first.epoch]
        self.head = self.chance.choice([self.places[-1]] * 6 + self.places[-3:])
        if self.epoch.roster:
            scenes = [
                self.drop,
                self.drop,
                self.resign,
                self.resign,
                self.resign_late,
                self.fork,
                self.vote,
                self.seed,
            ]
            self.chance.choice(scenes)()

    def drop(self):
        place = self.mostly(self.head, *self.places)
        target = self.mostly(self.chance.choice(place.due.named or self.epoch.roster), *self.members)
        why = self.chance.choice(DROPS)
        for peer in self.voters(target):
            self.sign("wish", peer, place, (target, self.mostly(why, *DROPS, "out")))
        self.vote((target, why, None))

    def resign(self):
        for peer in self.chance.sample(
            self.epoch.roster, min(len(self.epoch.roster), self.chance.choice([1, 1, 2]))
        ):
            spoke = self.mostly(peer in self.head.spoken, True, False)
            self.sign("notice", self.sender(peer), self.head, (spoke, self.mostly(None, bytes(32))))
        self.vote()

    def resign_late(self):
        """With a notice that an earlier decision has passed by."""
        if self.head.epoch:
            before = self.match.epochs[self.head.epoch - 1]
            peer, place = self.chance.choice(self.epoch.roster), before.head_of(before.decided)
            self.sign("notice", peer, place, (peer in place.spoken, None))
        self.vote()

    def fork(self):
        peer = self.chance.choice(self.head.due.named or self.epoch.roster)
        for index in self.chance.sample(range(3), self.chance.randint(1, 2)):
            self.sign("step", peer, self.head, index.to_bytes(4, "little"))
        self.places = [each for each in self.match.places.values() if each.epoch == self.head.epoch]
        self.head = self.places[-1]
        self.vote()

    def seed(self):
        self.sign(
            "seed", self.chance.choice(self.members), self.match.result or self.head, self.mostly(b"", b"x")
        )

    def vote(self, *dropped):
        leavers = self.leavers(dropped)
        staying = [peer for peer in self.epoch.roster if peer not in {each[0] for each in leavers}]
        decider = self.sender((staying or self.epoch.roster)[0])
        outcome = self.pointer(self.mostly(self.head, *self.places)), leavers
        has_last_two = self.match.charter.all_vote and len(self.epoch.roster) == 2
        if self.mostly(has_last_two and self.chance.random() < (0.2 if dropped else 0.7), True):
            accepted = self.latest_accepted(decider)
            repeated = self.epoch.proposals[accepted].outcome if accepted else outcome
            self.sign("decision", decider, self.epoch.first, (self.mostly(repeated, outcome), accepted))
        elif self.mostly(self.epoch.votes, True, False):
            self.ballot(outcome, decider, *(each[0] for each in leavers if self.chance.random() < 0.9))
        else:
            self.sign("proposal", decider, self.epoch.first, (self.mostly(0, 1), outcome, ()))

    def ballot(self, outcome, leader, *absent):
        first, roster = self.epoch.first, self.epoch.roster
        ballot = 1 + max((each.ballot for each in self.epoch.promises.values()), default=-1)
        while leader in roster and roster[ballot % len(roster)] != leader:
            ballot += 1
        cited = []
        for peer in self.voters(*absent):
            head = self.pointer(self.mostly(self.head, *self.places))
            number = self.mostly(ballot, 0, ballot + 1, -1, 1001)
            cited.append(self.sign("promise", peer, first, (number, head, self.latest_accepted(peer))))
        earlier = [self.epoch.promises[each].accepted for each in cited if each in self.epoch.promises]
        if highest := max(((self.epoch.ballot_of(each), each) for each in earlier if each), default=None):
            outcome = self.mostly(self.epoch.proposals[highest[1]].outcome, outcome)
        cited = [self.any_id(each) for each in self.mostly(cited, cited * 2, [])]
        proposal = self.sign("proposal", leader, first, (ballot, outcome, cited))
        for peer in self.voters(*absent):
            self.sign("accept", peer, first, (self.any_id(proposal),))

    def leavers(self, dropped):
        cites = self.mostly(self.match.charter.all_vote, True, False)
        found = {leaver[0]: leaver for leaver in dropped}
        for peer in self.match.cheaters & set(self.epoch.roster):
            found[peer] = peer, "cheated", None
        for notice_id, notice in self.epoch.notices.items():
            if notice.sender not in found or self.chance.random() < 0.3:
                why = self.mostly(notice.why, "out", "resigned", "cheated", "dropped", "bored")
                cited = [self.any_id(notice_id)] if cites else []
                found[notice.sender] = notice.sender, why, self.mostly(notice.share, None, bytes(32)), *cited
        leavers = tuple(found[peer] for peer in sorted(found))
        return self.mostly(leavers, leavers[::-1], leavers[1:], leavers * 2)

    def latest_accepted(self, peer):
        accepted = [proposal for sender, proposal in self.epoch.accepts if sender == peer]
        return self.mostly(max(accepted, key=self.epoch.ballot_of, default=None), None, *self.epoch.proposals)

    def voters(self, *absent):
        allowed = self.members if self.mostly(self.match.charter.all_vote, True) else self.epoch.roster
        turnout = self.chance.choice([0.6, 0.9, 1])
        return [
            self.sender(peer) for peer in allowed if peer not in absent and self.chance.random() < turnout
        ]

    @property
    def members(self):
        return self.match.charter.members

    def sender(self, peer):
        return self.mostly(peer, *self.members)

    def any_id(self, right):
        return self.mostly(
            right, bytes(32), b"", b"short", *self.chance.choices(list(self.match.entries), k=5)
        )

    def pointer(self, place):
        return self.mostly(place.step, place.step + 1), self.mostly(place.previous, bytes(32))

    def mostly(self, right, *wrong):
        return self.chance.choice(wrong) if self.chance.random() < self.slips else right

    def sign(self, kind, sender, place, body):
        if self.chance.random() < self.slips / 4:
            place = self.chance.choice(self.places)
        body = body if isinstance(body, bytes) else msgpack.packb(body)
        where = (
            self.match.id,
            place.epoch,
            self.mostly(place.step, *[place.step] * 3, place.step + 1),
            place.previous,
        )
        message = msgpack.packb((self.match.charter.version, kind, *where, sender, body))
        entry = local_key(sender).sign(kind, message) + message
        try:
            self.match.keep(entry)
        except (Refused, NotKept):
            self.unkept.append([*self.entries, entry])
        return digest("entry id", message)
