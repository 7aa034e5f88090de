"""Entries that cannot be kept yet. Each sender has little room, and its oldest entries make way."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from p2pliar.protocol.entries import Signed

MAX_SET_ASIDE = 256
"""Entries of one sender."""
MAX_SET_ASIDE_BYTES = 2 * 1024 * 1024
"""What those entries may weigh together."""


@dataclass(frozen=True)
class Waiting:
    signed: Signed
    missing: bytes
    """The hash that it names and this peer lacks, or its own id if it is over its sender's limit."""


class WaitingRoom:
    def __init__(self) -> None:
        self._by_sender: defaultdict[int, dict[bytes, Waiting]] = defaultdict(dict)
        self._by_missing: dict[bytes, dict[bytes, Signed]] = {}

    def __iter__(self) -> Iterator[Waiting]:
        """Each sender's newest entries come first."""
        return (each for held in self._by_sender.values() for each in reversed(held.values()))

    def find(self, entry_id: bytes) -> Waiting | None:
        return next((held[entry_id] for held in self._by_sender.values() if entry_id in held), None)

    def set_aside(self, signed: Signed, missing: bytes) -> None:
        held = self._by_sender[signed.message.sender]
        if signed.id in held:
            self._forget(held.pop(signed.id))
        held[signed.id] = Waiting(signed, missing)
        self._by_missing.setdefault(missing, {})[signed.id] = signed
        while not _fits(held):
            self._forget(held.pop(next(iter(held))))

    def release(self, arrived: bytes) -> list[Signed]:
        released = list(self._by_missing.pop(arrived, {}).values())
        for signed in released:
            del self._by_sender[signed.message.sender][signed.id]
        return released

    def _forget(self, waiting: Waiting) -> None:
        alike = self._by_missing[waiting.missing]
        del alike[waiting.signed.id]
        if not alike:
            del self._by_missing[waiting.missing]


def _fits(held: dict[bytes, Waiting]) -> bool:
    weight = sum(len(each.signed.entry) for each in held.values())
    return len(held) <= MAX_SET_ASIDE and weight <= MAX_SET_ASIDE_BYTES
