"""Draws one element, smoothly and at the window's own resolution."""

import math
import random
from dataclasses import dataclass
from functools import cache, lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from ui.window.kit import look, theme
from ui.window.kit.elements import Box, Felt, Glow, Leaf, Shape, Text
from ui.window.kit.theme import Colour
from ui.window.paint.contrast import sharpened, stark
from ui.window.paint.lettering import letter, whole_pixels

Size = tuple[int, int]
_RAIL = 14


@dataclass(frozen=True, eq=False, slots=True)
class Sprite:
    """An RGBA picture, and its corner's offset from the corner of its element."""

    image: Image.Image
    left: int = 0
    top: int = 0


def draw(leaf: Leaf, scale: float) -> Sprite:
    size = whole_pixels(leaf.rect.width * scale, leaf.rect.height * scale)
    leaf = sharpened(leaf) if look.current.high_contrast else leaf
    match leaf:
        case Text():
            mask, left, top = letter(leaf, scale)
            return Sprite(_tinted(mask, leaf.colour), left, top)
        case Box():
            return _box(leaf, size, scale)
        case Shape():
            return _shape(leaf, size, scale)
        case Glow():
            return Sprite(_tinted(_pool().resize(size, Image.Resampling.BILINEAR), leaf.colour))
        case Felt():
            return _felt(leaf, size, scale)


