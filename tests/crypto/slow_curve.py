"""Ed25519 and the hashes of docs/proofs.md in plain integers, sharing no code with crypto/."""

from hashlib import blake2b
from itertools import count

P = 2**255 - 19
L = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P


class RefusedError(Exception):
    pass


def check(condition):
    if not condition:
        raise RefusedError


class Point:
    """In projective coordinates."""

    def __init__(self, x, y, z=1):
        self.x, self.y, self.z = x % P, y % P, z % P

    def __add__(self, other):
        zz, xx, yy = self.z * other.z % P, self.x * other.x % P, self.y * other.y % P
        square, mixed = zz * zz % P, D * xx * yy % P
        below, above = square - mixed, square + mixed
        return Point(
            zz * below * (self.x * other.y + self.y * other.x), zz * above * (yy + xx), below * above
        )

    def __sub__(self, other):
        return self + Point(-other.x, other.y, other.z)

    def __rmul__(self, scalar):
        result = ZERO
        for bit in f"{scalar % L:b}":
            result += result
            if bit == "1":
                result += self
        return result

    def __bytes__(self):
        inverse = pow(self.z, -1, P)
        return (self.y * inverse % P + (self.x * inverse % P % 2 << 255)).to_bytes(32, "little")

    def __eq__(self, other):
        return bytes(self) == bytes(other)


def on_curve(sign, y):
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    x = pow(square, (P + 3) // 8, P)
    if x * x % P != square:
        x = x * pow(2, (P - 1) // 4, P) % P
    check(y < P and x * x % P == square and (x or not sign))
    return Point(x if x % 2 == sign else -x, y)


ZERO = Point(0, 1)
G = on_curve(0, 4 * pow(5, -1, P) % P)


def decode(data):
    return on_curve(*divmod(int.from_bytes(data, "little"), 2**255))


def digest(label, *parts):
    """An int among the parts stands for number(n), and a list for its items."""

    def framed(part):
        if isinstance(part, list | tuple):
            return b"".join(map(framed, part))
        data = part.to_bytes(8, "little") if isinstance(part, int) else bytes(part)
        return len(data).to_bytes(8, "little") + data

    return blake2b(framed([b"p2pliar/1/" + label.encode(), parts]), digest_size=32).digest()


def scalars(label, *parts):
    key = digest(label, *parts)
    for block in count():
        yield int.from_bytes(blake2b(block.to_bytes(8, "little"), key=key).digest(), "little") % (L - 1) + 1


def hash_to_point(label, *parts):
    sign, r = divmod(int.from_bytes(digest(label, *parts), "little"), 2**255)
    a = 486662
    u = -a * pow(1 + 2 * r * r, -1, P)
    if pow(u**3 + a * u * u + u, (P - 1) // 2, P) == P - 1:
        u = -u - a
    return 8 * on_curve(sign, (u - 1) * pow(u + 1, -1, P) % P)
