"""The `Store` port: the data folder."""

import getpass
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from crypto.signing import SigningKey
from languages import _
from p2pliar.client.ports import TableTest
from p2pliar.client.settings import Settings
from p2pliar.desktop.faults import as_user_error
from p2pliar.errors import UserError
from p2pliar.protocol.charter import Charter
from p2pliar.storage import acquaintances, identity, settings
from p2pliar.storage.acquaintances import Acquaintance, Acquaintances
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import Identity
from p2pliar.storage.match_files import FolderFiles
from p2pliar.storage.tournament_files import TournamentFolder, entrant_at_table, tournament_to_resume
from p2pliar.storage.unfinished import Unfinished, choose_unfinished, seat_at_table
from p2pliar.table.effects import Load, OpenTournament
from p2pliar.tournament.charter import TournamentCharter


class FolderStore:
    """A file that could not be read is never written over."""

    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self._held: dict[bytes, Identity] = {}
        self._claims: Counter[bytes] = Counter()
        self._open: dict[tuple[bytes, bytes], FolderFiles] = {}
        self._settings_read = False
        self._known: dict[str, set[bytes]] | None = None

    def first_key(self) -> bytes:
        return identity.key_of(self.folder).public

    def claim_key(self, name: str, is_that_table: TableTest | None = None) -> SigningKey:
        number = is_that_table and (
            seat_at_table(self.folder, name, is_that_table)
            or entrant_at_table(self.folder, name, is_that_table)
        )
        seated = None if number is None else self._claim(number)
        return self._hold(seated or next(iter(self._held.values()), None) or identity.claim_free(self.folder))

    def claim_unfinished(
        self, record: str | None
    ) -> tuple[SigningKey, Charter | TournamentCharter | None, bytes]:
        def usable(match: Unfinished) -> bool:
            playing = any(
                files.record == str(match.path) and not files.closed for files in self._open.values()
            )
            return not playing and self._claim(match.ticket.identity) is not None

        if (found := tournament_to_resume(self.folder, record)) and (
            held := self._claim(found.ticket.identity)
        ):
            return self._hold(held), found.charter, found.ticket.address_book
        match = choose_unfinished(self.folder, record, usable)
        held = next(each for each in self._held.values() if each.number == match.ticket.identity)
        return self._hold(held), match.charter, match.ticket.address_book

    def release(self, key: SigningKey) -> None:
        self._claims[key.public] -= 1
        if not self._claims[key.public]:
            self._held.pop(key.public).release()

    def open_match(self, key: SigningKey, load: Load, book: bytes) -> FolderFiles:
        self._open = {name: files for name, files in self._open.items() if not files.closed}
        if (name := (key.public, load.charter.match_id)) in self._open:
            raise UserError(_("You are in that match already, at another of your tables."))
        self._open[name] = FolderFiles(self.folder, self._held[key.public], load, book)
        return self._open[name]

    def open_tournament(self, key: SigningKey, opening: OpenTournament, book: bytes) -> TournamentFolder:
        return TournamentFolder(self.folder, self._held[key.public], opening, book)

    def load_settings(self) -> Settings:
        stored, self._settings_read = settings.load_settings(self.folder), True
        return stored

    def save_settings(self, changes: Mapping[str, Any]) -> None:
        if self._settings_read:
            settings.save_settings(self.folder, changes)

    def login_name(self) -> str:
        with suppress(OSError, KeyError, ImportError):
            return getpass.getuser().strip().capitalize()
        return ""

    def load_acquaintances(self) -> None:
        self._known = None
        self._known = acquaintances.load_acquaintances(self.folder).keys_by_name()

    def has_new_key(self, name: str, key: bytes) -> bool:
        keys = (self._known or {}).get(acquaintances.folded(name))
        return keys is not None and key not in keys and key not in identity.own_keys(self.folder)

    def remember(self, charter: Charter) -> None:
        """A warning stays up for the evening. Having played with the new key settles it for the next."""
        own = identity.own_keys(self.folder)
        met = [Acquaintance(member.name, member.key) for member in charter.members if member.key not in own]
        if met and self._known is not None:
            self._known = Acquaintances(tuple(met)).keys_by_name() | self._known
            acquaintances.remember(self.folder, met)

    def explain(self, error: Exception) -> UserError:
        return as_user_error(error, self.folder.root)

    def _claim(self, number: int) -> Identity | None:
        held = next((each for each in self._held.values() if each.number == number), None)
        if held := held or identity.claim(self.folder, number):
            self._held[held.key.public] = held
        return held

    def _hold(self, held: Identity) -> SigningKey:
        self._held[held.key.public] = held
        self._claims[held.key.public] += 1
        return held.key
