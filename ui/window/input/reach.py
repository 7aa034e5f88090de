"""Which controls can be reached: by a point, and by a step from another control."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ui.window.kit.elements import Control, Element, Group, Layer
from ui.window.kit.geometry import Point

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


@dataclass(frozen=True)
class Reach:
    pile: tuple[Control | Layer, ...] = ()
    """From the topmost modal layer up."""

    @staticmethod
    def of(elements: Iterable[Element]) -> "Reach":
        pile: list[Control | Layer] = []
        for element in _solid(elements):
            if isinstance(element, Layer) and element.modal:
                pile.clear()
            pile.append(element)
        return Reach(tuple(pile))

    @property
    def modal(self) -> bool:
        return bool(self.pile) and isinstance(self.pile[0], Layer) and self.pile[0].modal

    @property
    def controls(self) -> list[Control]:
        return [each for each in self.pile if isinstance(each, Control)]

    @property
    def stops(self) -> list[Control]:
        """Where the keyboard's focus can rest."""
        return [control for control in self.controls if control.action is not None]

    def at(self, point: Point) -> Control | None:
        top = next((each for each in reversed(self.pile) if each.rect.holds(point)), None)
        return top if isinstance(top, Control) else None

    def named(self, key: str | None) -> Control | None:
        return next((control for control in self.controls if control.key == key), None)

    def with_hotkey(self, hotkey: str) -> Control | None:
        return next((control for control in reversed(self.stops) if control.hotkey == hotkey), None)


def _solid(elements: Iterable[Element]) -> Iterator[Control | Layer]:
    for element in elements:
        if isinstance(element, Control | Layer):
            yield element
        if isinstance(element, Control | Layer) or (isinstance(element, Group) and element.opacity > 0):
            yield from _solid(element.children)


def neighbour(start: Control, others: Sequence[Control], direction: str) -> Control:
    """The nearest control that way, favouring those in line; `start` if there is none."""
    across, down = DIRECTIONS[direction]
    best, least = start, float("inf")
    for other in others:
        a, b = start.rect, other.rect
        ahead = (b.centre[0] - a.centre[0]) * across + (b.centre[1] - a.centre[1]) * down
        apart_across = max(0, max(a.x, b.x) - min(a.right, b.right))
        apart_down = max(0, max(a.y, b.y) - min(a.bottom, b.bottom))
        aside = apart_down if across else apart_across
        drift = abs(b.centre[1] - a.centre[1]) if across else abs(b.centre[0] - a.centre[0])
        cost = ahead + 6 * aside + drift / 4
        if ahead > 1 and cost < least:
            best, least = other, cost
    return best
