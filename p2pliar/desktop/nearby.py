"""Tables on the local network, as front ends see them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from net import loop
from net.address import Contact
from net.discovery import NearbyTable, nearby_tables
from net.errors import NetError
from net.finding import short_invite
from net.limits import PROTOCOL_VERSION
from net.settings import extent
from p2pliar.client.state import Entrance, Nearby
from p2pliar.mesh_transport import user_error
from p2pliar.plain_text import harmless


@lru_cache(maxsize=4)
def entrance(contact: Contact) -> Entrance:
    return Entrance(extent(contact), tuple(map(str, contact.addresses)), str(contact.relay or ""))


def look_around(
    bind: str | None, wait: float, notice: Callable[[str], None], *, short: bool = False
) -> tuple[Nearby, ...]:
    """Listens for `wait` seconds, without a client. `short` invites are for people to copy."""
    try:
        tables = loop.run(nearby_tables(bind=bind, wait=wait, notice=notice))
    except NetError as error:
        raise user_error(error) from error
    return nearby_view(replace(table, invite=short_invite(table)) if short else table for table in tables)


def nearby_view(tables: Iterable[NearbyTable]) -> tuple[Nearby, ...]:
    return tuple(
        Nearby(
            harmless(table.name),
            harmless(table.label),
            harmless(table.game),
            str(table.invite),
            table.seats,
            table.taken,
            table.playing,
            table.private,
            _obstacle(table),
        )
        for table in tables
    )


def _obstacle(table: NearbyTable) -> Literal["", "private", "older", "newer"]:
    if table.version != PROTOCOL_VERSION:
        return "older" if table.version < PROTOCOL_VERSION else "newer"
    return "private" if table.private else ""
