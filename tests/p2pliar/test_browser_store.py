"""The browser's store over a database in memory. tests/browser runs it over IndexedDB."""

import asyncio
import io
from pathlib import Path

import msgpack
import pytest

from p2pliar.browser.shelf import NameTaken
from p2pliar.browser.store import BrowserStore
from p2pliar.errors import UserError
from p2pliar.log.local_table import LocalTable, local_charter, local_key, local_seed
from p2pliar.log.record import read_record
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.tournament_files import unfinished_tournaments
from p2pliar.table.effects import Load, OpenTournament, Save, Stow

SAMPLE = Path(__file__).parents[1] / "samples/browser-shelf-1.bin"
CHARTER = local_charter("dice", range(2), {"dice": 1}, version=2)


class Memory:
    def __init__(self, values=()):
        self.values, self.full = dict(values), False

    async def read(self):
        return dict(self.values)

    async def write(self, writes, durable):
        await asyncio.sleep(0)
        if self.full:
            raise OSError
        if any(write.how == "add" and write.name in self.values for write in writes):
            raise NameTaken
        for write in writes:
            self.values[write.name] = write.value
            if write.how == "delete":
                del self.values[write.name]


class Tab:
    def __init__(self, store, seed):
        self.store, self.sent = store, []
        self.files = store.open_match(local_key(0), Load(CHARTER, seed), b"the book")

    @classmethod
    async def open(cls, database, seed=None):
        tab = cls(await BrowserStore.open(database), seed)
        await tab.store.shelf.settle()
        return tab

    def sign(self, entry):
        self.files.save(Save(CHARTER.match_id, (entry,), True, False), lambda: self.sent.append(entry))


@pytest.fixture(scope="module")
def entries():
    table = LocalTable(CHARTER)
    table.play()
    return table.players[0].entries


def test_of_two_tabs_only_one_ever_sends(entries):
    async def run():
        database = Memory()
        first, second = await Tab.open(database, local_seed(0)), await Tab.open(database)
        first.sign(entries[0])
        second.sign(entries[1])
        assert not first.sent
        await first.store.shelf.settle()
        second.sign(entries[2])
        with pytest.raises(UserError, match="another tab"):
            await second.store.shelf.settle()
        assert (first.sent, second.sent) == ([entries[0]], [])
        assert (await Tab.open(database)).files.loaded.entries == (entries[0],)

    asyncio.run(run())


def test_nothing_is_sent_after_a_lost_write(entries):
    async def run():
        database = Memory()
        tab = await Tab.open(database, local_seed(0))
        for database.full, entry in zip((True, False), entries, strict=False):
            tab.sign(entry)
            with pytest.raises(UserError, match="cannot store"):
                await tab.store.shelf.settle()
        assert not tab.sent

    asyncio.run(run())


def test_a_later_releases_shelf_is_refused_and_left_alone():
    database = Memory({"version": b"2"})
    with pytest.raises(UserError, match="newer p2pliar"):
        asyncio.run(BrowserStore.open(database))
    assert database.values == {"version": b"2"}


def test_the_shelf_of_version_1_opens_whole(entries):
    async def run():
        tab = await Tab.open(Memory(msgpack.unpackb(SAMPLE.read_bytes())))
        key, charter, book = tab.store.claim_unfinished(None)
        assert (key.public, charter, book) == (local_key(0).public, CHARTER, b"the book")
        assert tab.files.loaded.seed == local_seed(0)
        assert tab.files.load_notes() == {"a card": "a note"}
        assert tab.store.load_settings().name == "Peer 0"
        assert (tab.store.last_table.book, tab.store.last_table.served_by) == (book, local_key(1).public)
        (name,) = tab.store.records()
        assert read_record(io.BytesIO(tab.store.record(name))).entries == tuple(entries[:6])

    asyncio.run(run())


@pytest.fixture
def tournament():
    (unfinished,) = unfinished_tournaments(DataFolder(SAMPLE.parent / "tournament-folder-1"))
    return unfinished


async def entered(database, tournament, secret=bytes(32)):
    store = await BrowserStore.open(database)
    files = store.open_tournament(store.key, OpenTournament(tournament.charter, "Ann", secret), b"")
    await store.shelf.settle()
    return store, files


def test_of_two_tabs_only_one_ever_votes_in_a_tournament(tournament):
    async def run():
        database, sent = Memory(), []
        (first, ahead), (second, behind) = [await entered(database, tournament) for _ in range(2)]
        ahead.stow(Stow("slips-1", b"yes"), lambda: sent.append("yes"))
        await first.shelf.settle()
        behind.stow(Stow("slips-1", b"no"), lambda: sent.append("no"))
        with pytest.raises(UserError, match="another tab"):
            await second.shelf.settle()
        assert sent == ["yes"]

    asyncio.run(run())


def test_a_shelf_with_a_tournament_opens_whole(tournament):
    async def run():
        database = Memory(msgpack.unpackb((SAMPLE.parent / "browser-tournament-1.bin").read_bytes()))
        store, files = await entered(database, tournament)
        assert (files.opened.returned, files.opened.secret) == (True, tournament.ticket.secret)
        assert files.opened.pieces == {each.stem: each.read_bytes() for each in tournament.path.glob("*.bin")}
        (name,) = store.records()
        assert store.record(name) == (SAMPLE.parent / "tournament-1.zip").read_bytes()

    asyncio.run(run())
