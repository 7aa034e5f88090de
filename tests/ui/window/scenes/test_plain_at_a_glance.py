from dataclasses import replace
from itertools import combinations

from PIL import ImageChops, ImageStat

from p2pliar.games.poker.moves import Show
from tests.ui.window.layout import ink_of, inside
from tests.ui.window.scenes.sittings import first
from tests.ui.window.situations import SITUATIONS
from tests.ui.window.staging import FRIENDS, Visitor, match_state, played
from ui.window.kit import theme
from ui.window.kit.actions import Choose
from ui.window.kit.elements import Box, Control, Shape, Text, walk
from ui.window.kit.geometry import Rect
from ui.window.paint.sprites import draw
from ui.window.scenes import SCENES
from ui.window.scenes.lair.emblems import colour_of, draw_emblem


def test_ten_pairs_differ_in_colour_and_twenty_in_outline_even_at_twelve_pixels():
    assert len({colour_of(pair) for pair in range(10)}) == 10
    masks = [draw(draw_emblem(Rect(0, 0, 12, 12), pair)[0], 1).image.getchannel("A") for pair in range(20)]
    for (one, a), (other, b) in combinations(enumerate(masks), 2):
        differing = ImageStat.Stat(ImageChops.difference(a, b)).sum[0] / 255
        assert differing > (40 if colour_of(one) == colour_of(other) else 12), (one, other)


def test_the_marks_on_others_cards_are_large():
    sitting = first("lair", 8, {}, lambda each: each.view.round == 2, role="replay")
    cards = [it for it in walk(SCENES["lair"].draw(sitting)) if isinstance(it, Control) and "held:" in it.key]
    shapes = [part for card in cards for part in card.children if isinstance(part, Shape)]
    assert shapes and min(shape.rect.width for shape in shapes) >= 17


def test_the_focus_ring_goes_round_a_cards_key():
    visitor = SITUATIONS["lair-fewest-asks-play"]().press("tab")
    card = visitor.control(visitor.app.steering.focus)
    (ring,) = (each for each in visitor.app.steering.marks() if isinstance(each, Box))
    key = next(each for each in card.children if isinstance(each, Text) and each.text.startswith("1"))
    assert ring.border == theme.FOCUS and inside(ink_of(key), ring.rect.inset(ring.border_width))


def test_the_bottom_bar_waits_for_a_contradictions_stamps():
    moments = tuple(
        first("lair", 3, {}, lambda each: each.event.kind == "contradiction", level="random").history
    )
    count = len(moments) - 1
    visitor = Visitor(match_state("lair", FRIENDS[:3], moments=moments[:count], backlog=count, question=None))
    visitor.show(moments=moments)
    stamp = next(each for each in walk(visitor.app.elements) if getattr(each, "key", "").startswith("stamp:"))
    visitor.wait(stamp.delay)
    assert "is the lie." not in visitor.words
    visitor.wait(visitor.app.desk.wake_at - visitor.now + 0.001)
    assert "is the lie." in visitor.words


def test_poker_labels_shown_and_hidden_cards_and_keeps_a_sealed_choice_in_sight():
    state = match_state("poker", FRIENDS[:2], 1, (("rounds", 6),))
    visitor = Visitor(state)
    assert "Shown" in visitor.words and "EACH" in visitor.words
    visitor.app.act(
        Choose(next(move for move in state.match.question.prompt.moves if isinstance(move, Show)))
    )
    visitor.show(replace(state, match=replace(state.match, question=None)))
    assert "Your choice: Show" in visitor.words and "Chosen" in visitor.words
    visitor.show(moments=played("poker", 2, (("rounds", 6),))[0][: len(state.match.moments) + 1])
    assert "Your choice" not in visitor.words and "Hidden" in visitor.words
