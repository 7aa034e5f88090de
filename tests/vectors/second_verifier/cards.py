"""The requests on hidden values ("Steps" in docs/protocol.md)."""

from . import proofs
from .group import ZERO, hash_to_point, public, total
from .key import JointKey
from .shuffle import shuffle
from .steps import request


def point_of(value):
    return 2 * hash_to_point("value", value)


class Cards(JointKey):
    def __init__(self, charter):
        super().__init__(charter)
        self.values = {}  # point -> value
        self.revealed = {}  # By id, since a shuffler can give two hidden values the same ciphertext.

    def seen(self, hidden):
        """Its value, if it has been revealed."""
        return self.revealed.get(id(hidden), (None,))[0]

    def hide(self, value):
        self.values[point_of(value)] = value
        return public(point_of(value))

    def in_turn(self, check, values, *key):
        for peer in self.roster:
            sent = yield from self.step(
                [peer], lambda _, context, body, given=tuple(values): check(context, *key, given, body)
            )
            values = sent[peer]
        return values

    @request
    def flip(self, pairs):
        self.values.update({point_of(value): value for pair in pairs for value in pair})
        halves = [[public(hash_to_point("value", value)) for value in pair] for pair in pairs]
        key = yield from self.joint_key()
        flipped = yield from self.in_turn(proofs.flip, [a - b for a, b in halves], key)
        return [(a + b + d, a + b - d) for (a, b), d in zip(halves, flipped, strict=True)]

    @request
    def shuffle(self, *piles):
        return (yield from self.in_turn(shuffle, map(tuple, piles), (yield from self.joint_key())))

    @request
    def shuffle_own(self, piles):
        def read(peer, context, body):
            return shuffle(context, key, tuple(tuple(piles[seat]) for seat in seats[peer]), body)

        key, seats = (yield from self.joint_key()), self.by_peer(piles)
        sent = yield from self.step(seats, read)
        return {
            seat: list(pile) for peer in seats for seat, pile in zip(seats[peer], sent[peer], strict=True)
        }

    def decrypt(self, ciphertexts):
        def read(peer, context, body):
            return proofs.reveal(context, self.keys[peer].share, tuple(ciphertexts), body)

        shares = yield from self.step(self.roster if ciphertexts else [], read)
        return [
            b - total((each[at] for each in shares.values()), sum(self.published.values()) * a)
            for at, (a, b) in enumerate(ciphertexts)
        ]

    @request
    def reveal(self, ciphertexts):
        fresh = [each for each in ciphertexts if not self.seen(each)]
        for each, point in zip(fresh, (yield from self.decrypt(fresh)), strict=True):
            self.revealed[id(each)] = self.values[point], each
        return [self.seen(each) for each in ciphertexts]

    @request
    def peek(self, shown):
        """`shown` has each seat's values."""
        batches = {
            peer: (self.keys[peer].viewing, tuple(value for seat in seats for value in shown[seat]))
            for peer, seats in self.by_peer(shown).items()
        }

        def read(peer, context, body):
            others = tuple(batch for viewer, batch in batches.items() if viewer != peer)
            return proofs.peek(context, self.keys[peer].share, others, body)

        yield from self.step([peer for peer in self.roster if batches.keys() - {peer}], read)

    @request
    def count_equal(self, *groups):
        piles = [tuple((value,) for value in group) for group in groups]
        piles = yield from self.in_turn(shuffle, piles, (yield from self.joint_key()))
        blinded = yield from self.in_turn(proofs.blind, [value for pile in piles for (value,) in pile])
        points = yield from self.decrypt(blinded)
        return len(points) - len(set(points))

    @request
    def all_are(self, ciphertexts, value):
        difference = total(ciphertexts, public(-len(ciphertexts) * point_of(value)))
        return (yield from self.decrypt((yield from self.in_turn(proofs.blind, [difference])))) == [ZERO]
