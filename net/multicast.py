"""Keeps mDNS running on whatever interfaces are up, and turns its failures into one notice."""

import asyncio
import errno
import importlib
import logging
import socket
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from net.errors import BadSetting
from net.interfaces import Interface, interfaces
from net.settings import is_confined, parse_bind

if TYPE_CHECKING:
    from zeroconf.asyncio import AsyncZeroconf

_CHECK_EVERY = 1.0
_RETRY_AFTER = 10.0


class Multicast:
    """Runs `work` on a zeroconf instance, and again on a new one each time that the interfaces change."""

    def __init__(
        self,
        bind: str | None,
        work: Callable[["AsyncZeroconf"], Coroutine[Any, Any, None]],
        notice: Callable[[str], None],
    ) -> None:
        self._bind, self._work, self._notice = bind, work, notice
        self._noticed = False
        self._task: asyncio.Task[None] | None = None
        self._tried = asyncio.Event()

    def start(self) -> None:
        self._task = self._task or asyncio.create_task(self._run())

    async def first_outcome(self) -> None:
        """Waits until mDNS runs, or the user has been told why not."""
        await self._tried.wait()

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self) -> None:
        # The import takes long enough to delay start-up, or to stall the links.
        await asyncio.to_thread(importlib.import_module, "zeroconf.asyncio")
        from zeroconf import Error

        # It logs a traceback for each interface that cannot send, as a VPN's cannot.
        logging.getLogger("zeroconf").setLevel(logging.CRITICAL)
        while True:
            try:
                chosen = multicast_interfaces(self._bind)
            except BadSetting as error:
                self._fail(str(error))
                return
            try:
                await self._serve(chosen)
            except (OSError, RuntimeError, Error) as error:
                self._fail(_explain(error, chosen))
                with suppress(TimeoutError):
                    async with asyncio.timeout(_RETRY_AFTER):
                        await self._until_changed(chosen)

    async def _serve(self, chosen: list[Interface]) -> None:
        from zeroconf.asyncio import AsyncZeroconf

        if not chosen:
            raise RuntimeError
        # A second membership of the group on one interface would be refused.
        one_each = {(each.name, each.ip.version): str(each.ip) for each in chosen}
        service = AsyncZeroconf(interfaces=list(one_each.values()))
        work = None
        try:
            await service.zeroconf.async_wait_for_start()
            if not service.zeroconf.engine.senders:
                raise RuntimeError
            if is_confined(self._bind):
                _confine(service, chosen[0].name)
            work = asyncio.create_task(self._work(service))
            self._tried.set()
            await self._until_changed(chosen, work)
            # The table is still there, so it must not say goodbye.
            registry = service.zeroconf.registry
            registry.async_remove(registry.async_get_service_infos())
        finally:
            if work:
                work.cancel()
                await asyncio.wait([work])
            await service.async_close()

    async def _until_changed(self, chosen: list[Interface], work: asyncio.Task[None] | None = None) -> None:
        while multicast_interfaces(self._bind) == chosen:
            await asyncio.sleep(_CHECK_EVERY)
            if work and work.done():
                work.result()

    def _fail(self, sentence: str) -> None:
        if not self._noticed:
            self._noticed = True
            self._notice(sentence)
        self._tried.set()


def multicast_interfaces(bind: str | None) -> list[Interface]:
    ip = parse_bind(bind)
    ready = [each for each in interfaces() if each.is_ready()]
    if ip is None or ip.is_unspecified:
        # IPv6 has no multicast on loopback.
        return [each for each in ready if each.ip.version == 4 or not (ip or each.ip.is_loopback)]
    if ip.is_loopback:
        return [each for each in ready if each.ip.is_loopback and each.ip.version == 4][:1]
    return [each for each in ready if each.ip.packed == ip.packed]


def _confine(service: "AsyncZeroconf", device: str) -> None:
    """Multicast is received on a wildcard socket, which Linux can tie to the loopback device."""
    if sys.platform == "linux":
        for reader in service.zeroconf.engine.readers:
            with suppress(PermissionError):  # Kernels before 5.7 keep this for root.
                reader.sock.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, device.encode())


def _explain(error: Exception, chosen: list[Interface]) -> str:
    if not chosen:
        cause = "no network interface is up"
    elif isinstance(error, OSError) and error.errno in (errno.EADDRINUSE, errno.EACCES):
        cause = "another program holds UDP port 5353"
    else:
        cause = "this computer cannot join the multicast group"
    return f"Nearby tables cannot be listed or announced, because {cause}. Invites and addresses still work."
