"""One epoch's grounds, ballots and decision ("Leaving" in docs/protocol.md)."""

from collections import defaultdict

from .encoding import decode, require

HEAD = (int, 32)
OUTCOME = (HEAD, [(int, str, {32, None})])
BODIES = {
    "notice": (bool, {32, None}),
    "wish": (int, str),
    "promise": (int, HEAD, {32, None}),
    "proposal": (int, OUTCOME, [32]),
    "accept": (32,),
}


class NotKept(Exception):
    """The entry is discarded or set aside, which in a record is damage."""


class Epoch:
    def __init__(self, first, places, cheaters):
        self.first, self.places, self.cheaters = first, places, cheaters
        self.roster = first.game.roster
        self.votes = len(self.roster) >= 3
        self.notices = {}  # peer -> (place, spoke, key share)
        self.wishes = defaultdict(dict)  # (previous, target) -> sender -> why
        self.promises = {}  # id -> (sender, ballot, head, proposal id)
        self.proposals = {}  # id -> (sender, ballot, outcome)
        self.accepts = set()  # (sender, proposal id)
        self.last_spoken = {}  # peer -> step

    def is_majority(self, peers):
        return 2 * len(set(peers)) > len(self.roster)

    def take(self, message, place):
        require(message.sender in self.roster)
        if message.kind in ("notice", "wish"):
            require(place.step > 0)
        else:
            require(place is self.first and (self.votes or message.kind == "proposal"))
        getattr(self, message.kind)(message, place, *decode(message.body, BODIES[message.kind]))

    def notice(self, message, place, spoke, key_share):
        require(message.sender not in self.notices)
        require(key_share is None or place.game.is_share(message.sender, key_share))
        self.notices[message.sender] = place, spoke, key_share

    def wish(self, message, place, target, why):
        require(target in place.due.named and target != message.sender and why in ("dropped", "timed-out"))
        require(message.sender not in self.wishes[place.previous, target])
        self.wishes[place.previous, target][message.sender] = why

    def promise(self, message, place, ballot, head, accepted):
        require(0 <= ballot <= 1000)
        require(accepted is None or held(self.proposals, accepted)[1] < ballot)
        self.promises[message.id] = message.sender, ballot, head, accepted

    def proposal(self, message, place, ballot, outcome, cited):
        leavers = [peer for peer, _, _ in outcome[1]]
        require(leavers == sorted(set(leavers) & set(self.roster)))
        if self.votes:
            require(0 <= ballot <= 1000 and message.sender == self.roster[ballot % len(self.roster)])
            require(cited)
            promises = [held(self.promises, each) for each in cited]
            senders, ballots, heads, accepted = zip(*promises, strict=True)
            require(self.is_majority(senders) and set(ballots) == {ballot})
            earlier = [(self.proposals[each][1], each) for each in accepted if each]
            require(outcome == self.proposals[max(earlier)[1]][2] if earlier else outcome[0] == max(heads))
        else:
            require(ballot == 0 and not cited)
            require(
                message.sender not in leavers or (leavers == self.roster and message.sender == leavers[0])
            )
        self.proposals[message.id] = message.sender, ballot, outcome

    def accept(self, message, place, proposal):
        held(self.proposals, proposal)
        self.accepts.add((message.sender, proposal))

    def contradicts_itself(self, peer):
        promises = [each[1:] for each in self.promises.values() if each[0] == peer]
        proposals = [each[1:] for each in self.proposals.values() if each[0] == peer]
        accepted = [self.proposals[proposal][1] for sender, proposal in self.accepts if sender == peer]
        for ballots in ([each[0] for each in promises], [each[0] for each in proposals], accepted):
            if len(set(ballots)) < len(ballots):
                return True
        for ballot, _, named in promises:
            if any((self.proposals[named][1] if named else -1) < other < ballot for other in accepted):
                return True
        spoken = self.last_spoken.get(peer, -1)
        heads = [head for _, head, _ in promises] if self.votes else [each[1][0] for each in proposals]
        if peer in self.notices:
            place, spoke, _ = self.notices[peer]
            if spoken >= place.step + spoke:
                return True
        return any(step < spoken for step, _ in heads)

    def has_grounds(self, peer, why, key_share):
        place, _, given = self.notices.get(peer, (None, None, None))
        if why == "cheated":
            return peer in self.cheaters and key_share in (None, given)
        if why in ("out", "resigned"):
            if place is None or key_share != given:
                return False
            return (place.due.kind == "farewell" and peer in place.due.named) == (why == "out")
        promised = {head[1] for _, _, head, _ in self.promises.values()}
        return key_share is None and any(
            target == peer and previous in promised and self.is_majority(whys) and why in whys.values()
            for (previous, target), whys in self.wishes.items()
        )

    def decision(self):
        """The first place of the next epoch, once an outcome is both decided and justified."""
        for proposal, (_, _, outcome) in self.proposals.items():
            (step, previous), leavers = outcome
            head = self.places.get(previous)
            if (
                (not self.votes or self.is_majority(peer for peer, each in self.accepts if each == proposal))
                and head is not None
                and (head.epoch, head.step) == (self.first.epoch, step)
                and step > 0
                and head.due.kind != "finished"
                and (leavers or head.due.kind == "closing")
                and all(self.has_grounds(*leaver) for leaver in leavers)
            ):
                return head.after_decision(outcome)
        return None


def held(entries, entry_id):
    if entry_id not in entries:
        raise NotKept
    return entries[entry_id]
