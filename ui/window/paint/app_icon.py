"""The icon as a picture, for title bars and launchers."""

from PIL import Image

from ui.window.kit import brand
from ui.window.kit.elements import Leaf
from ui.window.kit.geometry import Rect
from ui.window.paint import sprites


def app_icon(side: int) -> Image.Image:
    image = Image.new("RGBA", (side, side))
    scale = side / 128
    for leaf in brand.badge(Rect(4, 4, 120, 120)):
        if isinstance(leaf, Leaf):
            sprite = sprites.draw(leaf, scale)
            corner = (round(leaf.rect.x * scale) + sprite.left, round(leaf.rect.y * scale) + sprite.top)
            image.alpha_composite(sprite.image, corner)
    return image
