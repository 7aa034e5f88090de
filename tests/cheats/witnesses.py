"""Witnesses that lie. Peers 0 and 1 play Poker, and the cheat has no seat."""

from dataclasses import replace

from p2pliar.protocol.entries import Decision, Head, Kind, Leaver, Notice, Outcome, Promise, Proposal, Wish
from tests.cheats.cheat import Cheat, Fate


class _Witness(Cheat):
    """Sends `lies()` while the table waits for peer 1 to choose, and no more."""

    protocols = (2,)
    games = ("poker",)
    witnesses = 1
    number = 2

    def script(self):
        yield from self.until(lambda: self.status.choosing and 1 in self.status.awaited)
        self.against = Outcome(self.tip.head, (Leaver(1, "dropped"),))
        for entry in self.lies():
            self.send(entry)
        yield from self.silence()


class WitnessThatCallsAPlayerGone(_Witness):
    fate = Fate.FRUITLESS

    def lies(self):
        return [self.signed(Kind.WISH, Wish(1, "dropped")), self.vote(Promise(0, self.tip.head, None))]


class WitnessesThatOutnumberThePlayers(WitnessThatCallsAPlayerGone):
    """Three of five are over half of the charter, but none of the roster."""

    witnesses = 3

    def script(self):
        yield from self.until(lambda: self.status.choosing and 1 in self.status.awaited)
        for player in self.table.players[3:]:
            player.wish_drop(1)
        yield from super().script()


class WitnessThatPromisesAnUnknownHead(_Witness):
    fate = Fate.FRUITLESS

    def lies(self):
        return [self.vote(Promise(ballot, Head(10**6, bytes(32)), None)) for ballot in (0, 1, 1000)]


class WitnessThatMoves(_Witness):
    rule = "it was not the sender's turn"

    def lies(self):
        yield self.step(bytes(32))


class WitnessThatResigns(_Witness):
    rule = "the sender is not on the roster"

    def lies(self):
        yield self.signed(Kind.NOTICE, Notice(False, None))


class WitnessThatDecides(WitnessThatResigns):
    def lies(self):
        yield self.vote(Decision(self.against, None))


class WitnessThatLeadsABallot(_Witness):
    rule = "the ballot is another peer's to lead"

    def lies(self):
        yield self.vote(Proposal(2, self.against, ()))


class WitnessThatPromisesTwice(_Witness):
    fate = Fate.EXPOSED
    rule = "signed two promises in one ballot"

    def lies(self):
        head = self.tip.head
        return [self.vote(Promise(0, each, None)) for each in (head, replace(head, previous=bytes(32)))]


class WitnessThatRevivesAnOldWish(_Witness):
    """Peer 0 once grew tired of waiting. A witness signs no steps that would show it to be late."""

    fate = Fate.FRUITLESS

    def script(self):
        tired = self.table.players[0]
        yield from self.until(lambda: tired.status.begun and 1 in tired.status.awaited)
        self.old = tired.chain.tip
        tired.wish_drop(1)
        yield from self.until(lambda: self.tip.place.step > self.old.place.step + 2)
        yield from super().script()

    def lies(self):
        wish = self.signed(Kind.WISH, Wish(1, "dropped"), self.old.place)
        return [wish, self.vote(Promise(0, self.old.head, None))]
