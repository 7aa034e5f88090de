"""Points and ciphertexts ("Encodings" and "Hashing" in docs/proofs.md).

Results are cached, because each place replays the match that leads to it.
"""

import operator
from functools import cache, reduce

from nacl import bindings as sodium

from .encoding import L, digest

P = 2**255 - 19
A = 486662


class Point(bytes):
    def __add__(self, other):
        return add(self, other)

    def __sub__(self, other):
        return add(self, -1 * other)

    def __rmul__(self, scalar):
        return multiply(scalar % L, self)


class Vector(tuple):
    """A ciphertext, or a row of them. Both add place by place."""

    def __add__(self, other):
        return Vector(mine + theirs for mine, theirs in zip(self, other, strict=True))

    def __sub__(self, other):
        return self + -1 * other

    def __rmul__(self, scalar):
        return Vector(scalar * each for each in self)


ZERO = Point((1).to_bytes(32, "little"))
G = Point((4 * pow(5, -1, P) % P).to_bytes(32, "little"))


@cache
def add(one, other):
    return Point(sodium.crypto_core_ed25519_add(one, other))


@cache
def multiply(scalar, point):
    if scalar == 0 or point == ZERO:
        return ZERO
    return Point(sodium.crypto_scalarmult_ed25519_noclamp(scalar.to_bytes(32, "little"), point))


def total(terms, start=ZERO):
    return reduce(operator.add, terms, start)


def combine(scalars, terms, start=ZERO):
    return total((scalar * term for scalar, term in zip(scalars, terms, strict=False)), start)


def encrypt(key, message, randomness):
    return Vector((randomness * G, message + randomness * key))


def public(point):
    return Vector((ZERO, point))


@cache
def hash_to_point(label, *parts):
    sign, r = divmod(int.from_bytes(digest(label, *parts), "little"), 2**255)
    u = -A * pow(1 + 2 * r * r, -1, P) % P
    if pow(u**3 + A * u * u + u, (P - 1) // 2, P) == P - 1:
        u = -u - A
    point = Point(((u - 1) * pow(u + 1, -1, P) % P + sign * 2**255).to_bytes(32, "little"))
    for _ in range(3):
        point += point
    return point
