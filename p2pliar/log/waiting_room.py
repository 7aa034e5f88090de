"""Entries that came before the history that they name, held within limits until it arrives."""

from collections import defaultdict

from p2pliar.protocol.entries import Signed

MAX_SET_ASIDE = 256
"""Entries of one sender."""
MAX_SET_ASIDE_BYTES = 2 * 1024 * 1024
"""What those entries may weigh together."""


class WaitingRoom:
    def __init__(self) -> None:
        self.awaiting: dict[bytes, list[Signed]] = {}
        self._sizes: defaultdict[int, dict[bytes, int]] = defaultdict(dict)

    def set_aside(self, signed: Signed, missing: bytes) -> None:
        waiting = self._sizes[signed.message.sender]
        room = len(waiting) < MAX_SET_ASIDE and sum(waiting.values()) < MAX_SET_ASIDE_BYTES
        if room and signed.id not in waiting:
            waiting[signed.id] = len(signed.entry)
            self.awaiting.setdefault(missing, []).append(signed)

    def release(self, arrived: bytes) -> list[Signed]:
        released = self.awaiting.pop(arrived, [])
        for signed in released:
            del self._sizes[signed.message.sender][signed.id]
        return released
