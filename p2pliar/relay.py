"""Runs a relay for the command line."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from languages import _
from net.address import Address
from net.errors import NetError
from net.limits import DEFAULT_RELAY_PORT, TICK
from net.loop import run
from net.relay.server import MEBIBYTE, MOST_CONNECTIONS, SPARE_SOCKETS, Relay, RelayLimits
from net.settings import listening_ips
from net.web.door import Door
from net.web.origins import is_own_page
from net.web.site import THIS_SERVER
from p2pliar.errors import UserError
from p2pliar.phone_page import PhonePage

__all__ = ["DEFAULT_RELAY_PORT", "MEBIBYTE", "RelayLimits", "serve"]


def serve(
    bind: str | None,
    port: int | None,
    limits: RelayLimits,
    ready: Callable[[list[str]], None],
    page: PhonePage | None = None,
) -> None:
    """Calls `ready` with the relay's addresses, then runs until Ctrl-C or SIGTERM."""
    if limits.connections > MOST_CONNECTIONS:
        raise UserError(
            _(
                "On this system a relay can hold {most_connections} connections. Lower --max-connections."
            ).format(most_connections=MOST_CONNECTIONS)
        )
    _allow_open_files(limits.connections + SPARE_SOCKETS)
    door = Door(page.site, is_own_page, THIS_SERVER) if page else None
    try:
        with suppress(KeyboardInterrupt):
            run(_serve(Relay(limits, door), bind, port, ready))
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
    relay: Relay, bind: str | None, port: int | None, ready: Callable[[list[str]], None]
) -> None:
    stop = asyncio.Event()
    # Windows has no such handlers, and only the main thread may set one.
    with suppress(NotImplementedError, RuntimeError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    try:
        port = await relay.start(bind, port)
        ready([str(Address(str(ip), port)) for ip in listening_ips(bind)])
        while not stop.is_set():
            await asyncio.sleep(TICK)  # On Windows, Ctrl-C does not wake the loop.
    finally:
        await relay.close()