def backdrop(size: Size) -> Image.Image:
    if look.current.high_contrast:
        return Image.new("RGB", size)
    room = Image.new("RGB", (128, 128), theme.NIGHT[:3])
    room.paste(theme.DUSK[:3], (0, 0), _pool().resize((128, 128), box=(22, 36, 106, 120)))
    return room.resize((size[0] // 4 + 1, size[1] // 4 + 1), Image.Resampling.BILINEAR).resize(
        size, Image.Resampling.NEAREST
    )


def dimmed(mask: Image.Image, opacity: float) -> Image.Image:
    return mask if opacity >= 1 else mask.point(_dimming(round(opacity * 255)))


@cache
def _dimming(alpha: int) -> list[int]:
    return [level * alpha // 255 for level in range(256)]


def _tinted(mask: Image.Image, colour: Colour) -> Image.Image:
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(dimmed(mask, colour[3] / 255))
    return image


@cache
def _pool() -> Image.Image:
    levels = [round(255 * (1 + math.cos(math.pi * min(1, level / 180))) / 2) for level in range(256)]
    return Image.radial_gradient("L").reduce(2).point(levels)


@lru_cache(maxsize=64)
def _corner(radius: int) -> Image.Image:
    fine = 8 if radius < 40 else 3
    large = Image.new("L", (radius * fine, radius * fine))
    ImageDraw.Draw(large).ellipse((0, 0, 2 * radius * fine - 1, 2 * radius * fine - 1), fill=255)
    return large.reduce(fine)


def _rounded(size: Size, radius: float, inset: int = 0) -> Image.Image:
    mask = Image.new("L", size)
    right, bottom = size[0] - inset, size[1] - inset
    if right <= inset or bottom <= inset:
        return mask
    mask.paste(255, (inset, inset, right, bottom))
    bend = min(round(radius), min(size) // 2) - inset
    if bend > 0:
        corner = _corner(bend)
        mask.paste(corner, (inset, inset))
        mask.paste(corner.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (right - bend, inset))
        mask.paste(corner.transpose(Image.Transpose.FLIP_TOP_BOTTOM), (inset, bottom - bend))
        mask.paste(corner.transpose(Image.Transpose.ROTATE_180), (right - bend, bottom - bend))
    return mask


def _shaded(size: Size, above: Colour, below: Colour) -> Image.Image:
    ends = Image.frombytes("RGBX", (1, 2), bytes(above + below))
    column = ends.resize((1, size[1]), Image.Resampling.BILINEAR, (0, 0.5, 1, 1.5))
    return Image.frombytes("RGBA", column.size, column.tobytes()).resize(size, Image.Resampling.NEAREST)


def _box(box: Box, size: Size, scale: float) -> Sprite:
    radius = box.radius * scale
    fill = box.fill or theme.faded(box.border or theme.BLACK, 0)
    image = _shaded(size, fill, box.fill_below) if box.fill_below else Image.new("RGBA", size, fill)
    if box.border:
        _add_border(image, box.border, radius, max(1, round(box.border_width * scale)))
    image.putalpha(ImageChops.darker(image.getchannel("A"), _rounded(size, radius)))
    return _with_shadow(image, radius, box.shadow * scale, box.halo) if box.shadow else Sprite(image)


def _add_border(image: Image.Image, colour: Colour, radius: float, width: int) -> None:
    ring = ImageChops.invert(_rounded(image.size, radius, width))
    reach = min(max(round(radius), width) + 1, image.height // 2)
    across, down = image.size
    strips = (
        *((0, 0, across, reach), (0, down - reach, across, down)),
        *((0, reach, width + 1, down - reach), (across - width - 1, reach, across, down - reach)),
    )
    for strip in strips:
        if strip[3] > strip[1] and strip[0] >= 0:
            image.alpha_composite(_tinted(ring.crop(strip), colour), strip[:2])


def _with_shadow(image: Image.Image, radius: float, blur: float, halo: Colour | None) -> Sprite:
    margin, drop = math.ceil(blur * 1.5), 0 if halo else round(blur * 0.4)
    size = (image.width + 2 * margin, image.height + 2 * margin)
    coarse = max(1, int(blur / 3))
    bend = min(radius, min(image.size) / 2)
    mask = _rounded(size, bend + margin, margin).reduce(coarse)
    shade = halo or theme.faded(theme.BLACK, 0.55)
    mask = dimmed(mask.filter(ImageFilter.GaussianBlur(blur / 2 / coarse)), shade[3] / 255)
    mask = mask.resize(size, Image.Resampling.BILINEAR, (0, 0, size[0] / coarse, size[1] / coarse))
    whole = _tinted(mask, (*shade[:3], 255))
    whole.alpha_composite(image, (margin, margin - drop))
    return Sprite(whole, -margin, drop - margin)


def _shape(shape: Shape, size: Size, scale: float) -> Sprite:
    fine = 4 if max(size) < 200 else 3 if max(size) < 600 else 2
    margin = math.ceil(shape.weight * scale / 2) + 1
    large = Image.new("L", ((size[0] + 2 * margin) * fine, (size[1] + 2 * margin) * fine))
    pen = ImageDraw.Draw(large)
    reach = shape.weight * scale * fine / 2
    joint = max(0, reach - 0.5)

    def placed(outline: tuple[tuple[float, float], ...]) -> list[tuple[float, float]]:
        return [((margin + x * size[0]) * fine, (margin + y * size[1]) * fine) for x, y in outline]

    for outline in shape.fills:
        pen.polygon(placed(outline), fill=255)
    for path in map(placed, shape.strokes):
        pen.line(path, fill=255, width=max(1, round(2 * reach)))
        for x, y in path:
            pen.ellipse((x - joint, y - joint, x + joint, y + joint), fill=255)
    for outline in shape.holes:
        pen.polygon(placed(outline), fill=0)
    return Sprite(_tinted(large.reduce(fine), shape.colour), -margin, -margin)


def _felt(felt: Felt, size: Size, scale: float) -> Sprite:
    radius, rail = felt.radius * scale, round(_RAIL * scale)
    image = _shaded(
        size, theme.mixed(theme.WOOD, theme.BRASS, 0.12), theme.mixed(theme.WOOD, theme.BLACK, 0.3)
    )
    cloth = _cloth(size, radius, rail, scale)
    _add_border(cloth, theme.BRASS_DEEP, radius, rail)
    image.paste(cloth, (0, 0), _rounded(size, radius, rail - max(1, round(1.5 * scale))))
    _add_border(image, theme.faded(theme.PAPER, 0.14), radius, max(1, round(scale)))
    image.putalpha(_rounded(size, radius))
    return _with_shadow(image, radius, 18 * scale, None)


def _cloth(size: Size, radius: float, rail: int, scale: float) -> Image.Image:
    """Drawn coarsely, which is quick, and hidden by the grain."""
    if look.current.high_contrast:
        return Image.new("RGBA", size, stark(theme.FELT_DEEP))
    half, quarter = (whole_pixels(size[0] / part, size[1] / part) for part in (2, 4))
    cloth = Image.new("RGB", quarter, theme.FELT_DEEP[:3])
    cloth.paste(
        theme.FELT[:3], (0, 0), _pool().resize(quarter, Image.Resampling.BILINEAR, (12, 12, 116, 116))
    )
    shade = _rounded(quarter, radius / 4, rail // 3).filter(ImageFilter.GaussianBlur(2.5 * scale))
    cloth.paste((0, 12, 12), (0, 0), dimmed(ImageChops.invert(shade), 0.7))
    cloth = ImageChops.add(cloth.resize(half, Image.Resampling.BILINEAR), _grain(half))
    return cloth.convert("RGBA").resize(size, Image.Resampling.NEAREST)


def _grain(size: Size) -> Image.Image:
    tile = Image.frombytes("L", (96, 96), random.Random(0).randbytes(96 * 96)).point(lambda level: level % 4)
    grain = Image.new("L", size)
    for y in range(0, size[1], 96):
        for x in range(0, size[0], 96):
            grain.paste(tile, (x, y))
    return grain.convert("RGB")
