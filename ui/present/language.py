"""How words are made. Each message is a whole sentence or label, with named places for its values.

`_` and `ngettext` mark the messages, and `N_` marks one that is looked up later, so that gettext's tools
find them all. No translation ships yet.
"""

from collections.abc import Sequence
from enum import Enum
from gettext import NullTranslations

translations = NullTranslations()


def _(message: str) -> str:
    return translations.gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return translations.ngettext(one, many, count)


def N_(message: str) -> str:
    return message


class Phrase(Enum):
    """A set of fixed messages. Logic compares the members, and only a screen reads their text."""

    @property
    def text(self) -> str:
        return _(self.value)


def sentences(*whole: str) -> str:
    """One after another, without those that are empty."""
    return " ".join(filter(None, whole))


def all_of(items: Sequence[str]) -> str:
    return _ending_in(_("{others} and {last}"), items)


def one_of(items: Sequence[str]) -> str:
    return _ending_in(_("{others} or {last}"), items)


def series(items: Sequence[str]) -> str:
    return _(", ").join(items)


def standing_alone(phrase: str) -> str:
    """A phrase that usually stands inside a sentence, as a label of its own."""
    return phrase[:1].upper() + phrase[1:]


def _ending_in(pattern: str, items: Sequence[str]) -> str:
    return pattern.format(others=series(items[:-1]), last=items[-1]) if len(items) > 1 else series(items)
