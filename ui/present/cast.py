"""What the seats are called."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ui.present.language import _

_TELLING_LETTERS = 4


@dataclass(frozen=True)
class CastList:
    names: Sequence[str]
    """By seat, as short as the front end needs them."""
    you: int | None = None

    def label(self, seat: int) -> str:
        return _("You") if seat == self.you else self.names[seat]

    def items(self, seats: Iterable[int]) -> list[str]:
        """For a list of seats inside a sentence."""
        return [_("you") if seat == self.you else self.names[seat] for seat in seats]

    def about(self, seat: int, yours: str, theirs: str, **values: object) -> str:
        """One of two whole messages. The second has a place for the seat's `name`."""
        return (yours if seat == self.you else theirs).format(name=self.names[seat], **values)


def short_names(names: Sequence[str], shorten: Callable[[str], str]) -> tuple[str, ...]:
    """Each front end measures in its own way. Names that a cut would make alike keep where they differ."""
    cut = {name: _short_name(name, shorten) for name in names}
    short: dict[str, str] = {}
    for start in set(cut.values()):
        alike = [name for name in cut if cut[name] == start]
        short |= {alike[0]: start} if len(alike) == 1 else _told_apart(alike, start)
    return tuple(short[name] for name in names)


def _short_name(name: str, shorten: Callable[[str], str]) -> str:
    """A number that tells twins apart is kept."""
    start, *number = re.split(r"(?= \(\d+\)$)", name)
    return shorten(start) + "".join(number)


def _told_apart(names: Sequence[str], start: str) -> dict[str, str]:
    shared = next(at for at, letters in enumerate(zip_longest(*names)) if len(set(letters)) > 1)
    marked = {name: start + name[shared : shared + _TELLING_LETTERS].rstrip() for name in names}
    return marked if len(set(marked.values())) == len(names) else {name: name for name in names}
