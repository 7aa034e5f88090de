"""Decryption shares encrypted to viewing keys, with a proof that anyone can check.

Each share is (rG, xa + rV). A batch is folded with random weights into one such pair (R, E) over one A, and
a Schnorr proof for linear relations (Camenisch and Stadler, "Proof Systems for General Statements about
Discrete Logarithms", 1997) shows X = xG, R = rG and E = xA + rV, with the same x in every batch.
"""

from collections.abc import Sequence

from crypto.elgamal import Ciphertext, encrypt, from_points, points_of, require_key
from crypto.errors import require
from crypto.group import BASE, Point, combine, multiply, multiply_base
from crypto.hashing import digest, number
from crypto.keys import public_key
from crypto.proven import Proven
from crypto.same_scalar import fold
from crypto.transcript import Reader, Transcript, Writer

Batches = Sequence[tuple[Point, Sequence[Ciphertext]]]
Shares = tuple[tuple[Ciphertext, ...], ...]


def prove(context: bytes, seed: bytes, secret: int, batches: Batches) -> Proven[Shares]:
    proof = Writer(_statement(context, public_key(secret), batches), seed, secret)
    randomness = [proof.random.scalars(len(ciphertexts)) for _, ciphertexts in batches]
    shares = tuple(
        tuple(
            encrypt(viewing_key, multiply(secret, ciphertext.a), r)
            for ciphertext, r in zip(ciphertexts, batch_randomness, strict=True)
        )
        for (viewing_key, ciphertexts), batch_randomness in zip(batches, randomness, strict=True)
    )
    for batch_shares in shares:
        proof.points(points_of(batch_shares))

    all_weights = _weights(proof, batches)
    k = proof.random.scalar()
    nonces = proof.random.scalars(len(batches))
    commitments = [multiply_base(k)]
    for (viewing_key, ciphertexts), weights, k_j in zip(batches, all_weights, nonces, strict=True):
        folded = fold(weights, [ciphertext.a for ciphertext in ciphertexts])
        commitments += [multiply_base(k_j), combine([k, k_j], [folded, viewing_key])]

    c = proof.challenge("c", *commitments)
    proof.scalars([c, k + c * secret])
    for batch_randomness, weights, k_j in zip(randomness, all_weights, nonces, strict=True):
        # An empty batch has no randomness, and its sum is zero.
        r_j = sum(w * r for w, r in zip([1, *weights], batch_randomness, strict=False))
        proof.scalars([k_j + c * r_j])
    return Proven(shares, proof.data)


def verify(context: bytes, public: Point, batches: Batches, data: bytes) -> Shares:
    fields = 2 + sum(2 * len(ciphertexts) + 1 for _, ciphertexts in batches)
    proof = Reader(_statement(context, public, batches), data, fields)
    shares = tuple(from_points(proof.unproven_points(2 * len(ciphertexts))) for _, ciphertexts in batches)
    all_weights = _weights(proof, batches)
    challenge = proof.pending_challenge("c")
    c, z = proof.scalars(2)
    commitments = [combine([z, -c], [BASE, public])]
    for (viewing_key, ciphertexts), batch_shares, weights in zip(batches, shares, all_weights, strict=True):
        [z_j] = proof.scalars(1)
        folded = fold(weights, [ciphertext.a for ciphertext in ciphertexts])
        folded_r = fold(weights, [share.a for share in batch_shares])
        folded_e = fold(weights, [share.b for share in batch_shares])
        commitments.append(combine([z_j, -c], [BASE, folded_r]))
        commitments.append(combine([z, z_j, -c], [folded, viewing_key, folded_e]))
    require(c == challenge(*commitments), "the proof of the encrypted shares does not hold")
    return shares


def _weights(proof: Transcript, batches: Batches) -> list[list[int]]:
    """Drawn after the shares are fixed. Weights shared by all provers would let errors be made to cancel."""
    stream = proof.challenges("weights")
    return [stream.scalars(len(ciphertexts) - 1) for _, ciphertexts in batches]


def _statement(context: bytes, public: Point, batches: Batches) -> bytes:
    parts: list[bytes] = []
    for viewing_key, ciphertexts in batches:
        require_key(viewing_key)
        parts += [viewing_key, number(len(ciphertexts)), *points_of(ciphertexts)]
    return digest("peek", context, public, *parts)
