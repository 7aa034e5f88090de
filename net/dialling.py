"""Races every way to a peer, as far as learning who answers."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

from languages import _
from net.address import Address, Contact
from net.connecting import race
from net.errors import BadBytes, HungUp, NotATable, Refused, Unreachable, WrongKey
from net.handshake import Answered, Secured, knock
from net.hello import Credentials
from net.invite import Invite, key_id
from net.limits import CONNECT_TIMEOUT, HANDSHAKE_TIMEOUT
from net.relay.client import call
from net.station import Connector
from net.stream import Connection

# A direct link is faster and spares the relay.
_DIRECT_HEAD_START = 0.4


@dataclass(frozen=True)
class AnsweredCall:
    answered: Answered
    address: Address

    def abandon(self) -> None:
        self.answered.stream.abort()

    async def complete(self, identity: Credentials, secret: bytes | None) -> Secured:
        with _explained(self.answered.stream, self.address):
            async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                return await self.answered.complete(identity, secret)


@dataclass(frozen=True)
class Dial:
    identity: Credentials
    contact: Contact
    # The key id that must answer, or None for whoever does.
    wanted: bytes | None
    connect: Connector
    timeout: float = CONNECT_TIMEOUT
    # The table that must answer, or None for any.
    table: bytes | None = None

    @classmethod
    def invited(cls, identity: Credentials, invite: Invite, connect: Connector) -> Self:
        return cls(identity, invite.contact, invite.key_id, connect, table=invite.table)

    async def first_to_answer(self) -> AnsweredCall:
        attempts = [self.directly(address) for address in self.contact.addresses]
        if self.contact.relay and self.wanted:
            attempts.append(self.by_relay(self.contact.relay, self.wanted))
        if not attempts:
            raise Unreachable(_("No address is known for that player. Ask them for an invite."))
        return await race(attempts, discard=AnsweredCall.abandon)

    async def directly(self, address: Address) -> AnsweredCall:
        return await self._knock(await self.connect(address, timeout=self.timeout), address)

    async def by_relay(self, relay: Address, wanted: bytes) -> AnsweredCall:
        await asyncio.sleep(_DIRECT_HEAD_START if self.contact.addresses else 0)
        return await self._knock(await call(relay, wanted, self.connect), relay)

    async def _knock(self, stream: Connection, address: Address) -> AnsweredCall:
        with _explained(stream, address):
            async with asyncio.timeout(2 * self.timeout):
                answered = await knock(stream, self.identity)
            peer = answered.theirs.peer
            if self.wanted not in (None, key_id(peer)):
                raise WrongKey(
                    _(
                        "The player at {address} has another key than the one who made this invite. "
                        "Their table may have closed: ask for a new invite."
                    ).format(address=address)
                )
            if self.table not in (None, answered.theirs.table):
                raise WrongKey(
                    _("Another table is open at {address} now. Look for yours again.").format(address=address)
                )
            if peer == self.identity.key.public:
                raise Refused(
                    _("That table belongs to a client with your own key. Give this one another --data-dir.")
                )
            return AnsweredCall(answered, address)


@contextmanager
def _explained(stream: Connection, address: Address) -> Iterator[None]:
    """If the handshake fails or is cancelled, closes the connection."""
    try:
        try:
            yield
        except BaseException:
            stream.abort()
            raise
    except (BadBytes, TimeoutError):
        raise NotATable(
            _(
                "Something listens at {address}, but it does not answer as a p2pliar table. Check the port."
            ).format(address=address)
        ) from None
    except (OSError, EOFError):
        raise HungUp(
            _(
                "{address} hung up before saying hello. Check that it is a p2pliar table, and try again."
            ).format(address=address)
        ) from None
