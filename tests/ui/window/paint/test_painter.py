from random import Random

import pytest
from PIL import Image, ImageChops

from tests.ui.window.gallery import SCREENS
from tools.resize_window import random_size
from ui.window.kit import theme
from ui.window.kit.elements import Box, Group, Layer, Text
from ui.window.kit.geometry import Rect
from ui.window.paint.cramped import advice_if_cramped
from ui.window.paint.motion import GLIDE_SECONDS
from ui.window.paint.painter import Painter, Viewport, picture
from ui.window.paint.typeset import set_text

SIZE = (400, 260)


def card(x, **how):
    rect = Rect(x, 100, 200, 280)
    return Group("card", rect, (Box(rect, theme.PAPER),), **how)


def test_patches_always_add_up_to_the_whole_picture():
    whim = Random(1)
    rects = [Rect(whim.uniform(-50, 1100), whim.uniform(-50, 700), 300, 200) for _ in range(6)]
    pool = [
        Box(rect, theme.faded(hue, 0.6), shadow=6)
        for rect, hue in zip(rects, theme.SEAT_COLOURS, strict=False)
    ]
    pool += [Text(rects[0], "Zoë", 60), card(90, tilt=9), Layer(rects[1], (), True, rects[2])]
    painter, canvas = Painter(SIZE), Image.new("RGB", SIZE)
    for _ in range(60):
        elements = whim.choices(pool, k=whim.randrange(8))
        for area, patch in painter.paint(elements):
            canvas.paste(patch, area)
        assert ImageChops.difference(canvas, picture(elements, SIZE)).getbbox() is None


def test_an_unchanged_screen_paints_nothing():
    painter = Painter(SIZE)
    painter.paint([card(0)], 0)
    assert painter.paint([card(0)], 1) == []


def test_a_group_glides_and_comes_to_rest_unless_motion_is_reduced():
    painter, moving = Painter(SIZE), []
    for x, now in ((0, 0), (600, 1), (600, 1.1), (600, 1.01 + GLIDE_SECONDS), (0, None)):
        painter.paint([card(x)], now)
        moving.append(painter.motion.moving)
    assert moving == [False, True, True, False, False]


@pytest.mark.parametrize("size", [(1024, 640), (1600, 1000), (2560, 1440), (1024, 1400)])
def test_edges_are_sharp_and_a_pixel_maps_back_to_what_it_shows(size):
    rect = Rect(333, 222, 100, 50)
    bright = picture([Box(rect, theme.WHITE, 0)], size).convert("L").point(lambda level: level * (level > 80))
    left, top, right, bottom = bright.getbbox()
    assert bright.crop((left, top, right, bottom)).getextrema() == (255, 255)
    assert Viewport(size).point((left, top)) == pytest.approx((rect.x, rect.y), abs=0.7)


@pytest.mark.parametrize(
    "name", ["home", "lobby-full", "lesson-lair", "table-dice-full", "table-poker-full", "replay-lair-full"]
)
def test_a_screen_is_drawn_at_any_size(name):
    elements, whim = SCREENS[name]().app.elements, Random(name)
    for size in ((1, 1), (200, 700), (700, 2), *(random_size(whim) for _ in range(3))):
        assert picture((*elements, *advice_if_cramped(Viewport(size))), size).size == size


def test_only_a_window_too_small_to_read_says_how_to_get_a_larger_one():
    assert advice_if_cramped(Viewport((683, 768))) == ()
    narrow = Viewport((200, 700))
    words = advice_if_cramped(narrow)[-1]
    assert "F11" in words.text
    assert (round(words.size * narrow.scale), set_text(words).cut) == (14, False)
