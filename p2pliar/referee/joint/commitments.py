"""Commit and reveal: each peer binds itself to values in named slots, and opens some of them later."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from crypto import commitment
from crypto.errors import require
from crypto.hashing import digest
from p2pliar.games.requests import AskSealed
from p2pliar.referee.joint.steps import Place, Secrets, Step, Steps, Task, Voice, split

Slots: TypeAlias = Mapping[int, Sequence[str]]
"""The names of the slots, by peer."""
Filler: TypeAlias = Callable[[Voice, str], bytes]


@dataclass(frozen=True)
class Commitments:
    place: Place
    digests: Mapping[int, Mapping[str, bytes]]

    def opening(self, secrets: Secrets, slot: str, value: bytes) -> bytes:
        return value + _salt(secrets, self.place, slot)

    def holds(self, peer: int, secrets: Secrets, slot: str, value: bytes) -> bool:
        return self.digests[peer][slot] == _commit(peer, secrets, self.place, slot, value)

    def opened(self, peer: int, slot: str, opening: bytes) -> bytes:
        value, salt = opening[: -commitment.SALT_SIZE], opening[-commitment.SALT_SIZE :]
        commitment.check(_context(peer, self.place, slot), self.digests[peer][slot], value, salt)
        return value


def commit(
    place: Place, task: Task, slots: Slots, fill: Filler, asks: AskSealed | None = None
) -> Steps[Commitments]:
    def make(voice: Voice) -> bytes:
        return b"".join(
            _commit(voice.peer, voice.secrets, place, slot, fill(voice, slot)) for slot in slots[voice.peer]
        )

    def check(peer: int, context: bytes, body: bytes) -> Mapping[str, bytes]:
        return dict(zip(slots[peer], split(body, len(slots[peer]), commitment.SIZE), strict=True))

    return Commitments(place, (yield from Step(task, tuple(slots), make, check, asks)))


def open_up(
    commitments: Commitments,
    task: Task,
    slots: Slots,
    size: int,
    fill: Filler,
    legal: Mapping[str, Container[bytes]] | None = None,
) -> Steps[Mapping[int, Mapping[str, bytes]]]:
    def make(voice: Voice) -> bytes:
        return b"".join(
            commitments.opening(voice.secrets, slot, fill(voice, slot)) for slot in slots[voice.peer]
        )

    def check(peer: int, context: bytes, body: bytes) -> Mapping[str, bytes]:
        openings = split(body, len(slots[peer]), size + commitment.SALT_SIZE)
        values = {}
        for slot, opening in zip(slots[peer], openings, strict=True):
            values[slot] = commitments.opened(peer, slot, opening)
            require(legal is None or values[slot] in legal[slot], "the sealed move is not a legal one")
        return values

    return (yield from Step(task, tuple(slots), make, check))


def _commit(peer: int, secrets: Secrets, place: Place, slot: str, value: bytes) -> bytes:
    return commitment.commit(_context(peer, place, slot), value, _salt(secrets, place, slot))


def _context(peer: int, place: Place, slot: str) -> bytes:
    return digest("slot", place.context(peer), slot.encode())


def _salt(secrets: Secrets, place: Place, slot: str) -> bytes:
    return secrets.at(place, f"salt {slot}")
