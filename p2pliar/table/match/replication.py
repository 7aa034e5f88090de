"""Passes one match's saved entries to every link that follows it, and catches up whoever links late.

An entry that this peer made goes out at once, and so does any entry to a link that has asked for hurry.
The rest wait for `flush`, since whoever is linked to every player has them already.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from p2pliar.protocol.entries import MAX_ENTRY, entry_id
from p2pliar.table.messages import Batch, Done, Have, Hurry, Message

ID_SIZE = 16
MAX_IDS = 200_000
_BATCH_ENTRIES = 512
_BATCH_BYTES = 8 * MAX_ENTRY
_BATCHES_A_FLUSH = 4
# An entry that overtakes its history is set aside by its receiver, who has little room for those.
_MOST_OVERTAKEN = 64


@dataclass
class Follower:
    holds: set[bytes]
    """Of the entries at and after `passed`, or not yet here."""
    passed: int = 0
    caught_up: bool = False
    in_a_hurry: bool = False
    done: bool = False


@dataclass
class Replication:
    match: bytes
    send: Callable[[bytes, Message], None]
    done: bool = False
    _open: bool = False
    _in_a_hurry: bool = False
    _entries: list[tuple[bytes, bytes]] = field(default_factory=list)
    _positions: dict[bytes, int] = field(default_factory=dict)
    _followers: dict[bytes, Follower] = field(default_factory=dict)

    @property
    def behind(self) -> bool:
        """Whether `flush` has anything to do."""
        return any(map(self._owed, self._followers.values()))

    @property
    def needed(self) -> bool:
        """Whether a link still follows the match, and has not said that it has all it wants."""
        return not all(follower.done for follower in self._followers.values())

    def open(self, stored: Sequence[bytes], links: Iterable[bytes]) -> None:
        """Until now it heard nothing, so every link is greeted."""
        self.add(stored, urgent=False)
        self._open = True
        for peer in links:
            self.greet(peer)

    def greet(self, peer: bytes, *, reply: bool = False) -> None:
        if self._open:
            self.send(peer, Have(self.match, b"".join(short for short, _ in self._entries[-MAX_IDS:]), reply))
            if self._in_a_hurry and peer in self._followers:
                self.send(peer, Hurry(self.match, True))

    def hear(self, peer: bytes, message: Have | Batch | Hurry | Done) -> list[bytes]:
        """The entries in it that are new here."""
        follower = self._followers.get(peer)
        match message:
            case Batch() if self._open and not self.done:
                return self._hear_batch(follower, message)
            case Have() if self._open and not (message.reply and follower):
                self._hear_have(peer, message)
            case Hurry() if follower:
                follower.in_a_hurry = message.on
                self._bring_up_to_date(peer)
            case Done() if follower:
                follower.done = True
        return []

    def forget(self, peer: bytes) -> None:
        self._followers.pop(peer, None)

    def ask_for_hurry(self, on: bool) -> None:
        if on != self._in_a_hurry:
            self._in_a_hurry = on
            for peer in self._followers:
                self.send(peer, Hurry(self.match, on))

    def add(self, entries: Sequence[bytes], *, urgent: bool) -> None:
        added = [(entry_id(entry)[:ID_SIZE], entry) for entry in entries]
        self._positions.update((short, at) for at, (short, _) in enumerate(added, len(self._entries)))
        self._entries += added
        for peer, follower in self._followers.items():
            if follower.in_a_hurry:
                self._bring_up_to_date(peer)
            elif urgent:
                self._push(peer, follower, added)

    def flush(self) -> None:
        for peer in self._followers:
            self._bring_up_to_date(peer)

    def finish(self) -> None:
        self.done = True
        self.flush()
        for peer in self._followers:
            self._see_off(peer)

    def _hear_have(self, peer: bytes, have: Have) -> None:
        """A greeting is answered in kind, since our own may have come too early."""
        starts = range(0, min(len(have.ids), MAX_IDS * ID_SIZE), ID_SIZE)
        self._followers[peer] = Follower({have.ids[start : start + ID_SIZE] for start in starts})
        if not have.reply:
            self.greet(peer, reply=True)
        elif self._in_a_hurry:
            self.send(peer, Hurry(self.match, True))
        self._bring_up_to_date(peer)
        if self.done:
            self._see_off(peer)

    def _see_off(self, peer: bytes) -> None:
        """No more entries will come, so made-up ids need not be kept for as long as the match is."""
        self._followers[peer].holds.intersection_update(self._positions)
        self.send(peer, Done(self.match))

    def _hear_batch(self, follower: Follower | None, batch: Batch) -> list[bytes]:
        new = []
        for entry in batch.entries:
            short = entry_id(entry)[:ID_SIZE]
            position = self._positions.get(short)
            if position is None:
                new.append(entry)
            unsent = follower and (position is None or position >= follower.passed)
            if follower and unsent and len(follower.holds) < MAX_IDS:
                follower.holds.add(short)
        return new

    def _owed(self, follower: Follower) -> bool:
        return not follower.done and (follower.passed < len(self._entries) or not follower.caught_up)

    def _push(self, peer: bytes, follower: Follower, added: Iterable[tuple[bytes, bytes]]) -> None:
        lacking = {short: entry for short, entry in added if short not in follower.holds}
        far_behind = len(self._entries) - follower.passed > _MOST_OVERTAKEN
        if far_behind or not follower.caught_up or sum(map(len, lacking.values())) > _BATCH_BYTES:
            self._bring_up_to_date(peer)
        elif lacking and not follower.done:
            follower.holds.update(lacking)
            self.send(peer, Batch(self.match, tuple(lacking.values())))

    def _bring_up_to_date(self, peer: bytes) -> None:
        follower = self._followers[peer]
        for _ in range(_BATCHES_A_FLUSH):
            if not self._owed(follower):
                return
            entries = self._next_batch(follower)
            last = not follower.caught_up and follower.passed == len(self._entries)
            follower.caught_up |= last
            if entries or last:
                self.send(peer, Batch(self.match, entries, last))

    def _next_batch(self, follower: Follower) -> tuple[bytes, ...]:
        entries: list[bytes] = []
        size = 0
        while follower.passed < len(self._entries) and len(entries) < _BATCH_ENTRIES and size < _BATCH_BYTES:
            short, entry = self._entries[follower.passed]
            follower.passed += 1
            if short in follower.holds:
                follower.holds.remove(short)
            else:
                entries.append(entry)
                size += len(entry)
        return tuple(entries)
