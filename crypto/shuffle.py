"""Piles of rows, each secretly reordered and re-encrypted, with a Bayer-Groth argument."""

from collections.abc import Sequence

from crypto.bayer_groth import argument
from crypto.bayer_groth.pedersen import Openings
from crypto.elgamal import Row, from_points, points_of, reencrypt, require_key
from crypto.errors import require
from crypto.group import Point
from crypto.hashing import digest, number
from crypto.proven import Proven
from crypto.transcript import Reader, Writer

Pile = Sequence[Row]
Shuffled = tuple[tuple[Row, ...], ...]


def prove(context: bytes, seed: bytes, key: Point, piles: Sequence[Pile]) -> Proven[Shuffled]:
    proof = Writer(_statement(context, key, piles), seed)
    shuffled = tuple(_write_pile(proof, key, pile) if pile else () for pile in piles)
    return Proven(shuffled, proof.data)


def verify(context: bytes, key: Point, piles: Sequence[Pile], data: bytes) -> Shuffled:
    proof = Reader(_statement(context, key, piles), data, sum(_fields(pile) for pile in piles if pile))
    openings = Openings()
    shuffled = tuple(_read_pile(proof, openings, key, pile) if pile else () for pile in piles)
    require(openings.all_hold(proof.challenges("weights")), "the shuffle's commitments do not open")
    return shuffled


def _write_pile(proof: Writer, key: Point, pile: Pile) -> tuple[Row, ...]:
    order = proof.random.permutation(len(pile))
    randomness = [proof.random.scalars(len(row)) for row in pile]
    outputs = _mix(key, pile, order, randomness)
    for row in outputs:
        proof.points(points_of(row))
    argument.write(proof, key, outputs, order, randomness)
    return outputs


def _mix(
    key: Point, pile: Pile, order: Sequence[int], randomness: Sequence[Sequence[int]]
) -> tuple[Row, ...]:
    return tuple(
        tuple(
            reencrypt(key, ciphertext, r) for ciphertext, r in zip(pile[source], row_randomness, strict=True)
        )
        for source, row_randomness in zip(order, randomness, strict=True)
    )


def _read_pile(proof: Reader, openings: Openings, key: Point, pile: Pile) -> tuple[Row, ...]:
    outputs = tuple(from_points(proof.unproven_points(2 * len(row))) for row in pile)
    argument.read(proof, openings, key, pile, outputs)
    return outputs


def _width(pile: Pile) -> int:
    return len(pile[0]) if pile else 0


def _fields(pile: Pile) -> int:
    return 2 * len(pile) * _width(pile) + argument.fields(len(pile), _width(pile))


def _statement(context: bytes, key: Point, piles: Sequence[Pile]) -> bytes:
    require_key(key)
    parts: list[bytes] = []
    for pile in piles:
        require(all(len(row) == _width(pile) for row in pile), "the rows of a pile differ in width")
        parts += [number(len(pile)), number(_width(pile))]
        parts += [point for row in pile for point in points_of(row)]
    return digest("shuffle", context, key, *parts)
