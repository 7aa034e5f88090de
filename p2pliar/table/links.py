"""The table's direct links: typed messages in and out, each link within its limits."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from p2pliar.protocol.wire import Malformed
from p2pliar.table.allowance import Allowance
from p2pliar.table.effects import Emit, Send
from p2pliar.table.messages import (
    Have,
    KnownToVersion1,
    Message,
    PlayedHere,
    Said,
    Signalled,
    from_bytes,
    to_bytes,
)

TALK_BURST = 2000
TALK_PER_SECOND = 400.0
GREETING_BURST = 30
GREETINGS_PER_SECOND = 1.0
MOST_HELD = 512


@dataclass
class LinkLimits:
    talk: Allowance = field(default_factory=lambda: Allowance(TALK_BURST, TALK_PER_SECOND))
    greetings: Allowance = field(default_factory=lambda: Allowance(GREETING_BURST, GREETINGS_PER_SECOND))
    complained_of: bool = False
    told_to_upgrade: bool = False
    held: deque[bytes] = field(default_factory=lambda: deque(maxlen=MOST_HELD))
    """Kinds that a released client refuses, until the peer's presence shows that it is newer."""


class Links:
    def __init__(self, emit: Emit, is_newer: Callable[[bytes], bool]) -> None:
        self._is_newer = is_newer
        self.direct: dict[bytes, LinkLimits] = {}
        self.reachable: frozenset[bytes] = frozenset()
        self._emit = emit

    def read(self, peer: bytes, data: bytes, now: float) -> Message | None:
        """Raises `Malformed`."""
        message, limits = from_bytes(data), self.direct[peer]
        allowance = limits.greetings if isinstance(message, Have) else limits.talk
        if isinstance(message, Have | Said | Signalled | PlayedHere) and not allowance.spend(now):
            raise Malformed("too many came at once")
        return message

    def send(self, peer: bytes, message: Message) -> None:
        self.spread(message, [peer])

    def spread(self, message: Message, peers: Iterable[bytes]) -> None:
        data = to_bytes(message)
        for peer in peers:
            if isinstance(message, KnownToVersion1) or self._is_newer(peer):
                self._emit(Send(peer, data))
            elif peer in self.direct:
                self.direct[peer].held.append(data)

    def send_held(self, peer: bytes) -> None:
        held = self.direct[peer].held
        while held:
            self._emit(Send(peer, held.popleft()))
