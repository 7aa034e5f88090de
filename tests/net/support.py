"""Meshes on loopback that remember what they were told."""

import asyncio
import functools
import socket
from contextlib import AsyncExitStack
from dataclasses import replace

from crypto.signing import SigningKey
from net import loop
from net.address import Address, Contact
from net.invite import Invite
from net.mesh import Mesh, MeshEvents
from net.relay.server import Relay, RelayLimits
from net.settings import MeshSettings

LOOPBACK = "127.0.0.1"


class Player(MeshEvents):
    def __init__(self, key=None, **settings):
        self.key = key or SigningKey.generate()
        self.public = self.key.public
        self.mesh = Mesh(self.key, self, MeshSettings(**{"bind": LOOPBACK, "port": 0, **settings}))
        self.received, self.notices, self.changes = [], [], []
        self.up = set()
        self.reach = frozenset()
        self.book = b""

    def link_up(self, peer):
        assert peer not in self.up
        self.up.add(peer)
        self.changes.append(("up", peer))

    def link_down(self, peer):
        self.up.remove(peer)
        self.changes.append(("down", peer))

    def message(self, peer, data):
        assert peer in self.up
        self.received.append(data)

    def reach_changed(self):
        self.reach = self.mesh.reachable()

    def book_changed(self):
        self.book = self.mesh.address_book()

    def notice(self, sentence):
        self.notices.append(sentence)


class Room(AsyncExitStack):
    """Makes players and servers, and closes them when the test ends."""

    def player(self, key=None, **settings):
        player = Player(key, **settings)
        self.push_async_callback(player.mesh.close)
        return player

    async def host(self, private=False, **settings):
        player = self.player(**settings)
        await player.mesh.open(private=private)
        return player

    async def guest(self, invite, **settings):
        player = self.player(**settings)
        await player.mesh.join(invite)
        return player

    async def table(self, size, **guest_settings):
        host = await self.host()
        players = [host] + [await self.guest(host.mesh.invite(), **guest_settings) for _ in range(size - 1)]
        keep_all(players)
        return players

    async def relay(self, **limits):
        relay = Relay(RelayLimits(**limits))
        self.push_async_callback(relay.close)
        return Address(LOOPBACK, await relay.start(LOOPBACK, 0))

    async def server(self, serve):
        async def serve_and_close(reader, writer):
            self.callback(writer.transport.abort)
            await serve(reader, writer)

        server = await asyncio.start_server(serve_and_close, LOOPBACK, 0)
        self.callback(server.close)
        return Address(LOOPBACK, server.sockets[0].getsockname()[1])

    async def connection(self, port):
        reader, writer = await asyncio.open_connection(LOOPBACK, port)
        self.callback(writer.transport.abort)
        return reader, writer

    def closed_port(self):
        """Bound, so that no other test takes it, and not listening."""
        held = self.enter_context(socket.socket())
        held.bind((LOOPBACK, 0))
        return Address(LOOPBACK, held.getsockname()[1])

    def black_hole(self):
        """A listener with a full backlog swallows packets as a firewall does."""
        listener = self.enter_context(socket.create_server((LOOPBACK, 0), backlog=0))
        for _ in range(4):
            filler = self.enter_context(socket.socket())
            filler.setblocking(False)
            filler.connect_ex(listener.getsockname())
        return Address(LOOPBACK, listener.getsockname()[1])

    async def cable(self, port):
        cable = Cable(self, port)
        cable.address = await self.server(cable.serve)
        return cable


class Cable:
    """A proxy that keeps what crosses it, and whose present connections can be made to fall silent."""

    def __init__(self, room, port):
        self.room, self.port = room, port
        self.seen = bytearray()
        self.generation = 0
        self.plugged = True

    def cut(self):
        self.generation += 1
        self.plugged = False

    async def serve(self, reader, writer):
        if self.plugged:
            far_reader, far_writer = await self.room.connection(self.port)
            await asyncio.gather(
                self._copy(reader, far_writer), self._copy(far_reader, writer), return_exceptions=True
            )

    async def _copy(self, reader, writer):
        generation = self.generation
        while (data := await reader.read(65536)) and generation == self.generation:
            self.seen += data
            writer.write(data)
        if generation == self.generation:
            writer.close()


def in_room(test):
    """Runs an async test inside its `room` fixture, and fails it on any error that the loop swallowed."""

    async def run(**arguments):
        faults = []

        def on_fault(_, context):
            if not isinstance(context.get("exception"), asyncio.CancelledError):
                faults.append(context)

        asyncio.get_running_loop().set_exception_handler(on_fault)
        async with arguments["room"]:
            await test(**arguments)
        assert not faults

    @functools.wraps(test)
    def wrapper(**arguments):
        loop.run(run(**arguments))

    return wrapper


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)


def keep_all(players):
    for player in players:
        player.mesh.keep(each.public for each in players)


def fully_linked(players):
    return all(player.up == {each.public for each in players} - {player.public} for player in players)


def at(*addresses, like=None):
    """An invite with other addresses."""
    return replace(like, contact=Contact(addresses)) if like else Invite(Contact(addresses))
