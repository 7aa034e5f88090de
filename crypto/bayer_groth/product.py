"""The single value product argument: the values in the commitment c_a multiply to b."""

from collections.abc import Sequence
from itertools import accumulate

from crypto.bayer_groth.pedersen import Openings, Terms, commit
from crypto.errors import require
from crypto.group import ORDER
from crypto.transcript import Reader, Writer


def fields(n: int) -> int:
    return 2 * n + 5


def write(proof: Writer, a: Sequence[int], r: int) -> None:
    n = len(a)
    b = list(accumulate(a, lambda left, right: left * right % ORDER))
    # The paper sets delta_1 = d_1 and delta_n = 0. For one value both hold only if d_1 = 0, which hides
    # nothing, and need not: that value is the public product.
    d = proof.random.scalars(n) if n > 1 else [0]
    delta = [d[0], *proof.random.scalars(n - 2), 0][:n]
    r_d, s_1, s_x = proof.random.scalars(3)
    c_d = commit(d, r_d)
    c_delta = commit([-delta[i - 1] * d[i] for i in range(1, n)], s_1)
    c_big_delta = commit([delta[i] - a[i] * delta[i - 1] - b[i - 1] * d[i] for i in range(1, n)], s_x)
    proof.points([c_d, c_delta, c_big_delta])

    x = proof.challenge("product")
    proof.scalars(x * a[i] + d[i] for i in range(n))
    proof.scalars(x * b[i] + delta[i] for i in range(n))
    proof.scalars([x * r + r_d, x * s_x + s_1])


def read(proof: Reader, openings: Openings, n: int, c_a: Terms, b: int) -> None:
    c_d, c_delta, c_big_delta = proof.unproven_points(3)
    x = proof.challenge("product")
    a_tilde = proof.scalars(n)
    b_tilde = proof.scalars(n)
    r_tilde, s_tilde = proof.scalars(2)

    require(b_tilde[0] == a_tilde[0], "the shuffle's product starts wrongly")
    require(b_tilde[-1] == x * b % ORDER, "the shuffle is not a permutation")
    openings.claim([*((x * scalar, point) for scalar, point in c_a), (1, c_d)], a_tilde, r_tilde)
    steps = [x * b_tilde[i] - b_tilde[i - 1] * a_tilde[i] for i in range(1, n)]
    openings.claim([(x, c_big_delta), (1, c_delta)], steps, s_tilde)
