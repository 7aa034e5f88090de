"""Runs a relay for the command line."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from net.address import Address
from net.errors import NetError
from net.limits import DEFAULT_RELAY_PORT, TICK
from net.loop import run
from net.relay.server import MEBIBYTE, MOST_CONNECTIONS, SPARE_SOCKETS, Relay, RelayLimits
from net.settings import listening_ips
from p2pliar.errors import UserError

__all__ = ["DEFAULT_RELAY_PORT", "MEBIBYTE", "RelayLimits", "serve"]


def serve(
    bind: str | None, port: int | None, limits: RelayLimits, ready: Callable[[list[str]], None]
) -> None:
    """Calls `ready` with the relay's addresses, then runs until Ctrl-C or SIGTERM."""
    if limits.connections > MOST_CONNECTIONS:
        raise UserError(
            f"On this system a relay can hold {MOST_CONNECTIONS} connections. Lower --max-connections."
        )
    _allow_open_files(limits.connections + SPARE_SOCKETS)
    try:
        with suppress(KeyboardInterrupt):
            run(_serve(bind, port, limits, ready))
    except NetError as error:
        raise UserError(str(error)) from None


def _allow_open_files(wanted: int) -> None:
    """macOS starts a program with room for only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


async def _serve(
    bind: str | None, port: int | None, limits: RelayLimits, ready: Callable[[list[str]], None]
) -> None:
    stop = asyncio.Event()
    # Windows has no such handlers, and only the main thread may set one.
    with suppress(NotImplementedError, RuntimeError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    relay = Relay(limits)
    try:
        port = await relay.start(bind, port)
        ready([str(Address(str(ip), port)) for ip in listening_ips(bind)])
        while not stop.is_set():
            await asyncio.sleep(TICK)  # On Windows, Ctrl-C does not wake the loop.
    finally:
        await relay.close()
