"""Runs a relay for the command line."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress

from net.address import Address
from net.errors import NetError
from net.limits import DEFAULT_RELAY_PORT
from net.relay.server import MEBIBYTE, Relay, RelayLimits
from net.settings import listening_ips
from p2pliar.errors import UserError

__all__ = ["DEFAULT_RELAY_PORT", "MEBIBYTE", "RelayLimits", "serve"]


def serve(
    bind: str | None, port: int | None, limits: RelayLimits, ready: Callable[[list[str]], None]
) -> None:
    """Calls `ready` with the relay's addresses, then runs until Ctrl-C or SIGTERM."""
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(bind, port, limits, ready))
    except NetError as error:
        raise UserError(str(error)) from None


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
        await stop.wait()
    finally:
        await relay.close()
