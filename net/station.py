"""What a mesh needs of the machine that it runs on. A desktop has TCP, and a browser has WebSockets."""

from collections.abc import Sequence
from typing import Protocol

from net.address import Address
from net.listener import Listener
from net.stream import Connection


class Connector(Protocol):
    async def __call__(self, address: Address, *, timeout: float) -> Connection:
        """Raises `Unreachable`."""


class Station(Protocol):
    @property
    def version(self) -> int: ...
    @property
    def bind(self) -> str | None: ...
    @property
    def port(self) -> int | None:
        """The one port to listen on, if the user chose it."""

    def check(self) -> None: ...
    async def connect(self, address: Address, *, timeout: float) -> Connection: ...
    async def listen(self, listener: Listener, ports: Sequence[int]) -> int:
        """Returns the port, or 0 if this machine takes no calls."""

    def offered_addresses(self, port: int) -> tuple[Address, ...]: ...
    def relay_address(self) -> Address | None: ...
