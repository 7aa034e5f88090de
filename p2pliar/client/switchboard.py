"""Turns what arrives on a table's links into typed messages, within limits, and hands each to its owner."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from crypto.signing import fingerprint
from net.mesh import MeshEvents
from p2pliar.client.allowance import Allowance
from p2pliar.client.messages import Chat, Have, Message, Present, from_bytes
from p2pliar.protocol.wire import Malformed

TALK_BURST = 2000
TALK_PER_SECOND = 400.0
GREETING_BURST = 30
GREETINGS_PER_SECOND = 1.0


class Receiver(Protocol):
    def link_up(self, peer: bytes) -> None: ...
    def link_down(self, peer: bytes) -> None: ...
    def hear(self, peer: bytes, message: Message) -> None: ...
    def links_changed(self) -> None: ...
    def name_of(self, peer: bytes) -> str: ...


@dataclass
class _Line:
    talk: Allowance = field(default_factory=lambda: Allowance(TALK_BURST, TALK_PER_SECOND))
    greetings: Allowance = field(default_factory=lambda: Allowance(GREETING_BURST, GREETINGS_PER_SECOND))
    warned: bool = False


class Switchboard(MeshEvents):
    """Holds what comes while the table is still being joined, until there is someone to hear it."""

    def __init__(self, notice: Callable[[str], None]) -> None:
        self._notice = notice
        self._receiver: Receiver | None = None
        self._early: list[Callable[[], None]] = []
        self._lines: dict[bytes, _Line] = {}

    def connect(self, receiver: Receiver) -> None:
        self._receiver = receiver
        while self._early:
            self._early.pop(0)()

    def link_up(self, peer: bytes) -> None:
        if self._receiver is None:
            self._early.append(lambda: self.link_up(peer))
        else:
            self._lines[peer] = _Line()
            self._receiver.link_up(peer)

    def link_down(self, peer: bytes) -> None:
        if self._receiver is None:
            self._early.append(lambda: self.link_down(peer))
        else:
            del self._lines[peer]
            self._receiver.link_down(peer)

    def message(self, peer: bytes, data: bytes) -> None:
        if self._receiver is None:
            self._early.append(lambda: self.message(peer, data))
            return
        line = self._lines[peer]
        try:
            message = from_bytes(data)
            limit = line.greetings if isinstance(message, Have) else line.talk
            if isinstance(message, Have | Present | Chat) and not limit.spend(time.monotonic()):
                raise Malformed("too many came at once")
            self._receiver.hear(peer, message)
        except Malformed as error:
            if not line.warned:
                line.warned = True
                sender = f"{self._receiver.name_of(peer)} ({fingerprint(peer)})"
                self._notice(f"A message from {sender} was refused: {error}.")

    def reach_changed(self) -> None:
        if self._receiver:
            self._receiver.links_changed()

    def book_changed(self) -> None:
        self.reach_changed()

    def notice(self, sentence: str) -> None:
        self._notice(sentence)
