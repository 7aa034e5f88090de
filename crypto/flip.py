"""Each ciphertext is secretly negated or not, and re-encrypted.

Cramer, Damgard and Schoenmakers, "Proofs of Partial Knowledge", CRYPTO 1994: an OR of two Chaum-Pedersen
proofs, that output - input (branch 0) or output + input (branch 1) encrypts the identity.
"""

from collections.abc import Sequence

from crypto import elgamal
from crypto.elgamal import Ciphertext, from_points, points_of
from crypto.errors import require
from crypto.group import BASE, IDENTITY, Point, combine
from crypto.hashing import digest
from crypto.proven import Proven
from crypto.transcript import Reader, Writer


def prove(
    context: bytes, seed: bytes, key: Point, ciphertexts: Sequence[Ciphertext]
) -> Proven[tuple[Ciphertext, ...]]:
    proof = Writer(_statement(context, key, ciphertexts), seed)
    branches = [proof.random.below(2) for _ in ciphertexts]
    randomness = proof.random.scalars(len(ciphertexts))
    outputs = tuple(
        elgamal.reencrypt(key, _signs(source)[branch], r)
        for source, branch, r in zip(ciphertexts, branches, randomness, strict=True)
    )
    proof.points(points_of(outputs))

    nonces = [proof.random.scalars(3) for _ in ciphertexts]
    commitments: list[Point] = []
    for source, output, branch, (k, false_c, false_z) in zip(
        ciphertexts, outputs, branches, nonces, strict=True
    ):
        true = elgamal.encrypt(key, IDENTITY, k)
        false = _commitment(key, _signs(source)[1 - branch], output, false_c, false_z)
        commitments += points_of((false, true) if branch else (true, false))

    c = proof.challenge("c", *commitments)
    proof.scalars([c])
    for branch, r, (k, false_c, false_z) in zip(branches, randomness, nonces, strict=True):
        true_c = c - false_c
        true_z = k + true_c * r
        proof.scalars((false_c, false_z, true_z) if branch else (true_c, true_z, false_z))
    return Proven(outputs, proof.data)


def verify(
    context: bytes, key: Point, ciphertexts: Sequence[Ciphertext], data: bytes
) -> tuple[Ciphertext, ...]:
    proof = Reader(_statement(context, key, ciphertexts), data, 5 * len(ciphertexts) + 1)
    outputs = from_points(proof.unproven_points(2 * len(ciphertexts)))
    challenge = proof.pending_challenge("c")
    [c] = proof.scalars(1)
    commitments: list[Point] = []
    for source, output in zip(ciphertexts, outputs, strict=True):
        c_0, z_0, z_1 = proof.scalars(3)
        kept, negated = _signs(source)
        commitments += _commitment(key, kept, output, c_0, z_0)
        commitments += _commitment(key, negated, output, c - c_0, z_1)
    require(c == challenge(*commitments), "the proof of the flips does not hold")
    return outputs


def _signs(source: Ciphertext) -> tuple[Ciphertext, Ciphertext]:
    return source, elgamal.negate(source)


def _commitment(key: Point, source: Ciphertext, output: Ciphertext, c: int, z: int) -> Ciphertext:
    """The commitment with which (c, z) shows that `output` re-encrypts `source`."""
    difference = elgamal.subtract(output, source)
    return Ciphertext(combine([z, -c], [BASE, difference.a]), combine([z, -c], [key, difference.b]))


def _statement(context: bytes, key: Point, ciphertexts: Sequence[Ciphertext]) -> bytes:
    elgamal.require_key(key)
    return digest("flip", context, key, *points_of(ciphertexts))
