"""The table's direct links: typed messages in and out, each link within its limits."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from p2pliar.protocol.wire import Malformed
from p2pliar.table.allowance import Allowance
from p2pliar.table.effects import Emit, Send
from p2pliar.table.messages import Have, Message, PlayedHere, Said, Signalled, from_bytes, to_bytes

TALK_BURST = 2000
TALK_PER_SECOND = 400.0
GREETING_BURST = 30
GREETINGS_PER_SECOND = 1.0


@dataclass
class LinkLimits:
    talk: Allowance = field(default_factory=lambda: Allowance(TALK_BURST, TALK_PER_SECOND))
    greetings: Allowance = field(default_factory=lambda: Allowance(GREETING_BURST, GREETINGS_PER_SECOND))
    complained_of: bool = False
    told_to_upgrade: bool = False


class Links:
    def __init__(self, emit: Emit) -> None:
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
        self._emit(Send(peer, to_bytes(message)))

    def spread(self, message: Message, peers: Iterable[bytes]) -> None:
        data = to_bytes(message)
        for peer in peers:
            self._emit(Send(peer, data))
