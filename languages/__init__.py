"""How words are made. Each message is a whole sentence or label, with named places for its values.

A process speaks one language at a time, and English until told otherwise. `_`, `ngettext` and `pgettext`
translate at once, so they belong inside functions. `N_` and `NC_` only mark a message for a later `_`.
"""

from collections.abc import Sequence
from enum import Enum
from gettext import NullTranslations

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "de": "Deutsch", "es": "Español", "zh": "中文"}  # Not translated: own names.
OFFERED: tuple[str, ...] = (ENGLISH, "de", "es", "zh")
"""Those whose catalogues are full, as a test checks. Another is spoken only when it is asked for by name."""

_CONTEXT_ENDS = "\x04"  # As in gettext's own files.
_BRING_THEIR_OWN_SPACE = tuple("。！？")
_code, _catalogue = ENGLISH, NullTranslations()


def install(code: str, catalogue: NullTranslations) -> None:
    global _code, _catalogue
    _code, _catalogue = code, catalogue


def current() -> str:
    return _code


def _(message: str) -> str:
    """Text that no catalogue holds comes back as it is."""
    if _CONTEXT_ENDS in message:
        return pgettext(*message.split(_CONTEXT_ENDS, 1))
    return message and _catalogue.gettext(message)  # The empty message is a catalogue's header.


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def pgettext(context: str, message: str) -> str:
    """For English that has two meanings, such as "Call" in Dice and in Poker."""
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    return message


def NC_(context: str, message: str) -> str:
    return f"{context}{_CONTEXT_ENDS}{message}"


class Phrase(Enum):
    """A set of fixed messages. Logic compares the members, and only a screen reads their text."""

    @property
    def text(self) -> str:
        return _(self.value)


def sentences(*whole: str) -> str:
    """One after another, without those that are empty."""
    parts = filter(None, map(str.strip, whole))
    return "".join(each if each.endswith(_BRING_THEIR_OWN_SPACE) else f"{each} " for each in parts).rstrip()


def all_of(items: Sequence[str]) -> str:
    return _ending_in(_("{others} and {last}"), items)


def one_of(items: Sequence[str]) -> str:
    return _ending_in(_("{others} or {last}"), items)


def series(items: Sequence[str]) -> str:
    # Translators: what stands between the items of a list.
    return _(", ").join(items)


def standing_alone(phrase: str) -> str:
    """A phrase that usually stands inside a sentence, as a label of its own."""
    return phrase[:1].upper() + phrase[1:]


def as_sentence(phrase: str) -> str:
    # Translators: ends a sentence with a full stop.
    return _("{sentence}.").format(sentence=standing_alone(phrase.rstrip(".。")))


def _ending_in(pattern: str, items: Sequence[str]) -> str:
    return pattern.format(others=series(items[:-1]), last=items[-1]) if len(items) > 1 else series(items)
