"""Labelled hashing, and the deterministic streams that stand in for every random choice."""

from functools import lru_cache
from hashlib import blake2b

# The order of the group. It is defined here because the group is built on hashing.
ORDER = 2**252 + 27742317777372353535851937790883648493
DIGEST_SIZE = 32

_VERSION = b"p2pliar/1/"


def digest(label: str, *parts: bytes) -> bytes:
    """BLAKE2b-256 of the label and parts, each behind its length so that no two inputs run together."""
    state = _labelled(label).copy()
    for part in parts:
        state.update(len(part).to_bytes(8, "little") + part)
    return state.digest()


@lru_cache(maxsize=256)
def _labelled(label: str) -> blake2b:
    part = _VERSION + label.encode()
    return blake2b(number(len(part)) + part, digest_size=DIGEST_SIZE)


def number(value: int) -> bytes:
    """A count or an index as a part of a hash."""
    return value.to_bytes(8, "little")


class Stream:
    """Endless bytes that depend only on the label and parts: keyed BLAKE2b-512 of a counter."""

    def __init__(self, label: str, *parts: bytes) -> None:
        self._key = digest(label, *parts)
        self._blocks = 0
        self._unread = b""

    def take(self, n: int) -> bytes:
        if n < 0:
            raise ValueError("cannot take a negative number of bytes")
        unread = bytearray(self._unread)
        while len(unread) < n:
            unread += blake2b(number(self._blocks), key=self._key).digest()
            self._blocks += 1
        self._unread = bytes(unread[n:])
        return bytes(unread[:n])

    def below(self, n: int) -> int:
        """Uniform in range(n), by rejection sampling."""
        if n < 1:
            raise ValueError("cannot choose from an empty range")
        bits = (n - 1).bit_length()
        while True:
            candidate = int.from_bytes(self.take((bits + 7) // 8), "little") & ((1 << bits) - 1)
            if candidate < n:
                return candidate

    def scalar(self) -> int:
        """A scalar that is never zero, and within 2**-259 of uniform."""
        return int.from_bytes(self.take(64), "little") % (ORDER - 1) + 1

    def scalars(self, count: int) -> list[int]:
        return [self.scalar() for _ in range(count)]

    def permutation(self, n: int) -> list[int]:
        """A uniform order of range(n), by Fisher-Yates."""
        order = list(range(n))
        for last in range(n - 1, 0, -1):
            chosen = self.below(last + 1)
            order[last], order[chosen] = order[chosen], order[last]
        return order
