"""The shuffle argument: outputs[i] re-encrypts inputs[order[i]], for some permutation `order`."""

from collections.abc import Sequence
from math import prod

from crypto.bayer_groth import multi_exponentiation, product
from crypto.bayer_groth.pedersen import Openings, commit, commit_permutation, generators
from crypto.elgamal import Row
from crypto.group import ORDER, Point
from crypto.transcript import Reader, Writer


def fields(n: int, width: int) -> int:
    return 2 + product.fields(n) + multi_exponentiation.fields(n, width)


def write(
    proof: Writer,
    key: Point,
    outputs: Sequence[Row],
    order: Sequence[int],
    randomness: Sequence[Sequence[int]],
) -> None:
    """The transcript must already hold the inputs and the outputs, of which there is at least one."""
    r, s = proof.random.scalars(2)
    a = [source + 1 for source in order]
    proof.points([commit_permutation(a, r)])
    powers = _powers(proof.challenge("x"), len(a))
    b = [powers[source] for source in order]
    proof.points([commit(b, s)])
    y, z = proof.challenges("y, z").scalars(2)

    product.write(proof, [(y * a_i + b_i - z) % ORDER for a_i, b_i in zip(a, b, strict=True)], y * r + s)
    rho = [
        -sum(b_i * rho_i for b_i, rho_i in zip(b, column, strict=True))
        for column in zip(*randomness, strict=True)
    ]
    multi_exponentiation.write(proof, key, outputs, b, s, rho)


def read(
    proof: Reader, openings: Openings, key: Point, inputs: Sequence[Row], outputs: Sequence[Row]
) -> None:
    """The argument holds only if `openings` then do."""
    n = len(inputs)
    [c_a] = proof.unproven_points(1)
    powers = _powers(proof.challenge("x"), n)
    [c_b] = proof.unproven_points(1)
    y, z = proof.challenges("y, z").scalars(2)

    c_d_minus_z = [(y, c_a), (1, c_b), *((-z, generator) for generator in generators(n))]
    expected = prod((y * i + power - z) % ORDER for i, power in enumerate(powers, start=1))
    product.read(proof, openings, n, c_d_minus_z, expected)
    multi_exponentiation.read(proof, openings, key, outputs, c_b, powers, inputs)


def _powers(x: int, n: int) -> list[int]:
    """x, x^2, ..., x^n."""
    return [pow(x, exponent, ORDER) for exponent in range(1, n + 1)]
