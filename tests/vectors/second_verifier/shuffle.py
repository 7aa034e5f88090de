"""The shuffle argument, check by check ("Shuffle" in docs/proofs.md)."""

import math
from functools import cache

from .encoding import L, number, require
from .group import G, Vector, combine, encrypt, hash_to_point
from .transcript import Transcript


def com(values, randomness):
    generators = [hash_to_point("shuffle/generator", number(i + 1)) for i in range(len(values))]
    return combine(values, generators, randomness * G)


@cache
def shuffle(context, key, piles, data):
    parts = [(number(len(pile)), number(len(pile[0]) if pile else 0), pile) for pile in piles]
    proof = Transcript(data, "shuffle", context, key, parts)
    outputs = tuple(check_pile(proof, key, pile) if pile else () for pile in piles)
    proof.end()
    return outputs


def check_pile(proof, key, inputs):
    n, w = len(inputs), len(inputs[0])
    outputs = tuple(proof.ciphertexts(w) for _ in inputs)
    c_a = proof.point()
    x = proof.challenges("x").scalar()
    c_b = proof.point()
    stream = proof.challenges("y, z")
    y, z = stream.scalar(), stream.scalar()
    powers = [pow(x, i + 1, L) for i in range(n)]

    c_d, c_small_delta, c_big_delta = proof.points(3)
    e = proof.challenges("product").scalar()
    a, b, (r, s) = proof.scalars(n), proof.scalars(n), proof.scalars(2)
    require(b[0] == a[0])
    require(b[-1] == e * math.prod(y * (i + 1) + powers[i] - z for i in range(n)) % L)
    require(e * (y * c_a + c_b - com([z] * n, 0)) + c_d == com(a, r))
    require(e * c_big_delta + c_small_delta == com([e * b[i] - b[i - 1] * a[i] for i in range(1, n)], s))

    c_a0, c_b0 = proof.points(2)
    e_0 = proof.ciphertexts(w)
    f = proof.challenges("multi-exponentiation").scalar()
    a, (r, b, s), tau = proof.scalars(n), proof.scalars(3), proof.scalars(w)
    require(c_a0 + f * c_b == com(a, r))
    require(c_b0 == com([b], s))
    mask = Vector(encrypt(key, b * G, each) for each in tau)
    require(combine([f * power for power in powers], map(Vector, inputs), e_0) == combine(a, outputs, mask))
    return outputs
