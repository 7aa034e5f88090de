"""Decks on the disk: a player's own, the shipped ones, and those saved after a party."""

import math
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from languages import ENGLISH, _
from p2pliar.errors import UserError
from p2pliar.games.deck_text import MOST_BYTES, TOO_BIG, deck_bytes, parse_deck
from p2pliar.games.decks import OwnDeck
from p2pliar.games.spelling import listed, quoted
from p2pliar.plain_text import file_safe, harmless
from p2pliar.storage.browsing import downloads, free_name, typed_path
from p2pliar.storage.tickets import newest_first

_SHIPPED = files("p2pliar.games") / "lair" / "texts" / "decks"
_UNICODE = ("ascii", "utf_8", "utf_16", "utf_16_le", "utf_32")
# What spreadsheets save as plain "CSV". With the near twins of cp1252 among them, Spanish is guessed wrong.
_CODE_PAGES = ("cp1252", "cp1251", "mac_roman")
_WIDE_CODE_PAGES = ("gb18030", "cp950", "cp932", "cp949")
_MOST_FILES_TRIED = 50
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")


@dataclass(frozen=True)
class DeckFile:
    deck: OwnDeck | None
    """None for the English cards, which come from a grammar."""
    guessed_card: str = ""
    """If the file is in an old code page, a card that shows whether it was guessed right."""


def shipped_languages() -> tuple[str, ...]:
    names = (each.name for each in _SHIPPED.iterdir()) if _SHIPPED.is_dir() else ()
    return (ENGLISH, *sorted(name.removesuffix(".csv") for name in names if name.endswith(".csv")))


@cache
def shipped_decks() -> dict[str, OwnDeck | None]:
    return {language: open_deck(language).deck for language in shipped_languages()}


def recent_decks(most: int) -> list[Path]:
    """The latest CSV files among the downloads that are decks with a header, as every saved one is."""
    try:
        paths = [path for path in downloads().glob("*.csv") if path.is_file()]
        latest = newest_first(paths)[:_MOST_FILES_TRIED]
        return [path for path in latest if _has_header(path)][:most]
    except OSError:
        return []


def may_be_deck(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv", ".txt"))


def open_deck(choice: str) -> DeckFile:
    """`choice` is a shipped language or a path. A file named like a language is reached as ./de."""
    language = choice.strip().lower()
    if language == ENGLISH:
        return DeckFile(None)
    try:
        if language in shipped_languages():
            return decode_deck((_SHIPPED / f"{language}.csv").read_bytes(), language)
        path = typed_path(choice)
        return decode_deck(_read(path), path.stem)
    except UserError as error:
        raise UserError(
            _("Deck {name}: {reason}").format(name=harmless(choice) or quoted(""), reason=error)
        ) from None


def decode_deck(data: bytes, untitled: str = "") -> DeckFile:
    from charset_normalizer import from_bytes  # Slow to load, and most tables never need it.

    if len(data) > MOST_BYTES:
        raise UserError(_(TOO_BIG))
    tried = [*_UNICODE, *_CODE_PAGES, *_WIDE_CODE_PAGES]
    readings = from_bytes(data, cp_isolation=tried, threshold=math.inf, preemptive_behaviour=False)
    # Jokes are odd text, and can look more likely in a code page than in the UTF-8 that they are.
    certain = next((each for each in readings if each.encoding == "utf_8" or each.bom), None)
    reading = readings.best() if certain is None else certain
    if reading is None or data.startswith(_DOCUMENTS) or "\0" in str(reading):
        raise UserError(_("It is not plain text. Save it as CSV, in UTF-8."))
    deck = parse_deck(str(reading), untitled)
    if reading.encoding in _UNICODE:
        return DeckFile(deck)
    cards = (card for pair in deck.pairs for card in (pair.statement, pair.opposite))
    return DeckFile(deck, max(cards, key=lambda card: sum(not each.isascii() for each in set(card))))


def save_deck(deck: OwnDeck, folder: Path | None = None) -> Path:
    """Under its title, and never over another file. By default it goes among the downloads."""
    folder = folder or downloads()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = free_name(folder, file_safe(deck.title), ".csv")
        with path.open("xb") as file:
            file.write(deck_bytes(deck))
    except OSError as error:
        raise UserError(
            _("The deck cannot be saved in {folder} ({reason}). Check that folder.").format(
                folder=harmless(str(folder)), reason=error.strerror
            )
        ) from None
    return path


def _has_header(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(512).lower()
    return b"statement" in start and b"opposite" in start


def _read(path: Path) -> bytes:
    try:
        if not path.exists():
            shipped = listed(shipped_languages())
            raise UserError(
                _("There is no such file. Check the path, or name a shipped deck: {shipped}.").format(
                    shipped=shipped
                )
            )
        if not path.is_file():  # A pipe with nobody at its other end would block for ever.
            raise UserError(_("It is not an ordinary file. Name a CSV or text file."))
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise UserError(_("It cannot be read ({reason}). Check the path.").format(reason=reason)) from None
