"""Reads what follows a command's name."""

from languages import _
from p2pliar.errors import UserError
from p2pliar.games.spelling import OFF, ON, bare, quoted, whole_number


def switched_on(text: str) -> bool:
    if bare(text) not in ON | OFF:
        raise UserError(
            # Translators: on and off are typed, and stay English.
            _("{text} is neither on nor off. Type one of those.").format(text=quoted(text))
        )
    return bare(text) in ON


def number(text: str) -> int:
    value = whole_number(text)
    if value is None or value < 0:
        raise UserError(_("{text} is not a whole number. Type it in plain digits.").format(text=quoted(text)))
    return value
