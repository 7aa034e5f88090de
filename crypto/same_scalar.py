"""A proof that a public key and many products all come from one secret scalar.

Chaum and Pedersen, "Wallet Databases with Observers", CRYPTO 1992, on a random combination of the products
(Bellare, Garay and Rabin, "Fast Batch Verification", EUROCRYPT 1998).
"""

from collections.abc import Sequence

from crypto.errors import require
from crypto.group import BASE, IDENTITY, Point, add, combine, multiply, multiply_base
from crypto.transcript import Reader, Writer


def fields(count: int) -> int:
    return count + 2


def fold(weights: Sequence[int], points: Sequence[Point]) -> Point:
    """The first point plus the weighted others. One weight fewer loses no soundness.

    Multiplying the result proves that every point is in the group: the others have been multiplied here.
    """
    return add(points[0], combine(weights, points[1:])) if points else IDENTITY


def write(proof: Writer, secret: int, bases: Sequence[Point]) -> tuple[Point, ...]:
    """Writes secret * base for each base, and the proof. The transcript must hold the bases and the key."""
    products = tuple(multiply(secret, base) for base in bases)
    proof.points(products)
    weights = proof.challenges("weights").scalars(len(bases) - 1)
    k = proof.random.scalar()
    c = proof.challenge("c", multiply_base(k), multiply(k, fold(weights, bases)))
    proof.scalars([c, k + c * secret])
    return products


def read(proof: Reader, public: Point, bases: Sequence[Point], subject: str) -> tuple[Point, ...]:
    # The identity is the honest product of the identity, and of nothing else.
    products = [proof.unproven_points(1, allow_identity=base == IDENTITY)[0] for base in bases]
    weights = proof.challenges("weights").scalars(len(bases) - 1)
    challenge = proof.pending_challenge("c")
    c, z = proof.scalars(2)
    on_generator = combine([z, -c], [BASE, public])
    on_bases = combine([z, -c], [fold(weights, bases), fold(weights, products)])
    require(c == challenge(on_generator, on_bases), f"the proof of the {subject} does not hold")
    return tuple(products)
