import asyncio
import gzip
from random import Random

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from net import limits
from net.address import Address
from net.mesh import Mesh
from net.settings import MeshSettings
from net.web.door import Door
from net.web.origins import is_members_page, is_own_page
from net.web.site import ANY_DESKTOP, File, Site
from tests.net.support import LOOPBACK, in_room, until

PAGE = gzip.compress(b"<title>A page</title>")
LARGE = File("application/wasm", bytes(32 * 1024 * 1024))
SITE = Site({"index.html": File("text/html", PAGE), "large.wasm": LARGE})


async def open_table(room, site=SITE):
    """A host that serves the site, and a desktop that is linked to it."""

    async def serve():
        return site

    host = room.player()
    door = Door(serve, lambda origin, at: is_members_page(origin, at, ()), ANY_DESKTOP)
    host.mesh = Mesh(host.key, host, MeshSettings(LOOPBACK, 0), door)
    room.push_async_callback(host.mesh.close)
    await host.mesh.open(private=False)
    guest = await room.guest(host.mesh.invite())
    return host, guest, host.mesh.invite().contact.addresses[0].port


async def ask(room, port, request):
    reader, writer = await room.connection(port)
    writer.write(request)
    async with asyncio.timeout(30):
        return await reader.read()


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: {LOOPBACK}\r\n\r\n".encode()


async def play_goes_on(host, guest):
    guest.mesh.send(host.public, b"a move")
    await until(lambda: host.received == [b"a move"])
    assert host.changes == [("up", guest.public)]


@in_room
async def test_the_short_address_leads_to_a_page_that_may_be_kept_and_runs_only_its_own_scripts(room):
    _, _, port = await open_table(room)
    assert f"Location: {SITE.version}/\r\n".encode() in await ask(room, port, get("/"))
    head, _, body = (await ask(room, port, get(f"/{SITE.version}/"))).partition(b"\r\n\r\n")
    assert body == PAGE
    assert b"immutable" in head
    assert b"default-src 'none'; script-src 'self' 'wasm-unsafe-eval';" in head


@pytest.mark.parametrize(
    "path", ["/V/../pyproject.toml", "/V/%2e%2e/run.py", "/V/index.html/x", "/old/index.html", "/index.html"]
)
def test_only_the_listed_files_are_given_out(path):
    assert SITE.answer(path.replace("V", SITE.version), ANY_DESKTOP).status == 404


@in_room
async def test_a_table_without_phones_says_so(room):
    _, _, port = await open_table(room, None)
    assert b"Phones cannot join here" in await ask(room, port, get("/"))


@in_room
async def test_slow_huge_and_junk_requests_are_refused_while_play_goes_on(room, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_TIMEOUT", 1.0)
    host, guest, port = await open_table(room)
    random = Random(1)
    assert await ask(room, port, b"GET / HTTP/1.1\r\nHost: ") == b""
    assert b" 400 " in await ask(room, port, b"GET /" + b"a" * limits.MAX_REQUEST)
    for _ in range(30):
        assert b" 400 " in await ask(room, port, b"GET " + random.randbytes(200) + b"\r\n\r\n")
    await play_goes_on(host, guest)


@in_room
async def test_a_download_that_stalls_is_cut_off(room, monkeypatch):
    monkeypatch.setattr(limits, "STALL_TIMEOUT", 0.1)
    host, guest, port = await open_table(room)
    reader, writer = await room.connection(port)
    writer.write(get(f"/{SITE.version}/large.wasm"))
    await reader.readexactly(1)
    await until(lambda: not host.mesh._listener._door._visitors)
    assert len(await reader.read()) < len(LARGE.gzipped)
    await play_goes_on(host, guest)


@in_room
async def test_a_crowd_of_idle_visitors_keeps_out_neither_a_phone_nor_a_desktop(room, monkeypatch):
    monkeypatch.setattr(limits, "MAX_VISITORS", 8)
    monkeypatch.setattr(limits, "REQUEST_TIMEOUT", 300.0)
    host, guest, port = await open_table(room)
    crowd = [await room.connection(port) for _ in range(20)]
    for _, writer in crowd:
        writer.write(b"GET /and-never-the-rest")
    await until(lambda: sum(reader.at_eof() for reader, _ in crowd) == 12)
    assert (await ask(room, port, get(f"/{SITE.version}/"))).endswith(PAGE)
    await play_goes_on(host, guest)
    await room.guest(host.mesh.invite())


@in_room
async def test_a_strangers_page_gets_no_link_and_a_members_is_held_to_the_limits(room):
    host, guest, port = await open_table(room)
    link = f"ws://{LOOPBACK}:{port}{limits.LINK_PATH}"
    for origin in (None, "http://stranger.example"):
        with pytest.raises(InvalidStatus, match="403"):
            await connect(link, origin=origin, proxy=None)
    for message in ("text", bytes(limits.MAX_WEBSOCKET_MESSAGE + 1), get("/")):
        async with connect(link, origin=f"http://{LOOPBACK}:{port}", proxy=None) as socket:
            with pytest.raises(ConnectionClosed):
                await asyncio.gather(socket.send(message), socket.recv())
    await play_goes_on(host, guest)


@pytest.mark.parametrize(
    ("origin", "host", "welcome"),
    [
        ("http://192.0.2.1:24747", "192.0.2.1:24747", True),
        ("http://192.0.2.7:24747", "192.0.2.1:24747", True),
        ("http://192.0.2.7:8080", "192.0.2.1:24747", False),
        ("http://192.0.2.9:24747", "192.0.2.1:24747", False),
        ("http://rebound.example:24747", "rebound.example:24747", False),
        ("null", "192.0.2.1:24747", False),
        ("http://[", "192.0.2.1:24747", False),
    ],
)
def test_which_pages_may_link_to_a_desktop(origin, host, welcome):
    assert is_members_page(origin, host, {Address("192.0.2.7", 24747)}) == welcome


def test_a_relay_behind_a_proxy_takes_links_from_its_own_page_alone():
    assert is_own_page("https://relay.example", "relay.example")
    assert not is_own_page("https://other.example", "relay.example")
    assert not is_own_page("https://relay.example:8443", "relay.example")
