"""docs/proofs.md, equation by equation. It shows that the page and crypto/ describe the same proofs."""

from functools import partial
from itertools import islice
from math import prod

from tests.crypto.slow_curve import ZERO, G, L, check, decode, digest, hash_to_point, scalars


class Proof:
    def __init__(self, data, label, *statement):
        self.data, self.place, self.statement = data, 0, digest(label, *statement)

    def _field(self):
        self.place += 32
        check(self.place <= len(self.data))
        return self.data[self.place - 32 : self.place]

    def point(self, may_be_zero=False):
        point = decode(self._field())
        check((L - 1) * point + point == ZERO and (may_be_zero or point != ZERO))
        return point

    def ciphertexts(self, n):
        return [[self.point(), self.point()] for _ in range(n)]

    def scalars(self, n):
        values = [int.from_bytes(self._field(), "little") for _ in range(n)]
        check(all(value < L for value in values))
        return values

    def here(self, name):
        return partial(scalars, "challenge", name.encode(), self.statement, self.data[: self.place])

    def ends(self, value):
        check(self.place == len(self.data))
        return value


def dot(weights, points):
    return sum((weight * point for weight, point in zip(weights, points, strict=True)), ZERO)


def fold_weights(stream, n):
    return [1, *islice(stream, n - 1)] if n else []


def com(values, r):
    return r * G + dot(values, [hash_to_point("shuffle/generator", i + 1) for i in range(len(values))])


def same_scalar(proof, public, bases):
    products = [proof.point(may_be_zero=base == ZERO) for base in bases]
    weights, challenge = fold_weights(proof.here("weights")(), len(bases)), proof.here("c")
    c, z = proof.scalars(2)
    check(c == next(challenge(z * G - c * public, z * dot(weights, bases) - c * dot(weights, products))))
    return proof.ends(products)


def key(data, context):
    proof = Proof(data, "key", context)
    public, challenge = proof.point(), proof.here("c")
    c, z = proof.scalars(2)
    check(c == next(challenge(z * G - c * public)))
    return proof.ends(public)


def reveal(data, context, public, ciphertexts):
    return same_scalar(
        Proof(data, "reveal", context, public, ciphertexts), public, [a for a, _ in ciphertexts]
    )


def blind(data, context, ciphertexts):
    proof = Proof(data, "blind", context, ciphertexts)
    products = same_scalar(proof, proof.point(), [point for pair in ciphertexts for point in pair])
    return list(zip(products[::2], products[1::2], strict=True))


def flip(data, context, key, ciphertexts):
    proof = Proof(data, "flip", context, key, ciphertexts)
    outputs, challenge = proof.ciphertexts(len(ciphertexts)), proof.here("c")
    [c] = proof.scalars(1)
    commitments = []
    for (a, b), (new_a, new_b) in zip(ciphertexts, outputs, strict=True):
        c_0, z_0, z_1 = proof.scalars(3)
        commitments += [z_0 * G - c_0 * (new_a - a), z_0 * key - c_0 * (new_b - b)]
        commitments += [z_1 * G - (c - c_0) * (new_a + a), z_1 * key - (c - c_0) * (new_b + b)]
    check(c == next(challenge(commitments)))
    return proof.ends(outputs)


def peek(data, context, public, batches):
    proof = Proof(data, "peek", context, public, [[viewer, len(batch), batch] for viewer, batch in batches])
    shares = [proof.ciphertexts(len(batch)) for _, batch in batches]
    stream, challenge = proof.here("weights")(), proof.here("c")
    c, z, *responses = proof.scalars(2 + len(batches))
    commitments = [z * G - c * public]
    for (viewer, batch), pairs, z_j in zip(batches, shares, responses, strict=True):
        weights = fold_weights(stream, len(batch))
        a, r, e = (
            dot(weights, [row[at] for row in rows]) for rows, at in ((batch, 0), (pairs, 0), (pairs, 1))
        )
        commitments += [z_j * G - c * r, z * a + z_j * viewer - c * e]
    check(c == next(challenge(commitments)))
    return proof.ends(shares)


def shuffle(data, context, key, piles):
    shapes = [[len(pile), len(pile[0]) if pile else 0, pile] for pile in piles]
    proof = Proof(data, "shuffle", context, key, shapes)
    return proof.ends([shuffled_pile(proof, key, *shape) if shape[0] else [] for shape in shapes])


def shuffled_pile(proof, key, n, w, inputs):
    outputs = [proof.ciphertexts(w) for _ in range(n)]
    c_a, x = proof.point(), next(proof.here("x")())
    c_b, (y, z) = proof.point(), islice(proof.here("y, z")(), 2)
    c_d, c_delta, c_big_delta, e = proof.point(), proof.point(), proof.point(), next(proof.here("product")())
    a_tilde, b_tilde, (r_tilde, s_tilde) = proof.scalars(n), proof.scalars(n), proof.scalars(2)
    c_a_0, c_b_0, e_0 = proof.point(), proof.point(), proof.ciphertexts(w)
    f = next(proof.here("multi-exponentiation")())
    a, (r, b, s), tau = proof.scalars(n), proof.scalars(3), proof.scalars(w)

    check(b_tilde[0] == a_tilde[0])
    check(b_tilde[-1] == e * prod(y * i + x**i - z for i in range(1, n + 1)) % L)
    check(e * (y * c_a + c_b - z * com([1] * n, 0)) + c_d == com(a_tilde, r_tilde))
    steps = [e * b_tilde[i] - b_tilde[i - 1] * a_tilde[i] for i in range(1, n)]
    check(e * c_big_delta + c_delta == com(steps, s_tilde))
    check(c_a_0 + f * c_b == com(a, r))
    check(c_b_0 == com([b], s))
    for column in range(w):
        for part, encrypted in enumerate([tau[column] * G, b * G + tau[column] * key]):
            before = dot([x**i for i in range(1, n + 1)], [row[column][part] for row in inputs])
            check(
                e_0[column][part] + f * before == encrypted + dot(a, [row[column][part] for row in outputs])
            )
    return outputs


def read_escrow(data, context, public, threshold, holders):
    proof = Proof(data, "escrow", context, public, threshold, sorted(holders.items()))
    coefficients = [proof.point() for _ in range(threshold - 1)]
    sealed = {holder: (proof.point(), *proof.scalars(1)) for holder in sorted(holders)}
    challenge = proof.here("c")
    c, *responses = proof.scalars(1 + len(holders))
    check(c == next(challenge([z * G - c * r for z, (r, _) in zip(responses, sealed.values(), strict=True)])))
    return proof.ends((coefficients, sealed, proof.statement))


def escrow(data, **statement):
    return read_escrow(data, **statement)[0]


def complaint(data, context, holder, dealt):
    coefficients, sealed, statement = read_escrow(**dealt)
    ephemeral, masked = sealed[holder]
    proof = Proof(data, "escrow/complaint", context, statement, dealt["data"], holder)
    [shared] = same_scalar(proof, dealt["holders"][holder], [ephemeral])
    piece = masked - next(scalars("escrow/mask", statement, holder, ephemeral, shared))
    powers = [(holder + 1) ** k for k in range(dealt["threshold"])]
    return piece * G != dot(powers, [dealt["public"], *coefficients])
