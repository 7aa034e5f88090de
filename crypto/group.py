"""The prime-order subgroup of Ed25519, written additively. Points are canonical bytes, scalars are ints."""

from collections.abc import Iterable
from functools import reduce
from typing import NewType, cast

from nacl import bindings
from nacl.exceptions import CryptoError

from crypto.errors import require
from crypto.hashing import ORDER as ORDER
from crypto.hashing import digest

Point = NewType("Point", bytes)

POINT_SIZE = 32
SCALAR_SIZE = 32
IDENTITY = Point(b"\x01" + bytes(31))
BASE = Point(b"\x58" + b"\x66" * 31)

_FIELD = 2**255 - 19
_SIGN_BIT = 1 << 255
_OUTSIDE = "a point is not in the group"


def add(left: Point, right: Point) -> Point:
    if IDENTITY in (left, right):
        return right if left == IDENTITY else left
    result = _curve_add(left, right)
    require(result is not None, _OUTSIDE)
    return cast(Point, result)


def negate(point: Point) -> Point:
    return IDENTITY if point == IDENTITY else _curve_negate(point)


def subtract(left: Point, right: Point) -> Point:
    return add(left, negate(right))


def total(points: Iterable[Point]) -> Point:
    return reduce(add, points, IDENTITY)


def multiply(scalar: int, point: Point) -> Point:
    """Raises Invalid for a point outside the group, whatever the scalar. Verifiers rely on that."""
    if point == IDENTITY:
        return IDENTITY
    if point == BASE:
        return multiply_base(scalar)
    if scalar % ORDER == 0:
        _require_member(point)
        return IDENTITY
    result = _curve_multiply(write_scalar(scalar), point)
    require(result is not None, _OUTSIDE)
    return cast(Point, result)


def multiply_base(scalar: int) -> Point:
    return IDENTITY if scalar % ORDER == 0 else _curve_multiply_base(write_scalar(scalar))


def combine(scalars: Iterable[int], points: Iterable[Point]) -> Point:
    """The sum of each scalar times its point."""
    return total(multiply(scalar, point) for scalar, point in zip(scalars, points, strict=True))


def hash_to_point(label: str, *parts: bytes) -> Point:
    """A point whose logarithm nobody knows."""
    return _curve_map(digest(label, *parts))


def read_point(data: bytes, *, allow_identity: bool = False) -> Point:
    point = read_unproven_point(data, allow_identity=allow_identity)
    if point != IDENTITY:
        _require_member(point)
    return point


def read_unproven_point(data: bytes, *, allow_identity: bool = False) -> Point:
    """Checks all but membership of the group, which costs half a multiplication.

    The caller must pass the result to `multiply`, alone or added to members only, before trusting it.
    """
    require(len(data) == POINT_SIZE, "a point has the wrong length")
    sign, y = divmod(int.from_bytes(data, "little"), _SIGN_BIT)
    # Where y is 1 or -1, x is zero and has no sign.
    require(y < _FIELD and not (sign and y in (1, _FIELD - 1)), "a point is not canonical")
    require(allow_identity or data != IDENTITY, "a point is the identity")
    return Point(bytes(data))


def read_scalar(data: bytes) -> int:
    require(len(data) == SCALAR_SIZE, "a scalar has the wrong length")
    scalar = int.from_bytes(data, "little")
    require(scalar < ORDER, "a scalar is not reduced")
    return scalar


def write_scalar(scalar: int) -> bytes:
    return (scalar % ORDER).to_bytes(SCALAR_SIZE, "little")


def _require_member(point: Point) -> None:
    require(_curve_contains(point), _OUTSIDE)


# Only the functions below know the curve. None is given the identity or a zero scalar, which libsodium
# refuses although both occur honestly.


def _curve_contains(point: Point) -> bool:
    return len(point) == POINT_SIZE and bindings.crypto_core_ed25519_is_valid_point(point)


def _curve_add(left: Point, right: Point) -> Point | None:
    try:
        return Point(bindings.crypto_core_ed25519_add(left, right))
    except CryptoError:
        return None


def _curve_negate(point: Point) -> Point:
    return Point(point[:-1] + bytes([point[-1] ^ 0x80]))


def _curve_multiply(scalar: bytes, point: Point) -> Point | None:
    try:
        return Point(bindings.crypto_scalarmult_ed25519_noclamp(scalar, point))
    except CryptoError:
        return None


def _curve_multiply_base(scalar: bytes) -> Point:
    return Point(bindings.crypto_scalarmult_ed25519_base_noclamp(scalar))


def _curve_map(uniform: bytes) -> Point:
    return Point(bindings.crypto_core_ed25519_from_uniform(uniform))


# The libsodium in PyNaCl 1.6.1 takes this point, BASE plus the point of order two, for a member of the group.
# A system's own libsodium may still do so, whatever the version of PyNaCl, and no proof is sound over it.
if _curve_contains(Point(b"\x95" + b"\x99" * 31)):
    raise SystemExit(
        "The installed libsodium accepts invalid points, so p2pliar could not catch a cheat. "
        "Install PyNaCl 1.6.2 or later from its wheel: pip install --upgrade --only-binary :all: pynacl"
    )
