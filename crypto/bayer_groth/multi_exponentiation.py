"""The multi-exponentiation argument: C = Enc(0; rho) + the rows weighted by the values committed in c_A.

A row of several ciphertexts is one ciphertext of the product cryptosystem, with randomness for each column.
With m = 1 the paper's c_B1 and E_1 are fixed by the statement, so they are not sent.
"""

from collections.abc import Sequence

from crypto.bayer_groth.pedersen import Openings, commit
from crypto.elgamal import Ciphertext, Row, from_points, points_of, reencrypt
from crypto.errors import require
from crypto.group import Point, add, combine, multiply_base
from crypto.transcript import Reader, Writer


def fields(n: int, width: int) -> int:
    return n + 3 * width + 5


def write(
    proof: Writer, key: Point, rows: Sequence[Row], a_1: Sequence[int], r_1: int, rho: Sequence[int]
) -> None:
    a_0 = proof.random.scalars(len(rows))
    r_0, b_0, s_0 = proof.random.scalars(3)
    tau_0 = proof.random.scalars(len(rho))
    proof.points([commit(a_0, r_0), commit([b_0], s_0)])
    proof.points(points_of(_encrypted_sum(key, b_0, tau_0, a_0, rows)))

    x = proof.challenge("multi-exponentiation")
    proof.scalars(mask + x * value for mask, value in zip(a_0, a_1, strict=True))
    proof.scalars([r_0 + x * r_1, b_0, s_0])
    proof.scalars(mask + x * value for mask, value in zip(tau_0, rho, strict=True))


def read(
    proof: Reader,
    openings: Openings,
    key: Point,
    rows: Sequence[Row],
    c_a_1: Point,
    c_scalars: Sequence[int],
    c_rows: Sequence[Row],
) -> None:
    """C is given as the sum of `c_scalars` times `c_rows`. Every point of `rows` is multiplied."""
    width = len(rows[0])
    c_a_0, c_b_0 = proof.unproven_points(2)
    e_0 = from_points(proof.points(2 * width))
    x = proof.challenge("multi-exponentiation")
    a = proof.scalars(len(rows))
    r, b, s = proof.scalars(3)
    tau = proof.scalars(width)

    openings.claim([(1, c_a_0), (x, c_a_1)], a, r)
    openings.claim([(1, c_b_0)], [b], s)
    # E_0 + xC = Enc(bG; tau) + sum of a_i row_i, with xC taken to the right.
    expected = _encrypted_sum(key, b, tau, [*a, *(-x * scalar for scalar in c_scalars)], [*rows, *c_rows])
    require(e_0 == expected, "the shuffled rows are not the rows that went in")


def _encrypted_sum(
    key: Point, b: int, tau: Sequence[int], scalars: Sequence[int], rows: Sequence[Row]
) -> Row:
    """Enc(bG; tau) plus each scalar times its row."""
    message = multiply_base(b)
    result = []
    for column, randomness in zip(zip(*rows, strict=True), tau, strict=True):
        a_sum = combine(scalars, (ciphertext.a for ciphertext in column))
        b_sum = combine(scalars, (ciphertext.b for ciphertext in column))
        result.append(reencrypt(key, Ciphertext(a_sum, add(b_sum, message)), randomness))
    return tuple(result)
