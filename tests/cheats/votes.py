"""Cheats on notices, wishes and the vote that ends an epoch."""

from dataclasses import replace

from crypto import group
from p2pliar.log.council import MAX_BALLOT
from p2pliar.protocol.entries import (
    Accept,
    Decision,
    Head,
    Kind,
    Leaver,
    Notice,
    Outcome,
    Promise,
    Proposal,
    Wish,
    entry_id,
)
from p2pliar.referee.joint.steps import Task
from tests.cheats.cheat import CARD_GAMES, VOTING_GAMES, Cheat, Fate


class _Sender(Cheat):
    """Sends `entries_to_send()` when it owes a message at its kind of step, and no more."""

    games = VOTING_GAMES

    def script(self):
        yield from self.until_due()
        for entry in self.entries_to_send():
            self.send(entry)
        yield from self.silence()


class FalseKeyShare(_Sender):
    games = CARD_GAMES
    task = Task.REVEAL
    rule = "it is not the sender's key share"

    def entries_to_send(self):
        yield self.signed(Kind.NOTICE, Notice(False, group.write_scalar(7)))


class KeyShareWhereThereIsNoKey(FalseKeyShare):
    games = ("dice",)
    task = Task.CHOOSE


class GarbledNotice(_Sender):
    rule = "sent a bad notice to leave"

    def entries_to_send(self):
        yield self.signed(Kind.NOTICE, b"\x90")


class BackdatedNotice(_Sender):
    """Claims to have left before steps that it signed."""

    rule = "played on after its notice to leave"

    def entries_to_send(self):
        earlier = self.chain.position(self.chain._links[self.tip.place.previous].origin)
        while self.peer not in earlier.signers:
            earlier = self.chain.position(self.chain._links[earlier.place.previous].origin)
        yield self.signed(Kind.NOTICE, Notice(False, None), earlier.place)


class PlaysOnAfterItsNotice(_Sender):
    fate = Fate.EXPOSED
    games = Cheat.games
    rule = BackdatedNotice.rule

    def until_due(self):
        return super().until_due(Task.CHOOSE if self.charter.game == "dice" else Task.SEAL)

    def entries_to_send(self):
        yield self.signed(Kind.NOTICE, Notice(False, None))
        yield self.step(self.honest_body())


class TwoNotices(_Sender):
    fate = Fate.EXPOSED
    rule = "signed two notices to leave"

    def entries_to_send(self):
        return [self.signed(Kind.NOTICE, Notice(spoke, None)) for spoke in (True, False)]


class WishAgainstAPeerThatOwesNothing(_Sender):
    rule = "the table was not waiting for that peer"

    def entries_to_send(self):
        yield self.signed(Kind.WISH, Wish(0, "dropped"))


class WishAgainstItself(WishAgainstAPeerThatOwesNothing):
    """Would rather be recorded as dropped than as having resigned."""

    def entries_to_send(self):
        yield self.signed(Kind.WISH, Wish(self.peer, "dropped"))


class WishThatCallsAPeerACheat(_Sender):
    task = Task.OPEN_COIN
    rule = "that is no reason to drop a peer"

    def entries_to_send(self):
        yield self.signed(Kind.WISH, Wish(0, "cheated"))


class TwoWishesToMakeAMajority(_Sender):
    fate = Fate.EXPOSED
    task = Task.OPEN_COIN
    rule = "the sender has already asked for that"

    def entries_to_send(self):
        return [self.signed(Kind.WISH, Wish(0, why)) for why in ("dropped", "timed-out")]


class DropWithoutAVote(_Sender):
    rule = "it lacks a majority's promises"

    def entries_to_send(self):
        yield self.vote(Proposal(self.peer, Outcome(self.tip.head, (Leaver(0, "cheated"),)), ()))


class LoneWish(Cheat):
    fate = Fate.FRUITLESS
    games = VOTING_GAMES

    def script(self):
        yield from self.until_due(Task.OPEN_COIN)
        self.send(self.signed(Kind.WISH, Wish(0, "dropped")))


class RevivesAnOldWish(Cheat):
    """Peer 0 once grew tired of waiting for peer 2. The cheat adds its own wish when that suits it."""

    fate = Fate.FRUITLESS
    games = VOTING_GAMES

    def script(self):
        yield from self.until(lambda: self.status.begun and 2 in self.table.players[0].status.awaited)
        place = self.table.players[0].chain.tip.place
        self.table.players[0].wish_drop(2)
        yield from self.until_due(Task.CHOOSE)
        self.send(self.signed(Kind.WISH, Wish(2, "dropped"), place))


