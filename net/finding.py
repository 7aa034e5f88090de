"""From whatever the user typed as WHERE to the addresses to dial."""

import asyncio
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from languages import N_, _, ngettext, sentences, series
from net.address import Address, Contact, distinct, parse_address, parse_ip
from net.connecting import race, resolve
from net.discovery import Browser, nearby_tables
from net.errors import (
    BadSetting,
    DamagedInvite,
    NetError,
    NoSuchTable,
    SeveralTables,
    UnclearAddress,
    Unreachable,
)
from net.invite import Invite, parse_invite, resembles_invite
from net.limits import DEFAULT_PORT
from net.listing import NearbyTable, twin_label
from net.pasted import find_address
from net.settings import is_confined

# An announcer that has just answered somebody else keeps quiet for a second (RFC 6762, section 6).
_GLANCE = 1.5
_SEARCH = 5.0
_LONGEST_LABEL = 70
_WRAPPING = " \t\r\n`'\"<>“”‘’"
# A word beside an address, which makes the whole a possible name for a table.
_WORD = re.compile(r"[^\W\d]\s|\s[^\W\d]")
_NEXT_STEP = N_("Most VPNs and guest Wi-Fi hide nearby tables: ask for an invite, or run `p2pliar doctor`.")


async def locate(where: str | None, *, bind: str | None = None, mdns: bool = True) -> Invite:
    """WHERE is an invite, a nearby table's name, an address, or nothing for the one table nearby."""
    confined = is_confined(bind)
    text = (where or "").strip()
    address, failure = None, None
    if text:
        try:
            invite = parse_where(text)
            if mdns and invite.table and len(invite.contact.addresses) == 1:
                return await _with_every_way(invite, bind)
            if invite.key_id or invite.table or not mdns or len(text) > _LONGEST_LABEL:
                return invite
            address = invite.contact.addresses[0]
            if _is_literal(address) and not _WORD.search(text):
                return invite
        except NetError as error:
            failure = error
    # What looks like a host or a broken invite may yet be a table's name.
    if not mdns or len(text) > _LONGEST_LABEL or (failure and _has_ip_and_port(text)):
        raise failure or BadSetting(
            _("With --no-mdns no table is found by itself. Give an invite or an address.")
        )
    search = _Search(text, bind)
    try:
        await search.browser.start()
        attempts = [search.for_table(), *([search.for_host(address, confined)] if address else [])]
        return await race(attempts, discard=lambda _: None)
    except Unreachable:
        if isinstance(failure, DamagedInvite | UnclearAddress):
            raise failure from None
        raise search.nothing_found() from None
    finally:
        await search.browser.close()


def short_invite(table: NearbyTable) -> Invite:
    """One address, however many members announce the table. `locate` finds the others again."""
    addresses = table.invite.contact.addresses
    if len(addresses) < 2:
        return table.invite
    best = min(addresses, key=lambda each: (each.is_loopback, len(each.encode())))
    return Invite(Contact((best,)), table=bytes.fromhex(table.id))


async def _with_every_way(short: Invite, bind: str | None) -> Invite:
    """Its one address may be behind a firewall, or that member may have left."""
    for table in await nearby_tables(bind=bind, wait=_GLANCE):
        if bytes.fromhex(table.id) == short.table:
            heard = table.invite.contact
            ways = Contact(distinct([*short.contact.addresses, *heard.addresses]), heard.relay)
            return replace(table.invite, contact=ways)
    return short


def parse_where(text: str) -> Invite:
    """An invite or an address. Raises DamagedInvite or BadSetting."""
    try:
        return parse_invite(text)
    except DamagedInvite:
        if not resembles_invite(text):
            return Invite(Contact((find_address(text, DEFAULT_PORT),)))
        # No invite has a dot or a colon, so a host that merely resembles one is still understood.
        if set(text.strip(_WRAPPING + ".")) & set(".:"):
            with suppress(BadSetting):
                return Invite(Contact((parse_address(text.strip(_WRAPPING), DEFAULT_PORT),)))
        raise


def choose(tables: list[NearbyTable], name: str) -> NearbyTable | None:
    """The table that a name means. With no name, the only one."""
    likenesses: list[Callable[[str], str]] = [str, _folded]
    found = tables
    for likeness in likenesses if name else []:
        found = [each for each in tables if likeness(name) in map(likeness, (each.name, twin_label(each)))]
        if found:
            break
    if len(found) > 1:
        said = ngettext(
            "{count} table is nearby: {names}. Give one of those names.",
            "{count} tables are nearby: {names}. Give one of those names.",
            len(found),
        )
        raise SeveralTables(said.format(count=len(found), names=_listed(found)))
    return found[0] if found else None


class _Search:
    def __init__(self, name: str, bind: str | None) -> None:
        self._name = name
        self._news = asyncio.Event()
        self.browser = Browser(lambda _: self._news.set(), lambda _: None, bind=bind)

    async def for_table(self) -> Invite:
        with suppress(TimeoutError):
            async with asyncio.timeout(0 if self.browser.failure else _SEARCH):
                while not self._match():
                    self._news.clear()
                    await self._news.wait()
            # Its twin may answer later, and so may its only member that no firewall hides.
            await asyncio.sleep(_GLANCE)
        if table := self._match():
            return table.invite
        raise Unreachable

    async def for_host(self, address: Address, confined: bool) -> Invite:
        """A table of the same name comes first, and its name is then never sent to a DNS server."""
        await asyncio.sleep(_GLANCE)
        if not self._match():
            await resolve(address, confined=confined)
        table = self._match()
        return table.invite if table else Invite(Contact((address,)))

    def _match(self) -> NearbyTable | None:
        return choose(self.browser.tables, self._name)

    def nothing_found(self) -> NoSuchTable:
        missing = (
            _("No nearby table and no computer is called {name}.").format(name=repr(self._name))
            if self._name
            else _("No table is nearby.")
        )
        if self.browser.tables:
            offer = _("Give one of these names: {names}.").format(names=_listed(self.browser.tables))
            return NoSuchTable(sentences(missing, offer))
        return NoSuchTable(sentences(missing, str(self.browser.failure or _(_NEXT_STEP))))


def _is_literal(address: Address) -> bool:
    return address.ip is not None or address.is_loopback


def _has_ip_and_port(text: str) -> bool:
    return parse_ip(text.rpartition(":")[0].strip("[]")) is not None


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _listed(tables: list[NearbyTable]) -> str:
    # repr turns escape codes and direction overrides into harmless text.
    return series([repr(table.label) for table in tables[:10]])
