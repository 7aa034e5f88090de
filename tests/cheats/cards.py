"""Cheats on hidden values. Each runs the real prover, in the real group, on a false witness."""

from unittest import mock

from nacl.bindings import crypto_core_ed25519_add as curve_add

from crypto import elgamal, flip, group, keys, peek, reveal, same_scalar, shuffle
from crypto.elgamal import Ciphertext
from p2pliar.referee.joint import commitments
from p2pliar.referee.joint.keyring import _key_context
from p2pliar.referee.joint.steps import Task
from tests.cheats.cheat import CARD_GAMES, Cheat
from tests.crypto.bad_points import NON_CANONICAL, OFF_CURVE, ORDER_8

STRANGER = 1234567


class _Prover(Cheat):
    games = CARD_GAMES
    real_group = True

    def body_with(self, module, name, forged):
        """The honest message, made with `forged(original, ...)` in place of one function."""
        original = getattr(module, name)
        with mock.patch.object(module, name, lambda *arguments: forged(original, *arguments)):
            return self.honest_body()


class _Shuffler(_Prover):
    task = Task.SHUFFLE
    rule = "the shuffled rows are not the rows that went in"

    def body(self):
        return self.body_with(shuffle, "_mix", lambda mix, key, pile, *rest: mix(key, self.rows(pile), *rest))


class StackedDeck(_Shuffler):
    """Keeps the first card on top, and proves a shuffle that would not."""

    def body(self):
        def stacked(mix, key, pile, order, randomness):
            return mix(key, pile, [0, *(source for source in order[::-1] if source)], randomness)

        return self.body_with(shuffle, "_mix", stacked)


class DuplicatedCard(_Shuffler):
    def rows(self, pile):
        return (pile[1], *pile[1:])


class ReplacedCard(_Shuffler):
    def rows(self, pile):
        ace = elgamal.plain(self.chain.main.referee.vault._point("As"))
        return ((ace, *pile[0][1:]), *pile[1:])


class LieTurnedTrue(_Shuffler):
    """Swaps the truths of two of its own cards while shuffling its hand."""

    games = ("lair",)
    task = Task.SHUFFLE_OWN

    def rows(self, pile):
        first, *middle, last = pile
        return ((*first[:-1], last[-1]), *middle, (*last[:-1], first[-1]))


class CopiedShuffle(_Prover):
    """Sends the previous peer's shuffle and proof as its own."""

    task = Task.SHUFFLE
    rule = "shuffl"

    def body(self):
        return self.last_body_of(0)


class ChosenTruth(_Prover):
    """Replaces a flipped pair with a value that it knows."""

    games = ("lair",)
    task = Task.FLIP
    rule = "the proof of the flips does not hold"

    def body(self):
        return self.body_with(flip, "_signs", lambda _, source: (elgamal.plain(group.BASE),) * 2)


class FalseShare(_Prover):
    task = Task.REVEAL
    rule = "the proof of the shares does not hold"

    def body(self):
        return self.body_with(
            same_scalar, "write", lambda write, proof, _, bases: write(proof, STRANGER, bases)
        )


class ShareOfAnotherCard(_Prover):
    task = Task.REVEAL
    rule = FalseShare.rule

    def body(self):
        def other(prove, context, seed, secret, ciphertexts):
            return prove(context, seed, secret, [Ciphertext(b, a) for a, b in ciphertexts])

        return self.body_with(reveal, "prove", other)


class CopiedShares(_Prover):
    task = Task.REVEAL
    rule = FalseShare.rule

    def script(self):
        yield from self.until_due()
        while 0 not in self.tip.signers:
            yield False
        self.send(self.step(self.last_body_of(0)))
        yield from self.silence()


class FalsePeekShare(_Prover):
    task = Task.PEEK
    rule = "the proof of the encrypted shares does not hold"

    def body(self):
        return self.body_with(
            peek, "encrypt", lambda encrypt, key, share, r: encrypt(key, group.add(share, group.BASE), r)
        )


