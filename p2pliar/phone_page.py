"""The page that phones load, and its addresses. What follows a `#` is never sent to a server."""

import asyncio
import gzip
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from net.address import Contact
from net.invite import Invite
from net.web.site import File, Site

_KINDS = {  # Not translated: media types.
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".txt": "text/plain; charset=utf-8",
    ".mo": "application/octet-stream",
    ".otf": "font/otf",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}


class PhonePage:
    """Packed when the first phone asks, on a thread aside, so that no match waits for it."""

    def __init__(self, files: Callable[[], Mapping[str, bytes]]) -> None:
        """A file whose name ends in `.gz` is packed already, and is served without that ending."""
        self._files = files
        self._packing: asyncio.Future[Site] | None = None

    async def site(self) -> Site:
        self._packing = self._packing or asyncio.ensure_future(asyncio.to_thread(self.pack))
        return await asyncio.shield(self._packing)

    def pack(self) -> Site:
        files = {}
        for name, data in self._files().items():
            plain = name.removesuffix(".gz")
            gzipped = gzip.compress(data, 6, mtime=0) if plain == name else data
            files[plain] = File(_KINDS[PurePosixPath(plain).suffix], gzipped)
        return Site(files)


def near_url(invite: Invite) -> str:
    """At this computer's best address. Browsers cannot dial one that needs a zone."""
    usable = [address for address in invite.contact.addresses if not address.host.startswith("fe80:")]
    if not usable:
        return ""
    secret = f"#{replace(invite, contact=Contact((usable[0],)))}" if invite.secret else ""
    return f"http://{usable[0]}/{secret}"


def far_url(invite: Invite, relay_url: str | None) -> str:
    """At the relay, if there is one. It is a whole invite, so a desktop can join by it too."""
    relay = invite.contact.relay
    return f"{(relay_url or f'http://{relay}').rstrip('/')}/#{invite}" if relay else ""
