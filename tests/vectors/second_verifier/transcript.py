"""Reading a proof, and its challenges ("Encodings" and "Hashing" in docs/proofs.md)."""

from nacl.bindings import crypto_core_ed25519_is_valid_point

from .encoding import L, Stream, digest, require
from .group import ZERO, Point, Vector


class Transcript:
    def __init__(self, data, label, *parts):
        self.data, self.read, self.statement = data, 0, digest(label, *parts)

    def take(self):
        self.read += 32
        require(self.read <= len(self.data))
        return self.data[self.read - 32 : self.read]

    def scalar(self):
        value = int.from_bytes(self.take(), "little")
        require(value < L)
        return value

    def point(self, may_be_zero=False):
        point = Point(self.take())
        require(crypto_core_ed25519_is_valid_point(point) or (may_be_zero and point == ZERO))
        return point

    def scalars(self, count):
        return [self.scalar() for _ in range(count)]

    def points(self, count):
        return tuple(self.point() for _ in range(count))

    def ciphertexts(self, count):
        return Vector(Vector(self.points(2)) for _ in range(count))

    def challenges(self, name):
        return Stream("challenge", name, self.statement, self.data[: self.read])

    def challenge(self):
        """Reads c, and gives it with the check that it is the challenge for some commitments."""
        before = self.data[: self.read]
        c = self.scalar()

        def check(*commitments):
            require(c == Stream("challenge", "c", self.statement, before, commitments).scalar())
            self.end()

        return c, check

    def end(self):
        require(self.read == len(self.data))
