"""The bytes of a proof, and the Fiat-Shamir challenges that they determine.

A challenge hashes the statement and every byte written or read so far, so no proof can leave one out.
"""

from collections.abc import Callable, Iterable
from functools import partial

from crypto import group
from crypto.errors import require
from crypto.group import Point
from crypto.hashing import Stream

# Points and scalars have the same size, so a proof is a row of equal fields.
FIELD_SIZE = 32


class Transcript:
    def __init__(self, statement: bytes) -> None:
        """`statement` is a digest of the proof's label, its context and all that it speaks of."""
        self._statement = statement
        self._seen = bytearray()

    def challenges(self, name: str, *commitments: Point) -> Stream:
        """`commitments` are those that do not travel, because the verifier works them out."""
        return Stream("challenge", name.encode(), self._statement, bytes(self._seen), *commitments)

    def challenge(self, name: str, *commitments: Point) -> int:
        return self.challenges(name, *commitments).scalar()


class Writer(Transcript):
    """The prover's side. `random` depends on the whole statement, so no nonce meets two challenges."""

    def __init__(self, statement: bytes, seed: bytes, secret: int = 0) -> None:
        super().__init__(statement)
        self.random = Stream("randomness", statement, seed, group.write_scalar(secret))

    @property
    def data(self) -> bytes:
        return bytes(self._seen)

    def points(self, points: Iterable[Point]) -> None:
        self._seen += b"".join(points)

    def scalars(self, scalars: Iterable[int]) -> None:
        self._seen += b"".join(map(group.write_scalar, scalars))


class Reader(Transcript):
    """The verifier's side."""

    def __init__(self, statement: bytes, data: bytes, fields: int) -> None:
        super().__init__(statement)
        require(len(data) == fields * FIELD_SIZE, "the proof has the wrong length")
        self._data = data

    def pending_challenge(self, name: str) -> Callable[..., int]:
        """The challenge due here, as a function of commitments that follow from responses not yet read."""
        here = Transcript(self._statement)
        here._seen += self._seen
        return partial(here.challenge, name)

    def points(self, count: int) -> list[Point]:
        return [group.read_point(self._field()) for _ in range(count)]

    def unproven_points(self, count: int, *, allow_identity: bool = False) -> list[Point]:
        """Points that the caller goes on to multiply: see `group.read_unproven_point`."""
        return [group.read_unproven_point(self._field(), allow_identity=allow_identity) for _ in range(count)]

    def scalars(self, count: int) -> list[int]:
        return [group.read_scalar(self._field()) for _ in range(count)]

    def _field(self) -> bytes:
        start = len(self._seen)
        field = self._data[start : start + FIELD_SIZE]
        self._seen += field
        return field
