"""Decryption shares that everyone may see: secret * a for each ciphertext, with a Chaum-Pedersen proof."""

from collections.abc import Sequence

from crypto import same_scalar
from crypto.elgamal import Ciphertext, points_of
from crypto.group import Point
from crypto.hashing import digest
from crypto.keys import public_key
from crypto.proven import Proven
from crypto.transcript import Reader, Writer


def prove(
    context: bytes, seed: bytes, secret: int, ciphertexts: Sequence[Ciphertext]
) -> Proven[tuple[Point, ...]]:
    proof = Writer(_statement(context, public_key(secret), ciphertexts), seed, secret)
    shares = same_scalar.write(proof, secret, [ciphertext.a for ciphertext in ciphertexts])
    return Proven(shares, proof.data)


def verify(
    context: bytes, public: Point, ciphertexts: Sequence[Ciphertext], data: bytes
) -> tuple[Point, ...]:
    proof = Reader(_statement(context, public, ciphertexts), data, same_scalar.fields(len(ciphertexts)))
    return same_scalar.read(proof, public, [ciphertext.a for ciphertext in ciphertexts], "shares")


def _statement(context: bytes, public: Point, ciphertexts: Sequence[Ciphertext]) -> bytes:
    return digest("reveal", context, public, *points_of(ciphertexts))
