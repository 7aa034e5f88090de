"""Entries that prove nothing about anyone, attempts to frame an honest peer, and floods."""

from dataclasses import replace

from crypto.hashing import digest, number
from crypto.signing import SigningKey
from p2pliar.log.local_table import LocalTable, local_charter
from p2pliar.log.match import MAX_EVIDENCE
from p2pliar.log.waiting_room import MAX_SET_ASIDE, MAX_SET_ASIDE_BYTES
from p2pliar.protocol.entries import MAX_ENTRY, SIGNATURE_SIZE, Head, Kind, Notice, Promise, Wish, sign
from tests.cheats.cheat import VOTING_GAMES, Cheat, Fate


class _Forger(Cheat):
    """Sends `forgeries()` at the first choice, and then plays on honestly."""

    fate = Fate.DISCARDED

    def script(self):
        yield from self.until(lambda: self.status.choosing)
        for entry in list(self.forgeries()):
            self.send(entry)

    def last_entry_of(self, peer):
        return next(entry for entry in self.entries[::-1] if self.table.players[peer].is_own(entry))


class Noise(_Forger):
    def forgeries(self):
        return [b"", digest("noise") * 9, bytes(SIGNATURE_SIZE) + b"\x91" * 5000]


class ReplayFromAnotherMatch(_Forger):
    """Replays what the same peers signed in an earlier match."""

    def forgeries(self):
        charter = self.charter
        earlier = LocalTable(
            local_charter(charter.game, range(len(charter.members)), charter.options, seed=9)
        )
        earlier.play(until=lambda: len(earlier.players[0].entries) > 8)
        return earlier.players[0].entries


class OwnMoveUnderAnotherMatchId(_Forger):
    def forgeries(self):
        return [self.step(bytes(4), match=bytes(32))]


class ReplayWithinTheMatch(_Forger):
    """Tries to make an honest peer seem to sign twice."""

    def forgeries(self):
        return self.entries


class BadMoveInAnotherName(_Forger):
    def forgeries(self):
        return [self.step(b"bad", sender=0)]


class AlteredMessageOfAnHonestPeer(_Forger):
    def forgeries(self):
        entry = self.last_entry_of(0)
        return [entry[:-1] + bytes([entry[-1] ^ 1])]


class HonestStepPassedOffAsANotice(_Forger):
    def forgeries(self):
        return [self.last_entry_of(0).replace(b"\xa4step", b"\xa6notice", 1)]


class HonestMessageEncodedAnotherWay(_Forger):
    def forgeries(self):
        entry = self.last_entry_of(0)
        return [entry[:SIGNATURE_SIZE] + b"\xdc\x00\x08" + entry[SIGNATURE_SIZE + 1 :]]


class ForgedNotice(_Forger):
    def forgeries(self):
        return [self.signed(Kind.NOTICE, Notice(False, None), sender=0)]


class ForgedWishes(_Forger):
    games = VOTING_GAMES

    def forgeries(self):
        victim = self.tip.step.speakers[0]
        return [self.signed(Kind.WISH, Wish(victim, "dropped"), sender=peer) for peer in self.others]


class ForgedVotes(_Forger):
    games = VOTING_GAMES

    def forgeries(self):
        return [
            self.signed(Kind.PROMISE, Promise(1, self.tip.head, None), sender=peer) for peer in self.others
        ]


class Stranger(_Forger):
    """Signs with a key that is not in the charter."""

    def forgeries(self):
        messages = (self.message(Kind.STEP, b"", sender=sender) for sender in (-1, 0, 7))
        return [sign(SigningKey(bytes(32)), message).entry for message in messages]


class OtherProtocolVersion(_Forger):
    def forgeries(self):
        return [
            self.step(b"", version=3 - self.charter.version),
            sign(self._key, replace(self.message(Kind.STEP, b""), kind="x")).entry,
        ]


class WrongEpoch(_Forger):
    def forgeries(self):
        return [self.step(b"", epoch=epoch) for epoch in (-1, 1)]


class OversizedEntry(_Forger):
    def forgeries(self):
        return [self.step(bytes(MAX_ENTRY))]


class SeedBeforeTheEnd(_Forger):
    def forgeries(self):
        return [self.signed(Kind.SEED, self._secrets.seed)]


class FalseSeed(Cheat):
    """It only keeps its hands closed in the replay."""

    fate = Fate.DISCARDED

    def script(self):
        yield from self.until(lambda: self.end is not None)
        self.send(self.signed(Kind.SEED, bytes(32)))
        yield from self.silence()


class FloodOnUnknownHistories(_Forger):
    games = ("dice",)
    count, size = MAX_SET_ASIDE + 50, 0

    def forgeries(self):
        return (self.step(bytes(self.size), previous=digest("x", number(at))) for at in range(self.count))

    def judge(self, player):
        held = [waiting.signed.entry for waiting in player._waiting_room]
        assert 0 < len(held) <= MAX_SET_ASIDE
        assert sum(map(len, held)) <= MAX_SET_ASIDE_BYTES


class FloodOfLargeEntries(FloodOnUnknownHistories):
    count, size = 40, MAX_ENTRY - 1000


class FloodOfBadMessages(Cheat):
    games = ("dice",)
    rule = "it was not the sender's turn"

    def script(self):
        yield from self.until(lambda: self.peer not in self.tip.step.speakers)
        for entry in [self.flood(at) for at in range(3 * MAX_EVIDENCE)]:
            self.send(entry)
        yield from self.silence()

    def flood(self, at):
        return self.step(number(at))

    def judge(self, player):
        kept = sum(arrival.kept for arrival in self.table.arrivals)
        assert kept <= (MAX_EVIDENCE + 1) * len(self.others) < len(self.table.arrivals)


class FloodOfVersions(FloodOfBadMessages):
    """Each is a sound first step, and so another branch to follow."""

    fate = Fate.EXPOSED
    rule = "signed two different messages for one step"

    def flood(self, at):
        return self.step(digest("x", number(at)) * 2, self.chain.position(self.charter.match_id).place)

    def script(self):
        yield from self.until(lambda: self.status.choosing)
        self.send(self.last_own_entry())
        for at in range(3 * MAX_EVIDENCE):
            self.send(self.flood(at))
        yield from self.silence()

    def last_own_entry(self):
        return next(filter(self.is_own, self.entries))


class FloodOfPromises(FloodOfBadMessages):
    fate = Fate.EXPOSED
    rule = "signed two promises in one ballot"

    def flood(self, at):
        return self.vote(Promise(0, Head(self.tip.place.step, digest("x", number(at))), None))


class BloatedPromise(Cheat):
    """A thousand of these would otherwise be sound votes, and fill every record."""

    games = ("dice",)
    rule = "its head is no hash"

    def script(self):
        yield from self.until_due()
        self.send(self.vote(Promise(0, Head(self.tip.place.step, bytes(100_000)), None)))
        yield from self.silence()
