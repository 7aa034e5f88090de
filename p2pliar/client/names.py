"""The names that a user gives to themselves and to a table."""

from p2pliar.errors import UserError
from p2pliar.plain_text import harmless
from p2pliar.protocol.charter import MAX_NAME


def checked_name(text: str, what: str) -> str:
    if len(text) > MAX_NAME:
        raise UserError(f"A {what}'s name holds {MAX_NAME} characters, not {len(text)}. Shorten it.")
    name = harmless(text).strip()
    if not name:
        raise UserError(f"A {what}'s name needs a character that can be shown. Give another.")
    return name


def table_name(given: str, player: str) -> str:
    suffix = "'s table"
    return checked_name(given, "table") if given else player[: MAX_NAME - len(suffix)] + suffix
