"""The names that a user gives to themselves and to a table."""

from typing import Literal

from languages import N_, _
from p2pliar.errors import UserError
from p2pliar.plain_text import harmless
from p2pliar.protocol.charter import MAX_NAME

_TOO_LONG = {
    "player": N_("A player's name holds {most} characters, not {count}. Shorten it."),
    "table": N_("A table's name holds {most} characters, not {count}. Shorten it."),
    "rules": N_("A rule set's name holds {most} characters, not {count}. Shorten it."),
}
_BLANK = {
    "player": N_("A player's name needs a character that can be shown. Give another."),
    "table": N_("A table's name needs a character that can be shown. Give another."),
    "rules": N_("A rule set's name needs a character that can be shown. Give another."),
}


def checked_name(text: str, what: Literal["player", "table", "rules"]) -> str:
    if len(text) > MAX_NAME:
        raise UserError(_(_TOO_LONG[what]).format(most=MAX_NAME, count=len(text)))
    name = harmless(text).strip()
    if not name:
        raise UserError(_(_BLANK[what]))
    return name


def table_name(given: str, player: str) -> str:
    suffix = "'s table"  # Not translated: the name enters the charter.
    return checked_name(given, "table") if given else player[: MAX_NAME - len(suffix)] + suffix
