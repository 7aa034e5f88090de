"""Writes what is made of the standings, and never over a match."""

import csv
import io
import os
import re
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from languages import _
from p2pliar.client.season import Season
from p2pliar.errors import UserError
from p2pliar.plain_text import harmless

_WORTH_KEEPING = (b"p2pliar record", b"PK\x03\x04")
_COLUMNS = (
    "place",
    "fingerprint",
    "played",
    "points",
    "wins",
    "rating",
    "bluffs",
    "catches",
    "caught",
    "cheated",
)
# What starts with a letter and is still not text to a spreadsheet: TRUE, or a date such as "May 4".
_READ_AS_A_VALUE = re.compile(
    r"(true|false|wahr|falsch|verdadero|falso)$|"
    r"(jan|ene|feb|m[aä]r|a[pb]r|ma[iy]|ju[nl]|aug|ago|sep|o[ck]t|nov|de[cz]|dic)[a-z]*[ ./-]*\d",
    re.IGNORECASE,
)
# Where lists are split at semicolons, a spreadsheet may start a new cell in the middle of a name.
_NEW_CELL = re.compile(r";(?=[\s\"]*[=+\-@＝＋－＠])")


def check_target(path: Path, *suffixes: str) -> None:
    """A forgotten last argument makes a record the file to be written."""
    if path.suffix.lower() not in suffixes:
        refusal = _("{path} does not end in {suffix}, so nothing was written. Name a {suffix} file.")
    elif not os.path.isdir(path.parent):
        refusal = _("The folder for {path} does not exist. Make it, or choose another.")
    elif os.path.exists(path) and not os.path.isfile(path):
        refusal = _("{path} is not an ordinary file, so nothing was written. Choose another name.")
    elif _holds_matches(path):
        refusal = _("{path} holds a record or an archive, and was left as it is. Choose another name.")
    else:
        return
    raise UserError(refusal.format(path=harmless(str(path)), suffix=suffixes[0]))


def write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        said = _("Cannot write {path}: {cause}. Try another folder.")
        raise UserError(said.format(path=harmless(str(path)), cause=error.strerror)) from None


def _holds_matches(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as stream:
        return stream.read(32).startswith(_WORTH_KEEPING)
    return False


def as_csv(season: Season) -> bytes:
    """With a byte order mark, without which Excel misreads every name that is not English."""
    lowest = max((len(row.places) for row in season.players), default=0)
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["name", *_COLUMNS, *(f"finished_{place}" for place in range(1, lowest + 1))])
    for row in season.players:
        fields = asdict(row)
        places = (*row.places, *[0] * (lowest - len(row.places)))
        writer.writerow([_as_text(row.name), *(fields[column] for column in _COLUMNS), *places])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Quotes do not stop a spreadsheet from running "=…" or from making 7 of "007". An apostrophe does."""
    plain = name[:1].isalpha() and not _READ_AS_A_VALUE.match(name)
    return ("" if plain else "'") + _NEW_CELL.sub(";'", name)
