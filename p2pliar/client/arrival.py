"""The four ways to a table. Each leaves on `stack` whatever must be closed when the stay ends."""

import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path

from net.finding import locate
from p2pliar.client.links import Links, MeshLinks
from p2pliar.client.lobby.plan import filled_with_bots, first_plan
from p2pliar.client.names import table_name
from p2pliar.client.play.papers import claim_unfinished
from p2pliar.client.session import Home, Session
from p2pliar.client.state import Setup
from p2pliar.client.switchboard import Switchboard
from p2pliar.storage.identity import Identity, claim_free


class Arrival:
    def __init__(self, home: Home, stack: AsyncExitStack, progress: Callable[[str], None]) -> None:
        self._home = home
        self._stack = stack
        self._progress = progress
        self._switchboard = Switchboard(home.notice)

    async def host(self, setup: Setup) -> Session:
        identity = self._holding(claim_free(self._home.folder))
        plan = first_plan(setup, table_name(setup.table, self._home.settings.name), identity.key.public)
        links = self._mesh(identity)
        await links.mesh.open(private=setup.private)
        return self._seated(Session(self._home, identity, links, plan))

    async def play_bots(self, setup: Setup) -> Session:
        identity = self._holding(claim_free(self._home.folder))
        plan = first_plan(setup, table_name(setup.table, self._home.settings.name), identity.key.public)
        plan = filled_with_bots(plan, self._home.settings.bot_level)
        session = self._seated(Session(self._home, identity, Links(), plan))
        if offer := session.company.offer:
            session.company.agree(offer.revision)
        return session

    async def join(self, where: str | None, watch: bool) -> Session:
        config = self._home.config
        identity = self._holding(claim_free(self._home.folder))
        invite = await locate(where, bind=config.bind, mdns=config.mdns)
        self._progress("Reaching the table.")
        links = self._mesh(identity)
        await links.mesh.join(invite)
        self._progress("Waiting to be let in.")
        return self._seated(Session(self._home, identity, links, watch=watch))

    async def resume(self, record: Path | None) -> Session:
        identity, unfinished = claim_unfinished(self._home.folder, record)
        self._holding(identity)
        links = Links()
        if unfinished.ticket.address_book:
            links = self._mesh(identity)
            await links.mesh.resume(unfinished.ticket.address_book)
        session = Session(self._home, identity, links)
        self._stack.push_async_callback(session.close)
        session.resume(unfinished)
        session.company.settle((), time.monotonic())
        self._switchboard.connect(session)
        return session

    def _holding(self, identity: Identity) -> Identity:
        self._stack.callback(identity.release)
        return identity

    def _mesh(self, identity: Identity) -> MeshLinks:
        links = MeshLinks(identity.key, self._home.config, self._switchboard, self._home.notice)
        self._stack.push_async_callback(links.close)
        return links

    def _seated(self, session: Session) -> Session:
        self._stack.push_async_callback(session.close)
        session.company.settle((), time.monotonic())
        self._switchboard.connect(session)
        return session
