"""Cheats that tell different peers different things, or say nothing at all."""

from crypto.hashing import digest, number
from p2pliar.log.match import MAX_EVIDENCE
from p2pliar.log.waiting_room import MAX_SET_ASIDE
from p2pliar.protocol.entries import Accept, Kind, Leaver, Outcome, Promise, Proposal, Wish, entry_id
from p2pliar.referee.joint import choices
from p2pliar.referee.joint.steps import Secrets, Task
from tests.cheats.cheat import CARD_GAMES, VOTING_GAMES, Cheat, Fate


class TwoMoves(Cheat):
    fate = Fate.EXPOSED
    rule = "signed two different messages for one step"
    games = VOTING_GAMES

    def versions(self):
        return [self.step(choices._bytes(index)) for index in (0, 1)]

    def script(self):
        yield from self.until_due()
        first, second = self.versions()
        self.send(first, to=self.others[:1])
        self.send(second, to=self.others[-1:])
        yield from self.silence()


class TwoShuffles(TwoMoves):
    games = CARD_GAMES
    task = Task.SHUFFLE

    def versions(self):
        other = Secrets(bytes(32), self.charter.match_id)
        return [self.step(self.honest_body()), self.step(self.honest_body(secrets=other))]


class TwoCommitments(TwoShuffles):
    games = VOTING_GAMES
    task = Task.COMMIT_COIN


class TwoSealedChoices(TwoShuffles):
    task = Task.SEAL


class TwoSignaturesOfTheCharter(TwoShuffles):
    games = Cheat.games
    task = Task.AGREE


class LateSecondVersion(TwoShuffles):
    """Signs an early step again, much later, hoping to play the match again from there."""

    games = Cheat.games

    def script(self):
        yield from self.until_due(Task.AGREE)
        first, second = self.versions()
        self.receive(self.send(first))
        yield from self.until(lambda: self.tip.place.step > 14)
        self.struck_at = self.tip.place.step
        self.send(second)
        yield from self.silence()

    def judge(self, player):
        assert player.councils[1].opening.step >= self.struck_at


class LongFork(TwoMoves):
    """Two honest peers bid on from one version, while the other two hold the other."""

    games = ("dice",)
    peers = 5
    number = 0

    def versions(self):
        return [self.step(choices._bytes(index)) for index in (1, 2)]

    def script(self):
        yield from self.until_due()
        table, start = self.table, self.tip.place.step
        table.apart = True
        for version, side in zip(self.versions(), ([1, 2], [3, 4]), strict=True):
            self.send(version, to=side)
        for peer in (1, 2):
            player = table.players[peer]
            player.choose(peer, 1)
            player.speak()
            table.players[3 - peer].receive(player.entries[-1])
        tips = [table.players[peer].chain.tip.place for peer in (1, 3)]
        assert [tip.step - start for tip in tips] == [3, 1]
        self.highest = tips[0].step
        table.heal()
        yield from self.silence()

    def judge(self, player):
        assert player.councils[1].opening.step == self.highest


class SplitsTheNetwork(Cheat):
    """Keeps two honest peers apart, and has each vote the other out. Only the records ever meet."""

    fate = Fate.EXPOSED
    games = ("dice",)
    rule = "in one ballot"
    splits = True
    number = 0

    def script(self):
        yield from self.until_due(Task.COMMIT_COIN)
        self.table.apart = True
        for friend, victim in ((1, 2), (2, 1)):
            self.vote_out(self.table.players[friend], victim)
        yield from self.silence()

    def vote_out(self, friend, victim):
        head = self.tip.head
        friend.wish_drop(victim)
        self.send(self.signed(Kind.WISH, Wish(victim, "dropped")), to=[friend.peer])
        friend.speak()
        promises = tuple(friend.council.promises)
        mine = self.send(self.vote(Promise(0, head, None)), to=[friend.peer])
        outcome = Outcome(head, (Leaver(victim, "dropped"),))
        proposal = self.vote(Proposal(0, outcome, (*promises, entry_id(mine))))
        self.send(proposal, to=[friend.peer])
        self.send(self.vote(Accept(entry_id(proposal))), to=[friend.peer])
        friend.speak()
        assert friend.status.departed == outcome.leavers


class ForksBehindAFlood(TwoCommitments):
    """Fills each honest peer's room for evidence, so that neither keeps the other's version."""

    games = ("dice",)
    number = 2
    rule = "the message has the wrong length"

    def script(self):
        yield from self.until_due()
        for peer, version in zip(self.others, self.versions(), strict=True):
            for entry in [version, *(self.step(bytes([junk])) for junk in range(MAX_EVIDENCE))]:
                self.send(entry, to=[peer])
        self.table.heal()
        yield from self.silence()


class KeepsFloodingAfterItsFork(ForksBehindAFlood):
    """Also crowds the other's version out of each peer's waiting room, before any vote asks for it."""

    def silence(self):
        for junk in range(MAX_SET_ASIDE):
            self.send(self.step(b"", previous=digest("junk", number(junk))))
        return super().silence()


class _Withholder(Cheat):
    fate = Fate.DROPPED
    games = ("lair",)

    def script(self):
        yield from self.until_due()
        yield from self.silence()


class WithholdsItsMove(_Withholder):
    games = VOTING_GAMES


class WithholdsACoinThatItDislikes(_Withholder):
    games = VOTING_GAMES
    task = Task.OPEN_COIN
    number = 2


class KeepsItsCupDown(_Withholder):
    games = ("dice",)
    task = Task.SHOW_DICE


class WithholdsItsShuffle(_Withholder):
    task = Task.SHUFFLE


class WithholdsItsEscrow(_Withholder):
    task = Task.ESCROW


class WithholdsPeekShares(_Withholder):
    task = Task.PEEK


class WithholdsADecryptionShare(_Withholder):
    task = Task.REVEAL
