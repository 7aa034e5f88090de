"""Lays sprites over one another, and repaints only the parts of the window that changed."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from PIL import Image

from ui.window.kit import look, theme
from ui.window.kit.elements import Control, Element, Group, Layer, Leaf
from ui.window.kit.geometry import STAGE, Point, Rect
from ui.window.paint import sprites
from ui.window.paint.lettering import whole_pixels
from ui.window.paint.motion import Motion, Pose
from ui.window.paint.sprites import Size, Sprite

Area = tuple[int, int, int, int]
_SPARE_PIXELS = 3_000_000
_VEIL_BAND = 128


class Stamp(NamedTuple):
    sprite: Sprite
    area: Area


@dataclass(frozen=True)
class Viewport:
    """The stage, as large as fits in the middle of a window of this many pixels."""

    size: Size

    @property
    def scale(self) -> float:
        return min(self.size[0] / STAGE.width, self.size[1] / STAGE.height)

    def pixel(self, point: Point) -> tuple[int, int]:
        scale = self.scale
        return (
            round(self.size[0] / 2 + (point[0] - STAGE.width / 2) * scale),
            round(self.size[1] / 2 + (point[1] - STAGE.height / 2) * scale),
        )

    def point(self, pixel: Point) -> Point:
        return (
            (pixel[0] - self.size[0] / 2) / self.scale + STAGE.width / 2,
            (pixel[1] - self.size[1] / 2) / self.scale + STAGE.height / 2,
        )


class Painter:
    def __init__(self, size: Size) -> None:
        self.viewport = Viewport(size)
        self.motion = Motion()
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._look = look.current
        self._backdrop = sprites.backdrop(self.viewport.size)
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._pixels_kept = 0
        self._placed: dict[int, tuple[Leaf, Stamp]] = {}
        self._placed_before = self._placed
        self._shown: list[Stamp] | None = None

    def paint(self, elements: Iterable[Element], now: float | None = None) -> list[tuple[Area, Image.Image]]:
        """The patches that turn the last frame into this one."""
        if self._look != look.current:
            self._start_afresh()
        self.motion.begin_frame(now)
        self._placed_before, self._placed = self._placed, {}
        stamps = list(self._stamps(elements))
        whole = (0, 0, *self.viewport.size)
        changed = [whole] if self._shown is None else _changes(self._shown, stamps)
        self._shown = stamps
        self._forget_old_sprites(stamps)
        areas = _merged(area for each in changed if (area := _overlap(each, whole)))
        return [(area, self._compose(area, stamps)) for area in areas]

    def prepare(self, elements: Iterable[Element]) -> None:
        """Draws them ahead of need."""
        list(self._stamps(elements))

    def _compose(self, area: Area, stamps: list[Stamp]) -> Image.Image:
        patch = self._backdrop.crop(area)
        for sprite, place in stamps:
            if _overlap(place, area):
                patch.paste(sprite.image, (place[0] - area[0], place[1] - area[1]), sprite.image)
        return patch

    def _stamps(self, elements: Iterable[Element]) -> Iterator[Stamp]:
        for element in elements:
            if isinstance(element, Group):
                yield from self._group(element)
            elif isinstance(element, Control | Layer):
                if isinstance(element, Layer) and element.modal:
                    yield from self._veil(element.spotlight)
                yield from self._stamps(element.children)
            elif element.rect.width > 0 and element.rect.height > 0:
                yield self._leaf(element)

    def _leaf(self, leaf: Leaf) -> Stamp:
        """The frames of an animation share their elements, and identity is the quickest way to find one."""
        known = self._placed_before.get(id(leaf)) or (leaf, self._place(leaf))
        self._placed[id(leaf)] = known
        return known[1]

    def _place(self, leaf: Leaf) -> Stamp:
        anywhere = replace(leaf, rect=Rect(0, 0, round(leaf.rect.width, 3), round(leaf.rect.height, 3)))
        sprite = self._kept(anywhere, lambda: sprites.draw(anywhere, self.viewport.scale))
        return _stamp(sprite, *self.viewport.pixel((leaf.rect.x, leaf.rect.y)))

    def _veil(self, spotlight: Rect | None) -> Iterator[Stamp]:
        width, height = self.viewport.size
        hole = spotlight or Rect(0, 0, 0, 0)
        left, top = self.viewport.pixel((hole.x, hole.y))
        right, bottom = self.viewport.pixel((hole.right, hole.bottom))
        sides = ((0, top, left, bottom), (right, top, width, bottom))
        for x, start, end, stop in ((0, 0, width, top), *sides, (0, bottom, width, height)):
            # In bands, which share one small sprite.
            for y in range(start, stop, _VEIL_BAND) if end > x else ():
                size = (end - x, min(_VEIL_BAND, stop - y))
                yield _stamp(self._kept(("veil", size), partial(_shade, size)), x, y)

    def _group(self, group: Group) -> list[Stamp]:
        pose = self.motion.pose(group)
        stamps = list(self._stamps(group.children))
        if not stamps or pose.opacity <= 0.01:
            return []
        if pose == Pose(group.rect, 1, 0):
            return stamps
        x, y = self.viewport.pixel(group.rect.centre)
        parts = tuple(Stamp(sprite, (a - x, b - y, c - x, d - y)) for sprite, (a, b, c, d) in stamps)
        flat = self._kept(parts, lambda: _flattened(parts))
        growth = (
            round(pose.rect.width / max(group.rect.width, 1), 2),
            round(pose.rect.height / max(group.rect.height, 1), 2),
        )
        bearing = (growth, round(pose.opacity, 2), round(pose.tilt, 1))
        return [
            _stamp(
                self._kept((flat, bearing), lambda: _posed(flat, *bearing)),
                *self.viewport.pixel(pose.rect.centre),
            )
        ]

    def _kept(self, key: Hashable, make: Callable[[], Sprite]) -> Sprite:
        sprite = self._sprites.get(key)
        if sprite is None:
            sprite = self._sprites[key] = make()
            self._pixels_kept += _pixels(sprite)
        else:
            self._sprites.move_to_end(key)
        return sprite

    def _forget_old_sprites(self, stamps: list[Stamp]) -> None:
        in_use = {stamp.sprite for stamp in stamps} | {stamp.sprite for _, stamp in self._placed.values()}
        allowed = _SPARE_PIXELS + sum(map(_pixels, in_use))
        if self._pixels_kept <= allowed:
            return
        for key, sprite in list(self._sprites.items()):
            if self._pixels_kept > allowed - _SPARE_PIXELS // 4 and sprite not in in_use:
                self._pixels_kept -= _pixels(self._sprites.pop(key))


def picture(elements: Iterable[Element], size: Size) -> Image.Image:
    """The elements at rest, as a window of this size shows them."""
    return Painter(size).paint(elements)[0][1]


def _shade(size: Size) -> Sprite:
    return Sprite(Image.new("RGBA", size, theme.faded(theme.NIGHT, 0.72)))


def _pixels(sprite: Sprite) -> int:
    return sprite.image.width * sprite.image.height + 256


def _stamp(sprite: Sprite, x: int, y: int) -> Stamp:
    x, y = x + sprite.left, y + sprite.top
    return Stamp(sprite, (x, y, x + sprite.image.width, y + sprite.image.height))


def _flattened(parts: tuple[Stamp, ...]) -> Sprite:
    left, top, right, bottom = _bounds([part.area for part in parts])
    image = Image.new("RGBA", (right - left, bottom - top))
    for sprite, area in parts:
        image.alpha_composite(sprite.image, (area[0] - left, area[1] - top))
    return Sprite(image, left, top)


def _posed(flat: Sprite, growth: tuple[float, float], opacity: float, tilt: float) -> Sprite:
    image, left, top = flat.image, flat.left * growth[0], flat.top * growth[1]
    if growth != (1, 1):
        size = whole_pixels(image.width * growth[0], image.height * growth[1])
        image = image.resize(size, Image.Resampling.BILINEAR)
    if tilt:
        turned = image.rotate(-tilt, Image.Resampling.BICUBIC, expand=True)
        left, top = left - (turned.width - image.width) / 2, top - (turned.height - image.height) / 2
        image = turned
    if opacity < 1:
        image = image.copy()
        image.putalpha(sprites.dimmed(image.getchannel("A"), opacity))
    return Sprite(image, round(left), round(top))


def _changes(before: list[Stamp], after: list[Stamp]) -> list[Area]:
    """Where a stamp came, went, or changed its place in the pile."""
    old, new = _counted(before), _counted(after)
    common = set(old) & set(new)
    orders = zip((s for s in old if s in common), (s for s in new if s in common), strict=True)
    moved = [now for then, now in orders if then != now]
    return [stamp.area for stamp, _ in (*(set(old) ^ set(new)), *moved)]


def _counted(stamps: list[Stamp]) -> list[tuple[Stamp, int]]:
    """Tells equal stamps apart, since two translucent ones do not look like one."""
    seen: dict[Stamp, int] = {}
    counted = []
    for stamp in stamps:
        seen[stamp] = seen.get(stamp, 0) + 1
        counted.append((stamp, seen[stamp]))
    return counted


def _overlap(a: Area, b: Area) -> Area | None:
    if a[0] >= b[2] or b[0] >= a[2] or a[1] >= b[3] or b[1] >= a[3]:
        return None
    return (max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3]))


def _bounds(areas: list[Area]) -> Area:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return (min(lefts), min(tops), max(rights), max(bottoms))


def _merged(areas: Iterable[Area]) -> list[Area]:
    apart: list[Area] = []
    for area in areas:
        while touching := [other for other in apart if _overlap(other, area)]:
            apart = [other for other in apart if other not in touching]
            area = _bounds([area, *touching])
        apart.append(area)
    return apart
