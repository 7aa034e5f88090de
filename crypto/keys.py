"""A public key with a proof that its owner knows the secret.

Schnorr, "Efficient Signature Generation by Smart Cards", Journal of Cryptology 1991.
"""

from crypto.errors import require
from crypto.group import BASE, ORDER, Point, combine, multiply_base
from crypto.hashing import digest
from crypto.proven import Proven
from crypto.transcript import FIELD_SIZE, Reader, Writer

_FIELDS = 3
SIZE = _FIELDS * FIELD_SIZE


def public_key(secret: int) -> Point:
    if secret % ORDER == 0:
        raise ValueError("a secret key cannot be zero")
    return multiply_base(secret)


def prove(context: bytes, seed: bytes, secret: int) -> Proven[Point]:
    public = public_key(secret)
    proof = Writer(_statement(context), seed, secret)
    proof.points([public])
    k = proof.random.scalar()
    c = proof.challenge("c", multiply_base(k))
    proof.scalars([c, k + c * secret])
    return Proven(public, proof.data)


def verify(context: bytes, data: bytes) -> Point:
    proof = Reader(_statement(context), data, _FIELDS)
    [public] = proof.unproven_points(1)
    challenge = proof.pending_challenge("c")
    c, z = proof.scalars(2)
    require(c == challenge(combine([z, -c], [BASE, public])), "the proof of the key does not hold")
    return public


def _statement(context: bytes) -> bytes:
    return digest("key", context)
