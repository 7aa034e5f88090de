"""Keeps mDNS running on whatever interfaces are up, and turns its failures into one notice."""

import asyncio
import errno
import importlib
import logging
import socket
import sys
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from typing import TYPE_CHECKING, Any

from languages import _, ngettext, sentences, series
from net.errors import BadSetting
from net.interfaces import Interface, interfaces
from net.settings import is_confined, parse_bind
from net.wiring import LeadsTo

if TYPE_CHECKING:
    from zeroconf.asyncio import AsyncZeroconf

_CHECK_EVERY = 1.0
_RETRY_AFTER = 10.0


class Multicast:
    """Runs `work` on zeroconf instances, and again on new ones each time that the interfaces change."""

    def __init__(
        self,
        bind: str | None,
        work: Callable[[list["AsyncZeroconf"]], Coroutine[Any, Any, None]],
        notice: Callable[[str], None],
    ) -> None:
        self._bind, self._work, self._notice = bind, work, notice
        # Why mDNS does not run at all. A notice may also tell of less than that.
        self.failure = ""
        self._told: set[str] = set()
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
        # The imports take long enough to delay start-up, or to stall the links.
        await asyncio.to_thread(importlib.import_module, "zeroconf.asyncio")
        await asyncio.to_thread(interfaces)
        # It logs a traceback for each interface that cannot send, as a VPN's cannot.
        logging.getLogger("zeroconf").setLevel(logging.CRITICAL)
        from zeroconf import Error

        while True:
            try:
                chosen = multicast_interfaces(self._bind)
            except BadSetting as error:
                self._fail(str(error))
                return
            try:
                await self._serve(chosen)
            except (OSError, RuntimeError, Error, ExceptionGroup) as error:
                self._fail(_explain(error, chosen))
                with suppress(TimeoutError):
                    async with asyncio.timeout(_RETRY_AFTER):
                        await self._until_changed(chosen)

    async def _serve(self, chosen: list[Interface]) -> None:
        async with AsyncExitStack() as started:
            services = await _start_each_family(chosen, started)
            if is_confined(self._bind):
                _confine(services[0], chosen[0].name)
            if sentence := _explain_the_left_out(chosen, services):
                self._tell_once(sentence)
            work = asyncio.create_task(self._work(services))
            try:
                self.failure = ""
                self._tried.set()
                await self._until_changed(chosen, work)
                # The table is still there, so it must not say goodbye.
                for registry in (service.zeroconf.registry for service in services):
                    registry.async_remove(registry.async_get_service_infos())
            finally:
                work.cancel()
                await asyncio.wait([work])

    async def _until_changed(self, chosen: list[Interface], work: asyncio.Task[None] | None = None) -> None:
        while multicast_interfaces(self._bind) == chosen:
            await asyncio.sleep(_CHECK_EVERY)
            if work and work.done():
                work.result()

    def _fail(self, sentence: str) -> None:
        self.failure = sentence
        self._tell_once(sentence)
        self._tried.set()

    def _tell_once(self, sentence: str) -> None:
        if sentence not in self._told:
            self._told.add(sentence)
            self._notice(sentence)


def multicast_interfaces(bind: str | None) -> list[Interface]:
    """Real ones come first, since a system may allow only so many."""
    ip = parse_bind(bind)
    ready = [each for each in interfaces() if each.leads_to is not LeadsTo.NOTHING and each.is_ready()]
    if ip is None or ip.is_unspecified:
        # IPv6 has no multicast on loopback.
        return [each for each in ready if each.ip.version == 4 or not (ip or each.ip.is_loopback)]
    if ip.is_loopback:
        return [each for each in ready if each.ip.is_loopback and each.ip.version == 4][:1]
    return [each for each in ready if each.ip.packed == ip.packed]


async def _start_each_family(chosen: list[Interface], started: AsyncExitStack) -> list["AsyncZeroconf"]:
    """One instance would hear both families on an IPv6 socket, where macOS refuses IPv4's multicast."""
    from zeroconf import Error
    from zeroconf.asyncio import AsyncZeroconf

    services, failures = [], []
    for version in sorted({each.ip.version for each in chosen}):
        # A second membership of the group on one interface would be refused.
        one_each = {each.device: str(each.ip) for each in chosen if each.ip.version == version}
        try:
            service = AsyncZeroconf(interfaces=list(one_each.values()))
            started.push_async_callback(service.async_close)
            await service.zeroconf.async_wait_for_start()
        except (OSError, RuntimeError, Error) as error:
            failures.append(error)
        else:
            services += [service] if service.zeroconf.engine.senders else []
    if not services:
        raise failures[0] if failures else RuntimeError
    return services


def _explain_the_left_out(chosen: list[Interface], services: list["AsyncZeroconf"]) -> str:
    """zeroconf passes over an interface on which it cannot join the group. IPv4 is what players count on."""
    sending = {sender.sock_name[0] for service in services for sender in service.zeroconf.engine.senders}
    wanted = [each for each in chosen if each.ip.version == 4 and not each.ip.is_loopback]
    joined = {each.device for each in wanted if str(each.ip) in sending}
    left_out = list(dict.fromkeys(each.device for each in wanted if each.device not in joined))
    if not left_out:
        return ""
    names, more = series(left_out[:3]), len(left_out) - 3
    if more > 0:
        names = ngettext("{names} and {count} more", "{names} and {count} more", more).format(
            names=names, count=more
        )
    cause = _("this computer cannot join IPv4's multicast group there")
    if sys.platform == "linux" and joined:
        cause = _("Linux limits multicast to `sysctl net.ipv4.igmp_max_memberships` interfaces")
    fine = any(each.is_outward and each.device in joined for each in wanted) and not any(
        each.is_outward and each.device in left_out for each in wanted
    )
    rest = _("Your real networks are not affected.") if fine else _("Invites and addresses still work.")
    return sentences(
        _("Nearby tables may be missed on {names}, because {cause}.").format(names=names, cause=cause), rest
    )


def _confine(service: "AsyncZeroconf", device: str) -> None:
    """Multicast is received on a wildcard socket, which Linux can tie to the loopback device."""
    if sys.platform == "linux":
        for reader in service.zeroconf.engine.readers:
            with suppress(PermissionError):  # Kernels before 5.7 keep this for root.
                reader.sock.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, device.encode())


def _explain(error: Exception, chosen: list[Interface]) -> str:
    if not chosen:
        cause = _("no network interface is up")
    elif isinstance(error, OSError) and error.errno in (errno.EADDRINUSE, errno.EACCES):
        cause = _("another program holds UDP port 5353")
    else:
        cause = _("this computer cannot join the multicast group")
    return _(
        "Nearby tables cannot be listed or announced, because {cause}. Invites and addresses still work."
    ).format(cause=cause)
