"""Entries on their way from the links to the engine, held so that no onlooker can crowd out the players."""

from collections import Counter, deque
from collections.abc import Callable, Container, Sequence
from typing import TypeAlias

MAX_UNCHECKED = 64 * 1024 * 1024
"""Bytes that may wait from each player, and from all onlookers together."""
_ONLOOKERS = b""
_BATCH_OVERHEAD = 512
_ENTRY_OVERHEAD = 64

Then: TypeAlias = Callable[[], None]


class Inbox:
    def __init__(self, members: Container[bytes], check: Callable[[Sequence[bytes], Then], None]) -> None:
        self._members = members
        self._check = check
        self._unchecked: Counter[bytes] = Counter()
        self._onlookers: deque[tuple[Sequence[bytes], Then]] = deque()

    def offer(self, peer: bytes, entries: Sequence[bytes], then: Then | None = None) -> bool:
        """False if too much is waiting already. `then` is called once the entries have been checked."""
        account = peer if peer in self._members else _ONLOOKERS
        size = _BATCH_OVERHEAD + sum(len(entry) + _ENTRY_OVERHEAD for entry in entries)
        if self._unchecked[account] + size > MAX_UNCHECKED:
            return False
        self._unchecked[account] += size

        def checked() -> None:
            self._unchecked[account] -= size
            if then:
                then()
            if account == _ONLOOKERS:
                self._onlookers.popleft()
                if self._onlookers:
                    self._check(*self._onlookers[0])

        if account == _ONLOOKERS:
            self._onlookers.append((entries, checked))
        if account != _ONLOOKERS or len(self._onlookers) == 1:
            self._check(entries, checked)
        return True
