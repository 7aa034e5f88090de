"""Picks one way for each item so that no tally passes its limit, or shows that it cannot be done.

All tallies share one integer, a byte each, so one subtraction checks them all: a byte loses its top bit
just when its tally is overdrawn. An item's ways must agree on a tally's amount wherever they use it.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple, TypeAlias

Ways: TypeAlias = Mapping[str, Sequence[int]]


class OutOfSteps(Exception):
    """The search was cut short, so nothing follows from it."""


class Packed(NamedTuple):
    chosen: dict[str, int]
    room: int


class Packer:
    def __init__(self, limits: Mapping[Hashable, int], steps: int) -> None:
        """Limits and the tallies' totals stay under 128. `steps` bounds the work of all searches together."""
        self.unit = {name: 1 << 8 * place for place, name in enumerate(limits)}
        self._tops = sum(self.unit.values()) << 7
        self.room = self._tops + sum(self.unit[name] * limit for name, limit in limits.items())
        self.steps = steps

    def fits(self, way: int, room: int) -> bool:
        return (room - way) & self._tops == self._tops

    def narrowed(self, items: Ways, room: int) -> Ways | None:
        """Without the ways that leave too little for what the other items are sure to need."""
        if not all(items.values()):
            return None
        tops, kept = self._tops, dict(items)
        needs = {item: reduce(and_, ways) for item, ways in items.items()}
        spare, changed = room - sum(needs.values()), True
        if spare & tops != tops:
            return None
        while changed:
            changed = False
            self.steps -= len(kept)
            for item, ways in kept.items():
                if len(ways) > 1:
                    allowed = spare + needs[item]
                    left = [way for way in ways if (allowed - way) & tops == tops]
                    if not left:
                        return None
                    if len(left) < len(ways):
                        kept[item], needs[item] = left, reduce(and_, left)
                        spare, changed = allowed - needs[item], True
        return kept

    def first_fit(self, items: Ways, packed: Packed) -> Packed | None:
        """Packs these items again round the rest, with no second thoughts. Failure proves nothing."""
        room, chosen = packed.room + sum(packed.chosen.get(item, 0) for item in items), {}
        for item, ways in items.items():
            for way in ways:
                if self.fits(way, room):
                    chosen[item], room = way, room - way
                    break
            else:
                return None
        return Packed(packed.chosen | chosen, room)

    def search(self, items: Ways, room: int) -> Packed | None:
        if self.steps < 0:
            raise OutOfSteps
        narrow = self.narrowed(items, room)
        if narrow is None:
            return None
        settled = {item: ways[0] for item, ways in narrow.items() if len(ways) == 1}
        rest = {item: ways for item, ways in narrow.items() if len(ways) > 1}
        room -= sum(settled.values())
        if easy := self.first_fit(rest, Packed(settled, room)):
            return easy
        item = min(rest, key=lambda each: len(rest[each]))
        for way in rest[item]:
            if found := self.search({**rest, item: (way,)}, room):
                return Packed(settled | found.chosen, found.room)
        return None
