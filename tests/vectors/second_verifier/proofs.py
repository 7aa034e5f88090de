"""The proofs of docs/proofs.md but the shuffle. Each gives what it yields, or raises Refused."""

from functools import cache

from .encoding import L, Stream, number, require
from .group import ZERO, G, Vector, combine, encrypt
from .transcript import Transcript


def draw_weights(stream, count):
    return [1, *(stream.scalar() for _ in range(count - 1))]


@cache
def key(context, data):
    proof = Transcript(data, "key", context)
    public = proof.point()
    c, check = proof.challenge()
    check(proof.scalar() * G - c * public)
    return public


def same_scalar(proof, public, bases):
    products = tuple(proof.point(may_be_zero=base == ZERO) for base in bases)
    weights = draw_weights(proof.challenges("weights"), len(bases))
    c, check = proof.challenge()
    z = proof.scalar()
    check(z * G - c * public, z * combine(weights, bases) - c * combine(weights, products))
    return products


@cache
def reveal(context, public, ciphertexts, data):
    proof = Transcript(data, "reveal", context, public, ciphertexts)
    return same_scalar(proof, public, [a for a, _ in ciphertexts])


@cache
def blind(context, ciphertexts, data):
    proof = Transcript(data, "blind", context, ciphertexts)
    products = same_scalar(proof, proof.point(), [point for each in ciphertexts for point in each])
    return tuple(map(Vector, zip(products[::2], products[1::2], strict=True)))


@cache
def flip(context, key, ciphertexts, data):
    proof = Transcript(data, "flip", context, key, ciphertexts)
    outputs = proof.ciphertexts(len(ciphertexts))
    c, check = proof.challenge()
    commitments = []
    for old, new in zip(ciphertexts, outputs, strict=True):
        c0, z0, z1 = proof.scalars(3)
        commitments.append(encrypt(key, ZERO, z0) - c0 * (new - old))
        commitments.append(encrypt(key, ZERO, z1) - (c - c0) * (new + old))
    check(commitments)
    return outputs


@cache
def peek(context, public, batches, data):
    parts = [(viewer, number(len(batch)), batch) for viewer, batch in batches]
    proof = Transcript(data, "peek", context, public, parts)
    shares = tuple(proof.ciphertexts(len(batch)) for _, batch in batches)
    stream = proof.challenges("weights")
    c, check = proof.challenge()
    z = proof.scalar()
    commitments = [z * G - c * public]
    for (viewer, batch), sent in zip(batches, shares, strict=True):
        weights = draw_weights(stream, len(batch))
        folded = combine(weights, [a for a, _ in batch])
        expected = encrypt(viewer, z * folded, proof.scalar())
        commitments.append(expected - c * combine(weights, sent, Vector((ZERO, ZERO))))
    check(commitments)
    return shares


class Escrow:
    def __init__(self, context, public, threshold, holders, data):
        self.holders, self.threshold = dict(holders), threshold
        parts = [(number(holder), key) for holder, key in holders]
        self.proof = proof = Transcript(data, "escrow", context, public, number(threshold), parts)
        self.coefficients = (public, *proof.points(threshold - 1))
        self.sealed = {holder: (proof.point(), proof.scalar()) for holder in self.holders}
        c, check = proof.challenge()
        check([proof.scalar() * G - c * base for base, _ in self.sealed.values()])

    def is_good(self, holder, piece):
        return piece * G == combine([(holder + 1) ** k for k in range(self.threshold)], self.coefficients)

    def complaint_holds(self, context, holder, data):
        statement = self.proof.statement
        proof = Transcript(data, "escrow/complaint", context, statement, self.proof.data, number(holder))
        base, masked = self.sealed[holder]
        (shared,) = same_scalar(proof, self.holders[holder], [base])
        mask = Stream("escrow/mask", statement, number(holder), base, shared).scalar()
        return not self.is_good(holder, masked - mask)

    def rebuild(self, pieces):
        secret = 0
        for holder, piece in pieces.items():
            for other in pieces.keys() - {holder}:
                piece = piece * (other + 1) * pow(other - holder, -1, L)
            secret += piece
        require(secret * G == self.coefficients[0])
        return secret % L


escrow = cache(Escrow)
