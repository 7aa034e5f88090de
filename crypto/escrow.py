"""A key share split among holders, so that enough of them can rebuild it.

Feldman, "A Practical Scheme for Non-interactive Verifiable Secret Sharing", FOCS 1987. Each piece is
encrypted under an ephemeral key of its own, which the dealer proves that it knows. A complaint publishes
one Diffie-Hellman point, and so opens that piece and nothing that the dealer could not open itself.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import prod

from crypto import same_scalar
from crypto.elgamal import require_key
from crypto.errors import require
from crypto.group import BASE, ORDER, Point, combine, multiply, multiply_base, read_scalar
from crypto.hashing import Stream, digest, number
from crypto.keys import public_key
from crypto.proven import Proven
from crypto.transcript import Reader, Writer


@dataclass(frozen=True)
class SealedPiece:
    ephemeral: Point
    masked: int


@dataclass(frozen=True)
class SplitSecret:
    context: bytes
    public: Point
    threshold: int
    holders: Mapping[int, Point] = field(hash=False)
    coefficients: tuple[Point, ...]  # times G, from the linear term up: the constant term is `public`
    sealed: Mapping[int, SealedPiece] = field(hash=False)
    statement: bytes
    data: bytes = field(repr=False)


def split(
    context: bytes, seed: bytes, secret: int, threshold: int, holders: Mapping[int, Point]
) -> Proven[SplitSecret]:
    public = public_key(secret)
    holders = dict(sorted(holders.items()))
    statement = _statement(context, public, threshold, holders)
    proof = Writer(statement, seed, secret)
    polynomial = [secret, *proof.random.scalars(threshold - 1)]
    coefficients = tuple(multiply_base(coefficient) for coefficient in polynomial[1:])
    proof.points(coefficients)

    ephemeral_secrets = proof.random.scalars(len(holders))
    sealed = {}
    for (holder, key), r in zip(holders.items(), ephemeral_secrets, strict=True):
        ephemeral = multiply_base(r)
        masked = _evaluate(polynomial, holder) + _mask(statement, holder, ephemeral, multiply(r, key))
        sealed[holder] = SealedPiece(ephemeral, masked % ORDER)
        proof.points([ephemeral])
        proof.scalars([masked])

    nonces = proof.random.scalars(len(holders))
    c = proof.challenge("c", *map(multiply_base, nonces))
    proof.scalars([c, *(k + c * r for k, r in zip(nonces, ephemeral_secrets, strict=True))])
    escrow = SplitSecret(context, public, threshold, holders, coefficients, sealed, statement, proof.data)
    return Proven(escrow, proof.data)


def verify(
    context: bytes, public: Point, threshold: int, holders: Mapping[int, Point], data: bytes
) -> SplitSecret:
    """Checks all that anyone can. Whether a piece is good only its holder sees, with `open_piece`."""
    holders = dict(sorted(holders.items()))
    statement = _statement(context, public, threshold, holders)
    proof = Reader(statement, data, threshold + 3 * len(holders))
    coefficients = tuple(proof.points(threshold - 1))
    sealed = {holder: SealedPiece(proof.unproven_points(1)[0], proof.scalars(1)[0]) for holder in holders}
    challenge = proof.pending_challenge("c")
    c, *responses = proof.scalars(1 + len(holders))
    commitments = [
        combine([z, -c], [BASE, piece.ephemeral]) for z, piece in zip(responses, sealed.values(), strict=True)
    ]
    require(c == challenge(*commitments), "the proof of the escrow does not hold")
    return SplitSecret(context, public, threshold, holders, coefficients, sealed, statement, data)


def open_piece(escrow: SplitSecret, holder: int, escrow_secret: int) -> int | None:
    """The holder's piece, or None if the dealer sent a bad one."""
    return _unmask(escrow, holder, multiply(escrow_secret, _sealed(escrow, holder).ephemeral))


def complain(context: bytes, seed: bytes, escrow: SplitSecret, holder: int, escrow_secret: int) -> bytes:
    ephemeral = _sealed(escrow, holder).ephemeral
    proof = Writer(_complaint_statement(context, escrow, holder), seed, escrow_secret)
    same_scalar.write(proof, escrow_secret, [ephemeral])
    return proof.data


def complaint_holds(context: bytes, escrow: SplitSecret, holder: int, data: bytes) -> bool:
    """True if the dealer's piece is bad, False if it was good. Raises Invalid if the complaint is bad."""
    ephemeral = _sealed(escrow, holder).ephemeral
    proof = Reader(_complaint_statement(context, escrow, holder), data, same_scalar.fields(1))
    [shared] = same_scalar.read(proof, escrow.holders[holder], [ephemeral], "complaint")
    return _unmask(escrow, holder, shared) is None


def check_piece(escrow: SplitSecret, holder: int, data: bytes) -> int:
    """Reads a piece that its holder has published with `group.write_scalar`."""
    _sealed(escrow, holder)
    piece = read_scalar(data)
    require(_fits(escrow, holder, piece), "the piece does not match the escrow")
    return piece


def rebuild(pieces: Mapping[int, int]) -> int:
    """The secret, by Lagrange interpolation. The caller must bring at least a threshold of checked pieces."""
    if not pieces:
        raise ValueError("there are no pieces to rebuild from")
    secret = 0
    for holder, piece in pieces.items():
        others = [other for other in pieces if other != holder]
        numerator = prod(_abscissa(other) for other in others)
        secret += piece * numerator * pow(prod(other - holder for other in others), -1, ORDER)
    return secret % ORDER


def _abscissa(holder: int) -> int:
    """Peers count from zero, and the secret lies there."""
    return holder + 1


def _evaluate(polynomial: list[int], holder: int) -> int:
    return sum(term * pow(_abscissa(holder), degree, ORDER) for degree, term in enumerate(polynomial))


def _fits(escrow: SplitSecret, holder: int, piece: int) -> bool:
    powers = [-pow(_abscissa(holder), degree, ORDER) for degree in range(1, escrow.threshold)]
    return combine([piece, *powers], [BASE, *escrow.coefficients]) == escrow.public


def _sealed(escrow: SplitSecret, holder: int) -> SealedPiece:
    require(holder in escrow.sealed, "that peer holds no piece")
    return escrow.sealed[holder]


def _mask(statement: bytes, holder: int, ephemeral: Point, shared: Point) -> int:
    return Stream("escrow/mask", statement, number(holder), ephemeral, shared).scalar()


def _unmask(escrow: SplitSecret, holder: int, shared: Point) -> int | None:
    sealed = escrow.sealed[holder]
    piece = (sealed.masked - _mask(escrow.statement, holder, sealed.ephemeral, shared)) % ORDER
    return piece if _fits(escrow, holder, piece) else None


def _statement(context: bytes, public: Point, threshold: int, holders: Mapping[int, Point]) -> bytes:
    require(1 <= threshold <= len(holders), "the threshold does not suit the number of holders")
    require(min(holders) >= 0, "a holder's number is negative")
    parts: list[bytes] = []
    for holder, key in holders.items():
        require_key(key)
        parts += [number(holder), key]
    return digest("escrow", context, public, number(threshold), *parts)


def _complaint_statement(context: bytes, escrow: SplitSecret, holder: int) -> bytes:
    return digest("escrow/complaint", context, escrow.statement, escrow.data, number(holder))
