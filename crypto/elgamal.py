"""ElGamal encryption of points."""

from collections.abc import Iterable
from typing import NamedTuple

from crypto import group
from crypto.errors import require
from crypto.group import IDENTITY, Point


class Ciphertext(NamedTuple):
    """a = rG and b = M + rK, for the message M under the key K."""

    a: Point
    b: Point


Row = tuple[Ciphertext, ...]


def plain(point: Point) -> Ciphertext:
    """A public message in the form of a ciphertext, under any key: r is zero."""
    return Ciphertext(IDENTITY, point)


def require_key(key: Point) -> None:
    """Encrypting under the identity would hide nothing."""
    require(key != IDENTITY, "an encryption key is the identity")


def encrypt(key: Point, message: Point, randomness: int) -> Ciphertext:
    return reencrypt(key, plain(message), randomness)


def reencrypt(key: Point, ciphertext: Ciphertext, randomness: int) -> Ciphertext:
    return add(ciphertext, Ciphertext(group.multiply_base(randomness), group.multiply(randomness, key)))


def decrypt(secret: int, ciphertext: Ciphertext) -> Point:
    return group.subtract(ciphertext.b, group.multiply(secret, ciphertext.a))


def add(left: Ciphertext, right: Ciphertext) -> Ciphertext:
    return Ciphertext(group.add(left.a, right.a), group.add(left.b, right.b))


def negate(ciphertext: Ciphertext) -> Ciphertext:
    return Ciphertext(group.negate(ciphertext.a), group.negate(ciphertext.b))


def subtract(left: Ciphertext, right: Ciphertext) -> Ciphertext:
    return add(left, negate(right))


def points_of(ciphertexts: Iterable[Ciphertext]) -> list[Point]:
    """a and b of each in turn, as they are written and hashed."""
    return [point for ciphertext in ciphertexts for point in ciphertext]


def from_points(points: Iterable[Point]) -> tuple[Ciphertext, ...]:
    """Undoes `points_of`."""
    stream = iter(points)
    return tuple(Ciphertext(a, b) for a, b in zip(stream, stream, strict=True))
