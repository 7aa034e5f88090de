"""What an onlooker has seen of the cards' travels, and each way that a card could have come to fit it.

Cards move in sight of all, except as spoils. So a match falls into stretches, with a handover between each
two, and a card's route is the seat that it was dealt to and the handovers that it survived.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

SPARE = -1
"""Stands where a seat would, for the cards that were never dealt."""

Shift: TypeAlias = tuple[int | None, int | None]
"""Who had a card as a stretch began, and who had it last. None is the table."""


class SeenHandover(NamedTuple):
    liar: int
    victor: int
    size: int
    seen: frozenset[str]
    """As much of the liar's hand as the onlooker saw."""
    taken: str | None


class Route(NamedTuple):
    dealt_to: int
    holder: int | None
    """The last seat to hold it, which may be out by now. None is the table."""
    survived: tuple[int, ...] = ()
    lost_in: int | None = None
    """The handover in which the victor got another card instead."""


@dataclass(frozen=True)
class Trail:
    dealt_in: tuple[int, ...] = ()
    own: frozenset[str] = frozenset()
    """The cards dealt to the onlooker."""
    shifts: tuple[tuple[tuple[str, int], Shift], ...] = ()
    """By card and stretch, for the cards that were laid, reclaimed or shown in it."""
    handovers: tuple[SeenHandover, ...] = ()

    @cached_property
    def seen(self) -> frozenset[str]:
        handed = (card for each in self.handovers for card in (*each.seen, each.taken) if card)
        return self.own.union(handed, (card for card, _ in self._shift_of))

    def routes(self, card: str, you: int | None) -> list[Route]:
        """Each fits what was seen of this card. Whether they leave room for the others is not asked here."""
        seats = [
            seat for seat in (*self.dealt_in, SPARE) if not self.own or (seat == you) == (card in self.own)
        ]
        routes = [Route(seat, seat) for seat in seats]
        for stretch in range(len(self.handovers) + 1):
            if shift := self._shift_of.get((card, stretch)):
                routes = [
                    route._replace(holder=shift[1])
                    for route in routes
                    if route.holder == shift[0] and route.lost_in is None
                ]
            if stretch < len(self.handovers):
                routes = [after for route in routes for after in self._handed(card, route, stretch)]
        return routes

    @cached_property
    def _shift_of(self) -> dict[tuple[str, int], Shift]:
        return dict(self.shifts)

    def _handed(self, card: str, route: Route, number: int) -> Iterator[Route]:
        liar, victor, size, seen, taken = self.handovers[number]
        if route.holder != liar:
            if card not in seen and card != taken:
                yield route
        elif card in seen or len(seen) < size:
            if taken in (None, card):
                yield route._replace(holder=victor, survived=(*route.survived, number))
            if taken != card:
                yield route._replace(lost_in=number)
