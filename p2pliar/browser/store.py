"""The `Store` port: a shelf in the browser, whose names docs/data.md lists."""

import json
import secrets
import traceback
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from crypto.signing import SigningKey
from languages import _
from p2pliar.browser.match_files import ShelfFiles, charter_of, record_bytes
from p2pliar.browser.shelf import Database, Shelf, Write, storage_failure
from p2pliar.browser.tournament_files import ARCHIVES, ShelfTournament
from p2pliar.client.ports import TableTest
from p2pliar.client.settings import Settings
from p2pliar.errors import UserError
from p2pliar.protocol.charter import Charter
from p2pliar.table.effects import Load, OpenTournament

VERSION = b"1"


@dataclass(frozen=True)
class LastTable:
    book: bytes = b""
    served_by: bytes = b""


class BrowserStore:
    """One key, and no acquaintances: a page's storage may last one evening only."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.key = SigningKey(shelf.values["identity"])

    @classmethod
    async def open(cls, database: Database) -> Self:
        """Writes at once, so that a browser which cannot store is found out before it takes a seat."""
        try:
            shelf = Shelf(database, await database.read())
        except OSError as error:
            raise storage_failure(error) from error
        if shelf.values.get("version", VERSION) != VERSION:
            raise UserError(_("A newer p2pliar has used this browser here. Ask the table’s host to upgrade."))
        if "identity" not in shelf.values:
            shelf.write(Write("add", "identity", secrets.token_bytes(32)))
        shelf.write(Write("put", "version", VERSION), durable=True)
        await shelf.settle()
        return cls(shelf)

    @property
    def last_table(self) -> LastTable:
        return LastTable(self.shelf.values.get("book", b""), self.shelf.values.get("served-by", b""))

    def note_table(self, table: LastTable) -> None:
        if table != self.last_table:
            self.shelf.write(Write("put", "book", table.book), Write("put", "served-by", table.served_by))

    @property
    def hides_hand(self) -> bool:
        return bool(self.shelf.values.get("hide-hand"))

    def note_hiding(self, wanted: bool) -> None:
        self.shelf.write(Write("put", "hide-hand", b"1" * wanted))

    @property
    def unfinished(self) -> str | None:
        """The match that this phone last sat down to, if it has not seen its end."""
        match = self.shelf.values.get("latest", b"").decode()
        return match if f"seed/{match}" in self.shelf.values else None

    def give_up(self) -> None:
        if match := self.unfinished:
            self.shelf.write(Write("delete", f"seed/{match}"), Write("delete", f"book/{match}"))

    def book_of(self, match: str) -> bytes:
        return self.shelf.values[f"book/{match}"]

    def records(self) -> list[str]:
        """Records and archives, by their names as files, oldest first."""
        archives = (name.removeprefix(ARCHIVES) for name in self.shelf.values if name.startswith(ARCHIVES))
        return sorted([*self._matches(), *archives])

    def record(self, name: str) -> bytes:
        """Or a tournament's archive."""
        return self.shelf.values.get(ARCHIVES + name) or record_bytes(self.shelf, self._matches()[name])

    def first_key(self) -> bytes:
        return self.key.public

    def claim_key(self, name: str, is_that_table: TableTest | None = None) -> SigningKey:
        return self.key

    def claim_unfinished(self, record: str | None) -> tuple[SigningKey, Charter | None, bytes]:
        if (match := self.unfinished) is None:
            raise UserError(_("This phone has no unfinished match. Scan a table’s code to join it."))
        return self.key, charter_of(self.shelf, match), self.book_of(match)

    def release(self, key: SigningKey) -> None:
        """The fence, and no lock, keeps a key to one tab."""

    def open_match(self, key: SigningKey, load: Load, book: bytes) -> ShelfFiles:
        return ShelfFiles(self.shelf, key, load, book)

    def open_tournament(self, key: SigningKey, opening: OpenTournament, book: bytes) -> ShelfTournament:
        return ShelfTournament(self.shelf, opening)

    def load_settings(self) -> Settings:
        stored = json.loads(self.shelf.values.get("settings", b"{}"))
        known: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in stored.items()
            if hasattr(Settings, name)
        }
        return Settings(**known)

    def save_settings(self, changes: Mapping[str, Any]) -> None:
        settings = asdict(replace(self.load_settings(), **changes))
        self.shelf.write(Write("put", "settings", json.dumps(settings).encode()))

    def login_name(self) -> str:
        return ""

    def load_acquaintances(self) -> None:
        pass

    def has_new_key(self, name: str, key: bytes) -> bool:
        return False

    def remember(self, charter: Charter) -> None:
        pass

    def explain(self, error: Exception) -> UserError:
        if isinstance(error, UserError):
            return error
        traceback.print_exception(error)  # To the browser's console.
        return UserError(
            _("p2pliar met a fault of its own ({fault}). Your match is saved, so join again.").format(
                fault=type(error).__name__
            )
        )

    def _matches(self) -> dict[str, str]:
        named = (item for item in self.shelf.values.items() if item[0].startswith("name/"))
        return {name.decode(): key.removeprefix("name/") for key, name in named}
