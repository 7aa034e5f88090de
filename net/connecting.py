"""Opens a TCP connection to an address, or says in the user's terms why not."""

import asyncio
import errno
import socket
import sys
import threading
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from languages import _
from net.address import Address, distinct, parse_ip
from net.errors import (
    BeyondLoopback,
    Firewalled,
    LocalNetworkDenied,
    NoRoute,
    NothingThere,
    UnknownHost,
    Unreachable,
)
from net.limits import CONNECT_TIMEOUT
from net.sockets import open_stream, with_zones
from net.stream import Connection

T = TypeVar("T")


async def connect(address: Address, *, confined: bool, timeout: float = CONNECT_TIMEOUT) -> Connection:
    """Every outgoing connection is made here, so this alone keeps a confined client on loopback."""
    targets = await resolve(address, confined=confined)
    return await race([_connect(target, timeout) for target in targets], discard=Connection.abort)


async def resolve(address: Address, *, confined: bool) -> tuple[Address, ...]:
    if confined and not address.is_loopback:
        raise BeyondLoopback(
            _(
                "{address} is not on this computer, and --bind keeps to loopback. Leave out --bind to "
                "reach it."
            ).format(address=address)
        )
    if address.ip:
        return with_zones(address)
    hosts = ["127.0.0.1", "::1"] if address.is_loopback else await _look_up(address.host)
    if not hosts:
        raise UnknownHost(
            _("No computer is called {host}. Check the spelling, or use its IP address.").format(
                host=address.host
            )
        )
    return distinct(Address(host, address.port) for host in hosts)


async def race(attempts: Sequence[Coroutine[Any, Any, T]], *, discard: Callable[[T], None]) -> T:
    """Runs all at once and returns the first to succeed. If none does, raises the most telling failure."""
    tasks = [asyncio.create_task(attempt) for attempt in attempts]
    winner: asyncio.Task[T] | None = None

    def clean_up(task: asyncio.Task[T]) -> None:
        if task is not winner and not task.cancelled() and task.exception() is None:
            discard(task.result())

    try:
        failures: list[Unreachable] = []
        waiting = set(tasks)
        while waiting:
            done, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
            for task in sorted(done, key=tasks.index):
                if isinstance(failure := task.exception(), Unreachable):
                    failures.append(failure)
                else:
                    winner = task
                    return task.result()
        raise max(failures, key=lambda each: each.weight)
    finally:
        for task in tasks:
            task.cancel()
            task.add_done_callback(clean_up)


def explain(error: OSError, address: Address, platform: str) -> Unreachable:
    ip = address.ip
    if isinstance(error, TimeoutError):
        return Firewalled(
            _(
                "{address} does not answer, which usually means a firewall. Check that the computer is on "
                "your network and that its firewall lets in TCP port {port}, or let somebody else open "
                "the table."
            ).format(address=address, port=address.port)
        )
    if isinstance(error, ConnectionRefusedError):
        return NothingThere(
            _(
                "No table is open at {address}. Check the address, that the table is still open, and that "
                "its firewall lets in TCP port {port}."
            ).format(address=address, port=address.port)
        )
    if error.errno == errno.EHOSTUNREACH and platform == "darwin" and ip and ip.is_private:
        return LocalNetworkDenied(
            _(
                "macOS reports no route to {address}, as it does when it denies Local Network access. "
                "Turn that on for your terminal or p2pliar in System Settings > Privacy & Security > "
                "Local Network."
            ).format(address=address)
        )
    if isinstance(error, PermissionError):
        return Firewalled(
            _(
                "This computer's firewall forbids connecting to {address}. Let p2pliar out to TCP port "
                "{port}."
            ).format(address=address, port=address.port)
        )
    return NoRoute(
        _(
            "There is no route to {address}. Check that the computer is on the same network or VPN as "
            "you, and that its firewall lets in TCP port {port}."
        ).format(address=address, port=address.port)
    )


async def _connect(address: Address, timeout: float) -> Connection:
    try:
        async with asyncio.timeout(timeout):
            return Connection(*await open_stream(address))
    except OSError as error:
        raise explain(error, address, sys.platform) from None


async def _look_up(name: str) -> list[str]:
    loop = asyncio.get_running_loop()
    answers: asyncio.Queue[list[str]] = asyncio.Queue()

    def ask() -> None:
        hosts = []
        with suppress(OSError):
            hosts = [str(entry[4][0]) for entry in socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)]
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(answers.put_nowait, hosts)

    # A look-up cannot be cancelled, and in the loop's own threads a slow one would delay the program's exit.
    threading.Thread(target=ask, daemon=True).start()
    try:
        async with asyncio.timeout(CONNECT_TIMEOUT):
            hosts = await answers.get()
    except TimeoutError:
        return []
    return [str(ip) for host in hosts if (ip := parse_ip(host)) and not ip.is_unspecified]