class MisaddressedShare(FalsePeekShare):
    """Encrypts the others' shares to its own viewing key."""

    def body(self):
        mine = keys.public_key(self._secrets.viewing_key)
        return self.body_with(peek, "encrypt", lambda encrypt, _, share, r: encrypt(mine, share, r))


class UnevenBlinding(_Prover):
    """Blinds with another factor than the one that it shows."""

    games = ("lair",)
    task = Task.BLIND
    options = (("edition", "original"),)
    wanted_claim = "all-truth"
    rule = "the proof of the blinding does not hold"
    body = FalseShare.body


class BlindingByZero(UnevenBlinding):
    """Would make every comparison come out equal."""

    rule = "a point is the identity"

    def body(self):
        return (
            group.IDENTITY
            + self.body_with(same_scalar, "write", lambda write, proof, _, bases: write(proof, 0, bases))[
                group.POINT_SIZE :
            ]
        )


class RogueKey(_Prover):
    """Picks a share that cancels the first peer's, without knowing its secret."""

    task = Task.KEYS
    rule = "the proof of the key does not hold"

    def body(self):
        honest, theirs = self.honest_body(), self.last_body_of(0)
        return group.subtract(honest[:32], theirs[:32]) + honest[32:]


class CopiedKeyProof(RogueKey):
    """Takes the first peer's viewing key, proof and all."""

    def body(self):
        honest, viewing = self.honest_body(), slice(keys.SIZE, 2 * keys.SIZE)
        return honest.replace(honest[viewing], self.last_body_of(0)[viewing])


class KeyChangedAfterCommitting(_Prover):
    task = Task.KEYS
    rule = "the opening does not match the commitment"

    def body(self):
        voice = self.voice()
        other = keys.prove(_key_context(voice.context, "key share"), voice.seed, STRANGER)
        return other.data + self.honest_body()[keys.SIZE :]


class PaddedKeyCommitment(_Prover):
    """Commits to its share and a byte more, and opens that soundly."""

    rule = "the key share is not the one committed to"

    def script(self):
        first, padded = self.tip.place, keys.public_key(self._secrets.key_share) + b"x"
        sealed = commitments._commit(self.peer, self._secrets, first, "key share", padded)
        self.say(self.honest_body()[:32] + sealed)
        yield from self.until_due(Task.KEYS)
        honest = self.honest_body()
        self.send(self.step(honest[:-32] + b"x" + honest[-32:]))
        yield from self.silence()


class SmallOrderKey(_Prover):
    task = Task.KEYS
    rule = "a point is not in the group"
    point = ORDER_8

    def body(self):
        return self.point + self.honest_body()[group.POINT_SIZE :]


class IdentityKey(SmallOrderKey):
    rule = "a point is the identity"
    point = group.IDENTITY


class NonCanonicalPoint(SmallOrderKey):
    task = Task.SHUFFLE
    rule = "a point is not canonical"
    point = NON_CANONICAL[0]


class ShareOffTheCurve(SmallOrderKey):
    task = Task.REVEAL
    point = OFF_CURVE


class ShareWithASmallOrderPart(SmallOrderKey):
    """A proof over the whole curve would let this through one time in eight."""

    task = Task.REVEAL

    def body(self):
        honest = self.honest_body()
        return curve_add(honest[:32], ORDER_8) + honest[32:]


class UnreducedScalar(_Prover):
    task = Task.REVEAL
    rule = "a scalar is not reduced"

    def body(self):
        honest = self.honest_body()
        return honest[:-32] + (group.read_scalar(honest[-32:]) + group.ORDER).to_bytes(32, "little")


class TruncatedProof(_Prover):
    task = Task.SHUFFLE
    rule = "the proof has the wrong length"

    def body(self):
        return self.honest_body()[:-32]
