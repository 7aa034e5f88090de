"""Catalogues are compiled in memory from the files that translators edit, so none can go stale."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from languages import ENGLISH, current, install

FOLDER = Path(__file__).with_name("catalogues")


def speak(code: str) -> None:
    install(code, translations(compiled(code)))


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Every thread changes with it."""
    before = current()
    speak(code)
    try:
        yield
    finally:
        speak(before)


@cache
def compiled(code: str) -> bytes:
    """An MO file, without the translations that are marked as fuzzy. English has none."""
    if code == ENGLISH:
        return b""
    # Slow to load, and phones lack it.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    binary = BytesIO()
    with (FOLDER / f"{code}.po").open("rb") as source:
        write_mo(binary, read_po(source, ignore_obsolete=True))
    return binary.getvalue()


def translations(binary: bytes) -> NullTranslations:
    return GNUTranslations(BytesIO(binary)) if binary else NullTranslations()
