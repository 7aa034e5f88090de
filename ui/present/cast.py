"""What the seats are called."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ui.present.language import _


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


def short_name(name: str, shorten: Callable[[str], str]) -> str:
    """A number that tells twins apart is kept."""
    start, *number = re.split(r"(?= \(\d+\)$)", name)
    return shorten(start) + "".join(number)
