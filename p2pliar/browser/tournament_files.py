"""One tournament on the shelf. A phone returns by joining the table again, so it keeps no addresses."""

import time
from collections.abc import Callable

from p2pliar.browser.shelf import Shelf, Write
from p2pliar.table.effects import OpenTournament, Stow
from p2pliar.table.events import TournamentOpened
from p2pliar.tournament.archive import archive_name

ARCHIVES = "archive/"
_ALL = "tournament/"


class ShelfTournament:
    def __init__(self, shelf: Shelf, opening: OpenTournament) -> None:
        self._shelf = shelf
        self._prefix = prefix = f"{_ALL}{opening.charter.id.hex()}/"
        self._forgotten = False
        stored = {
            name.removeprefix(prefix): data for name, data in shelf.values.items() if name.startswith(prefix)
        }
        returned = "secret" in stored
        secret = stored.pop("secret", opening.secret)
        name = archive_name(opening.charter, time.strftime("%Y-%m-%d-%H%M"))
        self._archive = stored.pop("archive", name.encode()).decode()
        if not returned:
            self._clear()
            named = Write("put", f"{prefix}archive", self._archive.encode())
            shelf.write(Write("add", f"{prefix}secret", secret), named, durable=True)
        self.opened = TournamentOpened(secret, stored, returned)

    def stow(self, stow: Stow, then: Callable[[], None]) -> None:
        """Each piece is added under a name of its own, so a second tab stops before it can vote."""
        name = self._prefix + stow.name
        write = Write("put" if name in self._shelf.values else "add", name, stow.data)
        self._shelf.write(*(() if self._forgotten else (write,)), durable=True, then=then)

    def note_addresses(self, book: bytes) -> None:
        pass

    def keep_archive(self, data: bytes) -> str:
        self._shelf.write(Write("put", ARCHIVES + self._archive, data), durable=True)
        return self._archive

    def forget(self) -> None:
        self._forgotten = True
        self._clear()

    def _clear(self) -> None:
        """A page has one table, so it has no use for any earlier tournament either."""
        self._shelf.write(*[Write("delete", name) for name in self._shelf.values if name.startswith(_ALL)])
