"""Recent hosts on the home screen. Nothing is sent to one until the player asks."""

import asyncio
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Literal

from crypto.signing import SigningKey, fingerprint
from net.book import parse_book
from net.connecting import connect
from net.dialling import Dial
from net.errors import NetError, OtherVersion
from net.hello import Credentials
from net.invite import Invite, key_id, parse_invite
from net.limits import PROTOCOL_VERSION
from net.settings import is_confined
from p2pliar.client.season import RecentHost
from p2pliar.client.state import TableState
from p2pliar.plain_text import distinct_names, harmless
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.hosts import StoredHost, change_hosts, load_hosts


class RecentHosts:
    """It runs on the client's thread. Its methods raise `StorageError`."""

    def __init__(self, folder: DataFolder, bind: str | None, show: Callable[..., None]) -> None:
        self._folder, self._bind, self._show = folder, bind, show
        self._listed: tuple[RecentHost, ...] = ()
        self._noted: set[bytes] = set()
        self._asking: set[asyncio.Task[None]] = set()

    def load(self) -> None:
        """Earlier answers are dropped, since tables close."""
        self._list(load_hosts(self._folder))

    def note(self, table_id: bytes, table: TableState, book: bytes) -> None:
        """The host is the first leader that this player meets at a table, unless that is a phone."""
        leader = next((person for person in table.people if person.leads), None)
        if table_id in self._noted or not book or leader is None or leader.me or leader.phone:
            return
        key = bytes.fromhex(leader.id)
        contact = parse_book(book).peers.get(key)
        if contact and (contact.addresses or contact.relay):
            self._noted.add(table_id)
            met = StoredHost(
                leader.name, key, table.name, str(Invite(contact, key_id(key))), int(time.time())
            )
            change_hosts(self._folder, lambda hosts: [met, *(each for each in hosts if each.key != key)])

    def forget(self, key: str) -> None:
        change_hosts(self._folder, lambda hosts: (each for each in hosts if fingerprint(each.key) != key))
        self._publish(host for host in self._listed if host.fingerprint != key)

    def ask(self, key: str) -> None:
        async def ask(host: RecentHost) -> None:
            self._answer(key, await _knock(host.invite, self._bind))

        for host in self._listed:
            if host.fingerprint == key and host.answer != "asking":
                self._answer(key, "asking")
                task = asyncio.create_task(ask(host))
                self._asking.add(task)
                task.add_done_callback(self._asking.discard)

    def stop(self) -> list[asyncio.Task[None]]:
        for task in self._asking:
            task.cancel()
        return list(self._asking)

    def _answer(self, key: str, answer: Literal["asking", "open", "closed", "other-version"]) -> None:
        self._publish(
            replace(each, answer=answer) if each.fingerprint == key else each for each in self._listed
        )

    def _list(self, stored: tuple[StoredHost, ...]) -> None:
        latest = int(time.time())
        self._publish(
            RecentHost(
                name,
                fingerprint(each.key),
                harmless(each.table),
                each.invite,
                min(max(0, each.met_at), latest),
            )
            for name, each in zip(distinct_names(each.name for each in stored), stored, strict=True)
        )

    def _publish(self, hosts: Iterable[RecentHost]) -> None:
        self._listed = tuple(hosts)
        self._show(hosts=self._listed)


async def _knock(invite: str, bind: str | None) -> Literal["open", "closed", "other-version"]:
    """Half a handshake: the host proves its key, and does not learn ours."""
    stranger = Credentials(SigningKey.generate(), PROTOCOL_VERSION)
    try:
        dial = Dial.invited(stranger, parse_invite(invite), partial(connect, confined=is_confined(bind)))
        (await dial.first_to_answer()).abandon()
    except OtherVersion:
        return "other-version"
    except NetError:
        return "closed"
    return "open"
