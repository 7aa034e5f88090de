"""Entries on their way from the links to the log, taken in turn so that nobody can crowd out a player."""

from collections import Counter, deque
from collections.abc import Sequence

MAX_UNCHECKED = 64 * 1024 * 1024
"""Bytes that may wait from each member, and from all spectators together."""
SLICE = 16 * 1024
"""A proof costs by its length, so this many bytes keep the links waiting for only a moment."""
_ENTRY_OVERHEAD = 128


class Inbox:
    """A sender is a member's number, or None for any spectator."""

    def __init__(self) -> None:
        # None in a queue marks the end of an answer to our greeting.
        self._queues: dict[int | None, deque[bytes | None]] = {}
        self._unchecked: Counter[int | None] = Counter()

    def __bool__(self) -> bool:
        return bool(self._queues)

    def offer(self, sender: int | None, entries: Sequence[bytes], caught_up: bool = False) -> bool:
        """False if too much is waiting already."""
        items = [*entries, None] if caught_up else [*entries]
        size = sum(map(_weight, items))
        if self._unchecked[sender] + size > MAX_UNCHECKED:
            return False
        if items:
            self._unchecked[sender] += size
            self._queues.setdefault(sender, deque()).extend(items)
        return True

    def take(self) -> tuple[list[bytes], list[int | None]]:
        """The next entries, and the senders who will have caught this peer up once those are checked."""
        entries, caught_up, size = [], [], 0
        while self._queues and size < SLICE:
            sender = next(iter(self._queues))
            queue = self._queues.pop(sender)
            item = queue.popleft()
            if queue:
                self._queues[sender] = queue
            self._unchecked[sender] -= _weight(item)
            size += _weight(item)
            if item is None:
                caught_up.append(sender)
            else:
                entries.append(item)
        return entries, caught_up


def _weight(item: bytes | None) -> int:
    return _ENTRY_OVERHEAD + len(item or b"")
