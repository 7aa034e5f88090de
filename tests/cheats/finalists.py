"""Losers who try to escape or blur a result under version 2, and cheats who would rather have version 1."""

from dataclasses import replace

from p2pliar.log.local_table import local_charter, local_seed
from p2pliar.log.player import Player
from p2pliar.protocol.entries import Decision, Kind, Leaver, Notice, Outcome, Promise, Proposal, Wish
from p2pliar.referee.joint.steps import Task
from tests.cheats.cheat import Cheat, Fate


class _Finalist(Cheat):
    """Plays Poker before a witness, sends `attempts()` when it owes a choice, and no more."""

    protocols = (2,)
    games = ("poker",)
    witnesses = 1
    task = Task.SEAL

    def script(self):
        yield from self.until_due()
        self.victory = Outcome(self.tip.head, (Leaver(0, "cheated"),))
        for entry in self.attempts():
            self.send(entry)
        yield from self.silence()

    def judge(self, player):
        assert player.end.winners == (0,)


class PullsThePlug(_Finalist):
    fate = Fate.DROPPED

    def attempts(self):
        return []


class DecidesAloneWithoutGrounds(_Finalist):
    fate = Fate.DROPPED

    def attempts(self):
        yield self.vote(Decision(self.victory, None))


class DropsTheOtherAlone(_Finalist):
    fate = Fate.DROPPED
    task = Task.REVEAL

    def attempts(self):
        yield self.signed(Kind.WISH, Wish(0, "dropped"))
        yield self.vote(Promise(1, self.tip.head, None))


class DecidesAloneTwice(_Finalist):
    fate = Fate.EXPOSED
    rule = "decided alone twice"

    def attempts(self):
        return [self.vote(Decision(each, None)) for each in (self.victory, Outcome(self.tip.head, ()))]


class DecidesAsUnderVersion1(_Finalist):
    rule = "it lacks a majority's promises"

    def attempts(self):
        yield self.vote(Proposal(1, self.victory, ()))


class VotesAndGivesNotice(_Finalist):
    """Its notice lets the other decide alone, while its vote could help to decide something else."""

    fate = Fate.EXPOSED
    rule = "both voted and gave notice"

    def attempts(self):
        return [self.vote(Promise(0, self.tip.head, None)), self.signed(Kind.NOTICE, Notice(False, None))]


class GivesNoticeAndVotes(VotesAndGivesNotice):
    def attempts(self):
        return super().attempts()[::-1]


class ResignsAndWithholdsItsLastWord(_Finalist):
    """Claims to have spoken. Between two members alone, the other would wait for that message in vain."""

    fate = Fate.FRUITLESS
    also_gone = ((1, "resigned"),)

    def attempts(self):
        yield self.signed(Kind.NOTICE, Notice(True, None))


class WithholdsTheClosingVote(Cheat):
    """Leads the first ballot, and will not sign the result."""

    fate = Fate.FRUITLESS
    protocols = (2,)
    games = ("poker",)
    witnesses = 1
    number = 0

    def script(self):
        yield from self.until(lambda: self.tip.closing)
        self.send(self.vote(Promise(0, self.tip.head, None)))
        yield from self.silence()


class SignsTheCharterAsVersion1(Cheat):
    """Swaps one nonce for an old client's, and offers the others its first step under that charter."""

    fate = Fate.DISCARDED
    protocols = (2,)

    def script(self):
        old_nonce = local_charter("dice", [0, 1]).members[0].nonce
        members = (replace(self.charter.members[0], nonce=old_nonce), *self.charter.members[1:])
        downgraded = Player(replace(self.charter, members=members), self._key, local_seed(self.peer))
        assert downgraded.speak() and downgraded.charter.version == 1
        self.send(downgraded.entries[0])
        self.send(self.step(self.honest_body(), version=1))
        yield True


class TwoOfSixEjectAThird(Cheat):
    """Three of six play, at a full-quorum table. The other wish is that of a rash player."""

    fate = Fate.FRUITLESS
    protocols = (2,)
    games = ("dice",)
    witnesses = 3
    full_quorum = True
    number = 0

    def script(self):
        yield from self.until(lambda: self.status.begun and 2 in self.status.awaited)
        self.table.players[1].wish_drop(2)
        self.send(self.signed(Kind.WISH, Wish(2, "dropped")))
        assert {(0, 2), (1, 2)} == set(self.table.players[1].status.wishes)
        assert not self.table.players[1].voting