class RevivesAnOldWishAndVotes(Cheat):
    """Is named for promising the old place. The others must then see it off, and not peer 2 with it."""

    fate = Fate.EXPOSED
    games = VOTING_GAMES
    rule = "voted to take back steps that it had signed"

    def script(self):
        yield from self.until(lambda: self.status.begun and 2 in self.table.players[0].status.awaited)
        old = self.table.players[0].chain.tip
        self.table.players[0].wish_drop(2)
        yield from self.until_due(Task.SHOW_DICE if self.charter.game == "dice" else Task.CHOOSE)
        self.send(self.signed(Kind.WISH, Wish(2, "dropped"), old.place))
        self.send(self.vote(Promise(0, old.head, None)))
        yield from self.silence()


class LeadsABallotOnARevivedWish(Cheat):
    """Peers 2 and 3 once grew tired of peer 4. An accomplice is named for reviving that, and the cheat, which
    is not, proposes the drop. In the next ballot it reports its proposal as accepted."""

    fate = Fate.DROPPED
    games = ("dice",)
    peers = 5
    number = 0
    accomplice = 1, RevivesAnOldWishAndVotes.rule

    def script(self):
        yield from self.until_due(Task.COMMIT_COIN)
        old = self.tip
        for peer in (2, 3):
            self.table.players[peer].wish_drop(4)
        yield from self.until_due(Task.SHOW_DICE)
        del self.table.players[1]
        self.send(self.signed(Kind.WISH, Wish(4, "dropped"), old.place, sender=1))
        self.send(self.vote(Promise(0, old.head, None), sender=1))
        while len(self.council.promises) <= len(self.others):
            yield False
        head = self.council.required(cast.vote for cast in self.council.promises.values())
        outcome = Outcome(head, (Leaver(1, "cheated"), Leaver(4, "dropped")))
        assert self.justifies(outcome)
        proposal = entry_id(self.send(self.vote(Proposal(0, outcome, tuple(self.council.promises)))))
        self.send(self.vote(Accept(proposal)))
        self.send(self.vote(Promise(2, head, proposal)))
        yield from self.silence()


class DeclaresItselfTheWinner(Cheat):
    """At a table for two, decides that the other peer has cheated."""

    fate = Fate.FRUITLESS
    games = ("poker",)

    def script(self):
        yield from self.until(lambda: self.end is None and self.tip.step.task is Task.SEAL)
        far = Head(10**6, self.tip.place.previous)
        self.send(self.vote(Proposal(0, Outcome(far, (Leaver(0, "cheated"),)), ())))


class _Voter(Cheat):
    """Leads the first ballot of the vote that sees off peer 4, with the promises of all the others."""

    games = VOTING_GAMES
    peers = 5
    number = 0
    resigner = 4
    also_gone = ((4, "resigned"),)

    def script(self):
        yield from self.until(lambda: self.voting)
        if self.accomplice:
            del self.table.players[self.accomplice[0]]
        while len(self.council.promises) < len(self.others):
            yield False
        self.cited = tuple(self.council.promises)
        self.head = self.council.required(cast.vote for cast in self.council.promises.values())
        self.outcome = Outcome(self.head, self.grounds.leavers(self.council))
        self.proposal = Proposal(0, self.outcome, self.cited)
        for vote in self.votes():
            self.send(vote if isinstance(vote, bytes) else self.vote(vote))
        yield from self.silence()

    def accept(self, proposal):
        return Accept(entry_id(self.vote(proposal)))


class TwoPromises(_Voter):
    fate = Fate.EXPOSED
    rule = "signed two promises in one ballot"

    def votes(self):
        return [Promise(0, head, None) for head in (self.head, Head(self.head.step, bytes(32)))]


class TwoProposals(_Voter):
    fate = Fate.EXPOSED
    rule = "signed two proposals in one ballot"

    def votes(self):
        return [self.proposal, Proposal(0, self.outcome, self.cited[1:])]


class TwoAccepts(TwoProposals):
    """Its accomplice accepts both proposals."""

    accomplice = 1, "voted twice in one ballot"
    peers = 6
    games = ("dice",)

    def votes(self):
        proposals = [self.proposal, Proposal(0, self.outcome, self.cited[::-1])]
        return proposals + [self.vote(self.accept(each), sender=1) for each in proposals]


