"""What each step of the guided first match points at."""

from collections.abc import Iterator

from ui.present.lair.lessons import teachings
from ui.window.kit.geometry import Rect
from ui.window.scene import Lesson
from ui.window.scenes.lair.prompts import NOTEBOOK_BUTTON
from ui.window.scenes.lair.reading import Reading
from ui.window.scenes.lair.seats import MIDDLE, hand_places


def lair_lessons(reading: Reading) -> Iterator[Lesson]:
    view = reading.view
    if not view.hand or reading.bookmark.tab:
        return
    places = hand_places(reading, len(view.hand))
    hand = Rect(places[0].x, places[0].y - 8, places[-1].right - places[0].x, places[0].height + 6)
    cards = {held.card: place for held, place in zip(view.hand, places, strict=True)}
    parts = {
        **dict.fromkeys(("lair-pairs", "lair-lay", "lair-challenge"), hand),
        **dict.fromkeys(("lair-reclaim", "lair-clash", "lair-spoils", "lair-claim"), MIDDLE),
        "lair-notebook": NOTEBOOK_BUTTON,
    }
    for each in teachings(reading.known, reading.sitting.moves, reading.cast):
        yield Lesson(each, cards.get(each.card) or parts.get(each.key))
