"""Ciphertexts multiplied by one secret non-zero scalar: equal messages stay equal, and zero stays zero."""

from collections.abc import Sequence

from crypto import same_scalar
from crypto.elgamal import Ciphertext, from_points, points_of
from crypto.group import multiply_base
from crypto.hashing import digest
from crypto.proven import Proven
from crypto.transcript import Reader, Writer


def prove(context: bytes, seed: bytes, ciphertexts: Sequence[Ciphertext]) -> Proven[tuple[Ciphertext, ...]]:
    proof = Writer(_statement(context, ciphertexts), seed)
    factor = proof.random.scalar()
    proof.points([multiply_base(factor)])
    blinded = from_points(same_scalar.write(proof, factor, points_of(ciphertexts)))
    return Proven(blinded, proof.data)


def verify(context: bytes, ciphertexts: Sequence[Ciphertext], data: bytes) -> tuple[Ciphertext, ...]:
    proof = Reader(_statement(context, ciphertexts), data, 1 + same_scalar.fields(2 * len(ciphertexts)))
    # The reader refuses the identity, which is what shows that the factor is not zero.
    [public_factor] = proof.unproven_points(1)
    return from_points(same_scalar.read(proof, public_factor, points_of(ciphertexts), "blinding"))


def _statement(context: bytes, ciphertexts: Sequence[Ciphertext]) -> bytes:
    return digest("blind", context, *points_of(ciphertexts))
