from dataclasses import replace

import pytest

from tests.ui.window.gallery import SCREENS
from tests.ui.window.layout import enlarged, ink_of
from tests.ui.window.situations import SITUATIONS
from tests.ui.window.staging import Visitor, home_state
from ui.window.kit.elements import Control, Group, Layer, Text, walk
from ui.window.paint.contrast import luminance, sharpened
from ui.window.paint.painter import Painter, Viewport, picture
from ui.window.paint.typeset import set_text

TABLES = ("lair-fewest-asks-play", "dice-fewest-asks-call", "poker-fewest-asks-suspect")
SIZE = (640, 400)


def texts_of(elements):
    return [each for each in walk(elements) if isinstance(each, Text) and each.text.strip()]


def mean_size(visitor):
    elements = visitor.app.elements
    texts = texts_of([each for each in elements if isinstance(each, Layer) and each.modal] or elements)
    return sum(set_text(each).size * len(each.text) for each in texts) / sum(len(each.text) for each in texts)


def without_words(elements):
    return tuple(
        replace(each, children=without_words(each.children))
        if isinstance(each, Group | Control | Layer)
        else each
        for each in elements
        if not isinstance(each, Text)
    )


def worst_contrast(elements, colour_of):
    """Of each text in full ink, against what is painted behind its middle."""
    behind = picture(without_words(elements), SIZE)
    ratios = []
    for text in (each for each in texts_of(elements) if each.colour[3] == 255):
        ground = behind.getpixel(Viewport(SIZE).pixel(ink_of(text).centre))
        dark, light = sorted(map(luminance, (ground, colour_of(text))))
        ratios.append(((light + 0.05) / (dark + 0.05), text.text))
    return min(ratios)


@pytest.mark.parametrize("name", [*TABLES, "settings", "lesson-lair"])
def test_the_largest_text_is_a_fifth_larger_on_average(name):
    visitor = (SCREENS | SITUATIONS)[name]()
    normal = mean_size(visitor)
    assert mean_size(enlarged(visitor)) > 1.2 * normal


@pytest.mark.parametrize("name", TABLES)
def test_high_contrast_gives_all_words_seven_to_one(name):
    visitor = SITUATIONS[name]()
    assert worst_contrast(visitor.app.elements, lambda text: text.colour)[0] < 7
    ratio, words = worst_contrast(enlarged(visitor).app.elements, lambda text: sharpened(text).colour)
    assert ratio >= 7, words


def test_a_change_of_look_repaints_everything():
    visitor, painter = Visitor(home_state()), Painter(SIZE)
    painter.paint(visitor.app.elements)
    elements = enlarged(visitor).app.elements
    assert painter.paint(elements)[0][1].tobytes() == picture(elements, SIZE).tobytes()


def test_the_settings_offer_both_and_bear_a_size_from_a_later_version():
    state = home_state()
    visitor = Visitor(replace(state, settings=replace(state.settings, text_size="vast")))
    visitor.click("settings").click("text/largest").click("settings/contrast")
    assert visitor.client.heard("change_settings") == [
        (("text_size", "largest"),),
        (("high_contrast", True),),
    ]
