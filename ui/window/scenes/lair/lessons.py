"""The guided first match of Liar's Lair."""

from collections.abc import Iterator

from p2pliar.games.lair.moves import Challenge, Claim, Play, Reclaim, Take
from p2pliar.games.lair.view import Phase
from ui.window.kit.geometry import Rect
from ui.window.scene import Lesson
from ui.window.scenes.lair.prompts import NOTEBOOK_BUTTON
from ui.window.scenes.lair.reading import Reading
from ui.window.scenes.lair.seats import MIDDLE, hand_places
from ui.window.scenes.seating import doing


def lair_lessons(reading: Reading) -> Iterator[Lesson]:
    view, sitting = reading.view, reading.sitting
    if not view.hand or reading.bookmark.tab:
        return
    places = hand_places(reading, len(view.hand))
    hand = Rect(places[0].x, places[0].y - 8, places[-1].right - places[0].x, places[0].height + 6)
    asked = {type(move) for move in sitting.moves}
    if view.phase is Phase.VOLUNTEER:
        yield Lesson(
            "lair-pairs",
            "Truths and lies",
            "Every card has a partner with the same emblem, which says the opposite. One of the two is true "
            "and one is a lie. Only you are told which yours are.",
            hand,
        )
        yield Lesson(
            "lair-aim",
            "How to win",
            "Be the last seat in, or make a claim that nobody can disprove. Laying late is safer, since you "
            "see more of the table first, so you need not volunteer.",
        )
    if Play in asked:
        yield from _laying(reading, hand, places)
    if Reclaim in asked:
        yield Lesson(
            "lair-reclaim",
            "Refill your hand",
            "Take any card on offer, in sight of all. This is how you leave a lie behind, but nobody tells "
            "you whether a new card is true.",
            MIDDLE,
        )
    if view.clash and Take not in asked:
        text = f"Two partners met. {doing(sitting, view.clash.liar, 'are', 'is')} out for laying the lie."
        yield Lesson("lair-clash", "A contradiction", f"{text} The last seat in wins.", MIDDLE)
    if Claim in asked:
        yield Lesson(
            "lair-claim",
            "The quick way to win",
            "After each round you may claim the match. A claim that fails puts you out, so play on until "
            "few cards, or none, could sink it.",
            MIDDLE,
        )
        if reading.hints:
            text = "The notebook keeps what you have seen: which cards are true, and who holds them."
            yield Lesson("lair-notebook", "No need to memorise", text, NOTEBOOK_BUTTON)
    if Challenge in asked:
        yield Lesson(
            "lair-challenge",
            "Stop the claim",
            "If you hold the true partner of a card in the hand shown, show it and the claim fails. "
            "Show a lie, and you are out.",
            hand,
        )


def _laying(reading: Reading, hand: Rect, places: list[Rect]) -> Iterator[Lesson]:
    yield Lesson(
        "lair-lay",
        "Lay a card",
        "Each seat lays one. If two partners meet on the table, whoever laid the lie is out. A truth is "
        "always safe, but laying a lie is the way to be rid of it.",
        hand,
    )
    for held, place in zip(reading.view.hand, places, strict=True):
        if reading.meets(held.card):
            truth = reading.truth(held.card)
            advice = {
                True: "Yours is the truth: lay it, and the other player is out.",
                False: "Yours is the lie: lay it, and you are out.",
                None: "You do not know which is true, so laying it is a gamble.",
            }[truth]
            yield Lesson(f"lair-meets-{truth}", "Its partner is on the table", advice, place)
