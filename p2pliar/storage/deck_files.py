"""Decks on the disk: a player's own, the shipped ones, and those saved after a party."""

import math
import os
from dataclasses import dataclass
from importlib.resources import files
from itertools import count
from pathlib import Path

from p2pliar.errors import UserError
from p2pliar.games.deck_text import MOST_BYTES, TOO_BIG, deck_text, parse_deck
from p2pliar.games.decks import OwnDeck
from p2pliar.games.spelling import listed, quoted
from p2pliar.plain_text import file_safe, harmless

ENGLISH = "en"
"""The cards that a table has unless it chooses others. They come from a grammar, and from no deck."""
_SHIPPED = files("p2pliar.games") / "lair" / "texts" / "decks"
_UNICODE = ("ascii", "utf_8", "utf_16", "utf_16_le", "utf_32")
# What spreadsheets save as "CSV" in the world's regions. Among all code pages, a guess is seldom right.
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "mac_roman")
_WIDE_CODE_PAGES = ("gb18030", "cp950", "cp932", "cp949")
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")


@dataclass(frozen=True)
class DeckFile:
    deck: OwnDeck | None
    """None for the English cards."""
    guessed_card: str = ""
    """If the file is in an old code page, a card that shows whether it was guessed right."""


def shipped_languages() -> tuple[str, ...]:
    names = (each.name for each in _SHIPPED.iterdir()) if _SHIPPED.is_dir() else ()
    return (ENGLISH, *sorted(name.removesuffix(".csv") for name in names if name.endswith(".csv")))


def open_deck(choice: str) -> DeckFile:
    """`choice` is a shipped language or a path. A file named like a language is reached as ./de."""
    language = choice.strip().lower()
    if language == ENGLISH:
        return DeckFile(None)
    try:
        if language in shipped_languages():
            return decode_deck((_SHIPPED / f"{language}.csv").read_bytes(), language)
        path = Path(os.path.expanduser(choice))
        return decode_deck(_read(path), path.stem)
    except UserError as error:
        raise UserError(f"Deck {harmless(choice) or quoted('')}: {error}") from None


def decode_deck(data: bytes, untitled: str = "") -> DeckFile:
    from charset_normalizer import from_bytes  # Slow to load, and most tables never need it.

    if len(data) > MOST_BYTES:
        raise UserError(TOO_BIG)
    tried = [*_UNICODE, *_CODE_PAGES, *_WIDE_CODE_PAGES]
    readings = from_bytes(data, cp_isolation=tried, threshold=math.inf, preemptive_behaviour=False)
    # Jokes are odd text, and can look more likely in a code page than in the UTF-8 that they are.
    certain = next((each for each in readings if each.encoding == "utf_8" or each.bom), None)
    reading = readings.best() if certain is None else certain
    if reading is None or data.startswith(_DOCUMENTS) or "\0" in str(reading):
        raise UserError("It is not plain text. Save it as CSV, in UTF-8.")
    deck = parse_deck(str(reading), untitled)
    if reading.encoding in _UNICODE:
        return DeckFile(deck)
    cards = (card for pair in deck.pairs for card in (pair.statement, pair.opposite))
    return DeckFile(deck, max(cards, key=lambda card: sum(not each.isascii() for each in set(card))))


def save_deck(deck: OwnDeck, folder: Path) -> Path:
    """Under its title, and never over another file. The mark at its start tells Excel that it is UTF-8."""
    stem = file_safe(deck.title)
    names = (folder / (f"{stem}.csv" if number == 1 else f"{stem}-{number}.csv") for number in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(name for name in names if not os.path.lexists(name))
        with path.open("xb") as file:
            file.write(deck_text(deck).encode("utf-8-sig"))
    except OSError as error:
        raise UserError(
            f"The deck cannot be saved in {harmless(str(folder))} ({error.strerror}). Check that folder."
        ) from None
    return path


def _read(path: Path) -> bytes:
    try:
        if not path.exists():
            shipped = listed(shipped_languages())
            raise UserError(f"There is no such file. Check the path, or name a shipped deck: {shipped}.")
        if not path.is_file():  # A pipe with nobody at its other end would block for ever.
            raise UserError("It is not an ordinary file. Name a CSV or text file.")
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise UserError(f"It cannot be read ({reason}). Check the path.") from None
