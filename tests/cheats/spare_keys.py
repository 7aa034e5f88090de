"""Cheats on Lair's escrow."""

from unittest import mock

from crypto import escrow, group
from p2pliar.referee.joint.steps import Task
from tests.cheats.cheat import Cheat, Fate


class _Escrower(Cheat):
    games = ("lair",)
    real_group = True
    task = Task.ESCROW

    def dealt_by(self, dealer):
        link = self.chain._links[self.tip.place.previous]
        return link.answer[dealer]

    def complaint(self, dealer, key=None):
        voice, key = self.voice(), key or self._secrets.escrow_key
        return bytes([dealer]) + escrow.complain(
            voice.context, voice.seed, self.dealt_by(dealer), self.peer, key
        )


class BadEscrowPiece(_Escrower):
    """Only its holder can see that the piece is false, and its complaint shows the others."""

    fate = Fate.EXPOSED
    rule = "handed out a false piece of its spare key"

    def body(self):
        evaluate = escrow._evaluate
        with mock.patch.object(escrow, "_evaluate", lambda terms, to: evaluate(terms, to) + (to == 0)):
            return self.honest_body()


class EscrowUnderACopiedEphemeralKey(_Escrower):
    """A complaint about this piece would open one that an honest dealer sent."""

    rule = "the proof of the escrow does not hold"

    def body(self):
        honest, theirs = self.honest_body(), self.tip.sound[0][0].value
        return honest[:32] + theirs.sealed[2].ephemeral + honest[64:]


class FalseComplaint(_Escrower):
    task = Task.CONFIRM
    rule = "it complained of a piece that is good"

    def body(self):
        return self.complaint(0)


class ComplaintWithAForgedSecret(_Escrower):
    """Tries to frame an honest dealer by opening its piece with the wrong key."""

    task = Task.CONFIRM
    rule = "the proof of the complaint does not hold"

    def body(self):
        return self.complaint(0, key=7)


class ComplaintAgainstNobody(_Escrower):
    task = Task.CONFIRM
    rule = "the complaint is against nobody who dealt to it"

    def body(self):
        return b"\x09" + self.complaint(0)[1:]


class ComplaintAgainstItself(ComplaintAgainstNobody):
    def body(self):
        return bytes([self.peer]) + self.complaint(0)[1:]


class FalsePieceOfALostShare(_Escrower):
    """Peer 4 vanishes, and the cheat spoils the rebuilding of its share."""

    real_group = False
    peers = 5
    task = Task.RECOVER
    rule = "the piece does not match the escrow"
    also_gone = ((4, "dropped"),)

    def script(self):
        yield from self.until(lambda: self.status.choosing)
        self.table.players.pop()
        yield from self.until_due()
        self.send(self.step(group.write_scalar(7)))
        yield from self.silence()