class MajorityThatRewinds(Cheat):
    """Its accomplice resigns, and the two decide to play on from the start, knowing what they now know."""

    fate = Fate.EXPOSED
    games = ("dice",)
    number = 0
    rule = "voted to take back steps that it had signed"
    accomplice = 1, rule
    also_gone = ((1, "resigned"),)

    def script(self):
        yield from self.until_due(Task.COMMIT_COIN)
        start = self.tip.head
        yield from self.until_due(Task.SHOW_DICE)
        del self.table.players[1]
        notice = self.send(self.signed(Kind.NOTICE, Notice(True, None), sender=1))
        promises = [self.send(self.vote(Promise(0, start, None), sender=peer)) for peer in (0, 1)]
        cited = entry_id(notice) if self.council.electorate.cites_notices else b""
        outcome = Outcome(start, (Leaver(1, "resigned", None, cited),))
        proposal = self.send(self.vote(Proposal(0, outcome, tuple(map(entry_id, promises)))))
        for peer in (0, 1):
            self.send(self.vote(Accept(entry_id(proposal)), sender=peer))
        yield from self.silence()


class FalsePromise(_Voter):
    """Accepts a proposal, and then promises a later ballot as if it had not."""

    fate = Fate.EXPOSED
    rule = "signed a promise that hides or is broken by one of its votes"

    def votes(self):
        return [self.proposal, self.accept(self.proposal), Promise(1, self.head, None)]


class BrokenPromise(FalsePromise):
    def votes(self):
        return [Promise(1, self.head, None), self.proposal, self.accept(self.proposal)]


class PromiseOfAnOldHead(_Voter):
    rule = MajorityThatRewinds.rule

    def votes(self):
        return [Promise(0, Head(1, bytes(32)), None)]


class ProposalThatRewinds(_Voter):
    rule = "its promises do not allow it"

    def votes(self):
        earlier = Head(self.head.step - 1, self.chain._links[self.head.previous].origin)
        return [Proposal(0, Outcome(earlier, self.outcome.leavers), self.cited)]


class OnePromiseCountedThrice(_Voter):
    rule = "it lacks a majority's promises"

    def votes(self):
        return [Proposal(0, self.outcome, self.cited[:1] * 3)]


class UsurpedBallot(_Voter):
    rule = "the ballot is another peer's to lead"

    def votes(self):
        return [Proposal(1, self.outcome, self.cited)]


class PromisesOfAnotherBallot(_Voter):
    rule = "it cites another ballot"

    def votes(self):
        return [Proposal(self.peers, self.outcome, self.cited)]


class BallotBeyondTheLast(_Voter):
    rule = "there is no such ballot"

    def votes(self):
        return [Promise(MAX_BALLOT + 1, self.head, None)]


class DropWithoutGrounds(_Voter):
    """Slips an honest peer in among the leavers. Nobody accepts, and the cheat then falls silent."""

    fate = Fate.DROPPED

    def votes(self):
        proposal = Proposal(0, Outcome(self.head, (Leaver(2, "cheated"), *self.outcome.leavers)), self.cited)
        return [proposal, self.accept(proposal)]


class LeaverThatCitesNoNotice(_Voter):
    """Proposes as under version 1."""

    fate = Fate.DROPPED
    protocols = (2,)

    def votes(self):
        leavers = tuple(replace(each, notice=b"") for each in self.outcome.leavers)
        proposal = Proposal(0, Outcome(self.head, leavers), self.cited)
        return [proposal, self.accept(proposal)]

    def judge(self, player):
        assert player.status.departed[0].notice


class NoticeCitedUnderVersion1(_Voter):
    protocols = (1,)
    rule = "it has the wrong number of fields"

    def votes(self):
        leavers = tuple(replace(each, notice=self.cited[0]) for each in self.outcome.leavers)
        return [Proposal(0, Outcome(self.head, leavers), self.cited)]


class DecidesAloneAmongFive(_Voter):
    protocols = (2,)
    rule = "only one of a roster of two decides alone"

    def votes(self):
        return [Decision(self.outcome, None)]


class StallsItsBallot(_Voter):
    fate = Fate.DROPPED

    def votes(self):
        return []
