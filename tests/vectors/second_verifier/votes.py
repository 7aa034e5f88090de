"""One epoch's grounds, ballots and decision in version 1 ("Leaving" in docs/protocol.md)."""

from collections import defaultdict, namedtuple

from .encoding import decode, require

HEAD = (int, bytes)
LEAVER = (int, str, {bytes, None})
DROPS = ("dropped", "timed-out")

Notice = namedtuple("Notice", "sender place spoke share why")
Promise = namedtuple("Promise", "sender ballot head accepted")
Proposal = namedtuple("Proposal", "sender ballot outcome")


class NotKept(Exception):
    """The entry is set aside, which in a record is damage."""


class Epoch:
    BODIES = {  # noqa: RUF012
        "notice": (bool, {32, None}),
        "wish": (int, str),
        "promise": (int, HEAD, {bytes, None}),
        "proposal": (int, (HEAD, [LEAVER]), [bytes]),
        "accept": (bytes,),
    }

    def __init__(self, first, match):
        self.first, self.match, self.charter = first, match, match.charter
        self.roster = first.game.roster
        self.votes = len(self.roster) >= self.charter.fewest_voters
        self.notices = match.notices  # They outlive their epoch.
        self.promises, self.proposals = {}, {}  # by id
        self.wishes = defaultdict(list)  # (previous, target) -> (sender, why)
        self.accepts = []  # (sender, proposal id)
        self.last_spoken = {}  # peer -> step
        self.decided = None

    def is_quorum(self, peers):
        return 2 * len(set(peers)) > len(self.roster)

    def enough_to_drop(self, peers):
        return self.is_quorum(peers)

    def may_vote(self, peer):
        return peer in self.roster

    def take(self, message, place):
        require(place.step > 0 if message.kind in ("notice", "wish") else place is self.first)
        body = decode(message.body, self.BODIES[message.kind])
        for entry_id in ids_in(message.kind, body):
            held(self.match.entries, entry_id)
        require(self.may_vote(message.sender))
        getattr(self, message.kind)(message, place, *body)

    def notice(self, message, place, spoke, share):
        require(message.sender in self.roster)
        require(share is None or place.game.is_share(message.sender, share))
        why = "out" if place.due.kind == "farewell" and message.sender in place.due.named else "resigned"
        self.notices[message.id] = Notice(message.sender, place, spoke, share, why)

    def wish(self, message, place, target, why):
        require(target in place.due.named and target != message.sender and why in DROPS)
        earlier = self.wishers(place.previous, target)
        self.wishes[place.previous, target].append((message.sender, why))
        require(message.sender not in earlier)

    def promise(self, message, place, ballot, head, accepted):
        require(self.votes and 0 <= ballot <= 1000 and len(head[1]) == 32)
        require(accepted is None or passed(self.proposals, accepted).ballot < ballot)
        self.promises[message.id] = Promise(message.sender, ballot, head, accepted)

    def proposal(self, message, place, ballot, outcome, cited):
        leavers = self.leavers_of(outcome)
        if self.votes:
            require(0 <= ballot <= 1000 and message.sender == self.roster[ballot % len(self.roster)])
            require(cited)
            promises = [passed(self.promises, each) for each in cited]
            senders, ballots, heads, accepted = zip(*promises, strict=True)
            require(self.is_quorum(senders) and set(ballots) == {ballot})
            earlier = [(self.proposals[each].ballot, each) for each in accepted if each]
            require(
                outcome == self.proposals[max(earlier)[1]].outcome if earlier else outcome[0] == max(heads)
            )
        else:
            require(ballot == 0 and not cited)
            require(
                message.sender not in leavers or (leavers == self.roster and message.sender == leavers[0])
            )
        self.proposals[message.id] = Proposal(message.sender, ballot, outcome)

    def accept(self, message, place, proposal):
        require(self.votes and proposal in self.proposals)
        self.accepts.append((message.sender, proposal))

    def leavers_of(self, outcome):
        leavers = [leaver[0] for leaver in outcome[1]]
        require(leavers == sorted(set(leavers) & set(self.roster)))
        return leavers

    def wishers(self, previous, target):
        return {sender for sender, _ in self.wishes[previous, target]}

    def accepted_ballots(self, peer):
        return [self.proposals[proposal].ballot for sender, proposal in self.accepts if sender == peer]

    def ballot_of(self, proposal):
        return self.proposals[proposal].ballot if proposal else -1

    def contradicts_itself(self, peer):
        notices, promises, proposals = (
            by(peer, each) for each in (self.notices, self.promises, self.proposals)
        )
        accepted = self.accepted_ballots(peer)
        for ballots in ([each.ballot for each in promises], [each.ballot for each in proposals], accepted):
            if len(set(ballots)) < len(ballots):
                return True
        for promise in promises:
            if any(self.ballot_of(promise.accepted) < other < promise.ballot for other in accepted):
                return True
        spoken = self.last_spoken.get(peer, -1)
        silent_from = [(each.place.epoch, each.place.step + each.spoke) for each in notices]
        if len(notices) > 1 or (
            spoken >= 0 and any((self.first.epoch, spoken) >= each for each in silent_from)
        ):
            return True
        heads = [each.head for each in promises] if self.votes else [each.outcome[0] for each in proposals]
        return any(step < spoken for step, _ in heads)

    def promised(self):
        """The heads at which wishes count."""
        return {each.head for each in self.promises.values() if each.sender in self.roster}

    def is_wished_out(self, peer, why):
        return any(
            self.enough_to_drop(self.wishers(previous, peer))
            and any(given == why for _, given in self.wishes[previous, peer])
            for _, previous in self.promised()
        )

    def has_grounds(self, peer, why, share):
        notices = by(peer, self.notices)
        if why == "cheated":
            return peer in self.match.cheaters and share in (None, *(each.share for each in notices))
        if why in DROPS:
            return share is None and self.is_wished_out(peer, why)
        return any((each.why, each.share) == (why, share) for each in notices)

    def head_of(self, outcome):
        step, previous = outcome[0]
        head = self.match.places.get(previous)
        return head if head is not None and (head.epoch, head.step) == (self.first.epoch, step) else None

    def is_justified(self, outcome):
        head, leavers = self.head_of(outcome), outcome[1]
        return (
            head is not None
            and head.step > 0
            and head.due.kind != "finished"
            and (leavers or head.due.kind == "closing")
            and all(self.has_grounds(*leaver) for leaver in leavers)
        )

    def outcomes(self):
        """Those that are decided, in the order in which they became so."""
        if not self.votes:
            yield from (each.outcome for each in self.proposals.values())
        acceptors = defaultdict(set)
        for sender, proposal in self.accepts:
            acceptors[proposal].add(sender)
            if self.is_quorum(acceptors[proposal]):
                yield self.proposals[proposal].outcome

    def decide(self):
        """The first place of the next epoch, once an outcome is both decided and justified."""
        self.decided = next(filter(self.is_justified, self.outcomes()), None)
        return self.decided and self.head_of(self.decided).after_decision(self.decided)

    def signers(self, outcome):
        return {sender for sender, proposal in self.accepts if self.proposals[proposal].outcome == outcome}


def ids_in(kind, body):
    match kind, body:
        case "proposal", (_, (_, leavers), ids):
            pass
        case "decision", ((_, leavers), *ids):
            pass
        case ("promise", (_, _, *ids)) | ("accept", ids):
            leavers = ()
        case _:
            return []
    notices = [notice for leaver in leavers for notice in leaver[3:]]
    require(all(notices))
    return [*notices, *(each for each in ids if each is not None)]


def passed(votes, entry_id):
    require(entry_id in votes)
    return votes[entry_id]


def by(peer, votes):
    return [each for each in votes.values() if each.sender == peer]


def held(entries, entry_id):
    if entry_id not in entries:
        raise NotKept
    return entries[entry_id]
