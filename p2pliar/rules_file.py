"""Reads a rules file: TOML, and also what people save or type when they mean TOML.

A strict parser would refuse `spoils = gift`, and could not say on which line a wrong value stands.
"""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from concurrent.futures import Future
from pathlib import Path
from threading import Thread

from charset_normalizer import from_bytes

from languages import N_, _
from p2pliar.errors import UserError
from p2pliar.games.base import GameSpec
from p2pliar.games.options import find_option, game_named, option_value
from p2pliar.games.spelling import bare, quoted
from p2pliar.plain_text import harmless

MOST_BYTES = 1 << 20
PATIENCE_SECONDS = 5.0

_MOST_SETTING_LENGTH = 1000
_TOO_BIG = N_("It is over 1 MiB, so it cannot be a rules file. Check that you named the right file.")
_TIDY = str.maketrans("“”„«»‘’‚´`", "\"\"\"\"\"'''''", "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a")
_DOCUMENTS = ("{\\rtf", "PK\x03\x04", "%PDF")
_LINE_BREAK = re.compile("\r{0,2}\n|[\r\u2028\u2029]")
# A fence comes along when rules are pasted from a chat.
_COMMENT = re.compile(r"#|;|//|^```[a-z]*$")
_HEADING = re.compile(r"\[([^\[\]]+)\]")
_SETTING = re.compile(r"([^=:]+)[=:](.*)")
_OWN_HEADINGS = ("options", "rules", "settings", "game", "table", "p2pliar")


def read_rules(spec: GameSpec, path: str | os.PathLike[str]) -> dict[str, object]:
    try:
        return parse_rules(spec, _read_in_time(Path(os.path.expanduser(path))))
    except UserError as error:
        raise UserError(
            _("Rules file {path}: {error}").format(path=harmless(os.fspath(path)), error=error)
        ) from None


def parse_rules(spec: GameSpec, data: bytes) -> dict[str, object]:
    """The options that the file sets, under their declared names and values."""
    if len(data) > MOST_BYTES:
        raise UserError(_(_TOO_BIG))
    rules: dict[str, object] = {}
    first_line: dict[str, int] = {}
    heading: list[str] = []
    games_seen: set[str | None] = set()
    for number, line in enumerate(_LINE_BREAK.split(_text_of(data)), start=1):
        if not line:
            continue
        try:
            text = _without_comment(line)
            if match := _HEADING.fullmatch(text):
                heading = match[1].split(".")
                _game_under(heading)
                continue
            for path, given in _settings(text):
                game = _game_under(heading + path[:-1])
                games_seen.add(game)
                if game not in (None, spec.name) or _names_the_game(spec, path[-1], given):
                    continue
                option = find_option(spec, path[-1])
                value = option_value(option, given)
                first_line.setdefault(option.name, number)
                if rules.setdefault(option.name, value) != value:
                    earlier, number_there = rules[option.name], first_line[option.name]
                    raise UserError(
                        _(
                            "{name} is {value} here but {earlier} on line {number_there}. Keep one of "
                            "the two."
                        ).format(name=option.name, value=value, earlier=earlier, number_there=number_there)
                    )
        except UserError as error:
            raise UserError(_("line {number}: {error}").format(number=number, error=error)) from None
    if games_seen and not games_seen & {None, spec.name}:
        raise UserError(
            _("It has rules only for other games. Add a [{name}] heading, or change the game.").format(
                name=spec.name
            )
        )
    return rules


def _read_in_time(path: Path) -> bytes:
    """On a thread, because a pipe with nobody at its other end blocks for ever."""
    result: Future[bytes] = Future()

    def read() -> None:
        try:
            data = b""
            with path.open("rb", buffering=0) as file:
                while len(data) <= MOST_BYTES and (more := file.read(MOST_BYTES + 1 - len(data))):
                    data += more
            result.set_result(data)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            result.set_exception(
                UserError(_("It cannot be read ({reason}). Check the path.").format(reason=reason))
            )

    Thread(target=read, daemon=True).start()
    try:
        return result.result(PATIENCE_SECONDS)
    except TimeoutError:
        raise UserError(
            _("It did not end within {seconds} s. Name an ordinary file.").format(
                seconds=f"{PATIENCE_SECONDS:g}"
            )
        ) from None


def _text_of(data: bytes) -> str:
    # Short UTF-8 can pass for big-endian UTF-16, which editors only ever save with its mark.
    reading = from_bytes(data, cp_exclusion=["utf_16_be"]).best()
    if reading is None or str(reading).startswith(_DOCUMENTS):
        raise UserError(_("It is not plain text. Save it as plain text, in UTF-8."))
    return str(reading)


def _without_comment(line: str) -> str:
    """No name or value holds a comment sign, so quotes need no tracking."""
    text, *comment = _COMMENT.split(line, maxsplit=1)
    if len(text.strip()) > _MOST_SETTING_LENGTH:
        raise UserError(_("This line is far too long. Write one name = value on each line."))
    if comment and text.strip() and line[len(text)] == ";" and re.match("[^#]*[=:]", comment[0]):
        raise UserError(_("This line holds two settings. Write one name = value on each line."))
    return unicodedata.normalize("NFKC", text.translate(_TIDY)).strip()


def _settings(text: str) -> Iterator[tuple[list[str], object]]:
    """The dotted names and the values on one line."""
    if not text:
        return
    try:
        table = tomllib.loads(text) if text.count("[") + text.count("{") + text.count(".") < 10 else {}
    except ValueError:
        table = {}
    if any(isinstance(value, dict) for value in table.values()) and not text.startswith("["):
        yield from _flattened([], table)
        return
    match = _SETTING.fullmatch(text)
    if match is None:
        raise UserError(
            _("{text} is not a setting. Write name = value, or put # before a remark.").format(
                text=quoted(text)
            )
        )
    name, value = _unquoted(match[1]), _unquoted(match[2].rstrip(",. "))
    if not value:
        raise UserError(_("{name} has no value. Give it one, or remove the line.").format(name=quoted(name)))
    strict = next(iter(table.values()), None)
    yield name.split("."), strict if isinstance(strict, str | int) else value


def _flattened(path: list[str], table: dict[str, object]) -> Iterator[tuple[list[str], object]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened([*path, name], value)
        else:
            yield [*path, name], value


def _unquoted(text: str) -> str:
    return text.strip().strip("\"'").strip()


def _game_under(headings: list[str]) -> str | None:
    """The game that settings under these headings are for; None if they name none."""
    game = None
    for heading in map(_unquoted, headings):
        if bare(heading) not in _OWN_HEADINGS:
            game = game_named(heading)
            if game is None:
                raise UserError(
                    _("{heading} is not a game. Use a game's name as a heading, or none.").format(
                        heading=quoted(heading)
                    )
                )
    return game


def _names_the_game(spec: GameSpec, name: str, given: object) -> bool:
    if bare(name) != "game":
        return False
    if game_named(str(given)) != spec.name:
        raise UserError(
            _("These rules are for {given}, not {name}. Change the game or the file.").format(
                given=quoted(given), name=spec.name
            )
        )
    return True
