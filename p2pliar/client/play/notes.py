"""The player's private notes on cards, kept with the match and never sent."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from p2pliar.client.play.papers import Papers
from p2pliar.errors import UserError
from p2pliar.plain_text import harmless
from p2pliar.storage.documents import StorageError
from p2pliar.storage.tickets import load_notes, save_notes

MAX_NOTE = 300
MAX_NOTES = 1000


class Notes:
    def __init__(self, papers: Papers, notice: Callable[[str], None]) -> None:
        self.shown: Mapping[str, str] = {}
        self._papers = papers
        self._notice = notice
        self._unsaved = False
        try:
            stored = load_notes(papers.folder, papers.journal.path)
            self.shown = MappingProxyType({card: harmless(text) for card, text in stored.items()})
        except StorageError as error:
            notice(str(error))

    def write(self, card: str, text: str) -> None:
        if len(text) > MAX_NOTE or (card not in self.shown and len(self.shown) >= MAX_NOTES):
            raise UserError(
                f"A match keeps {MAX_NOTES} notes of {MAX_NOTE} characters. Shorten or remove one."
            )
        notes = {**self.shown, card: harmless(text)}
        self.shown = MappingProxyType({card: text for card, text in notes.items() if text})
        self._unsaved = True
        self.save()

    def save(self) -> None:
        if self._unsaved:
            try:
                save_notes(self._papers.folder, self._papers.journal.path, self.shown)
                self._unsaved = False
            except StorageError as error:
                self._notice(str(error))
