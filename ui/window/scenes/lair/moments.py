"""What takes over the middle of the table: a contradiction, its spoils, and a claim on trial."""

from collections.abc import Iterator

from p2pliar.games.lair.cards import partner_of
from p2pliar.games.lair.events import CharacterShown, ClaimBegan, ClaimSettled, HandShown, Spoils
from p2pliar.games.lair.moves import Take
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.lair.view import Clash, Trial
from p2pliar.games.lair.words import CLAIM_MEANINGS
from ui.window.kit import theme
from ui.window.kit.elements import Element, Glow, Group, Shape
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar, card_back
from ui.window.scenes.fittings import headline, outline, spotlight, stamp, words
from ui.window.scenes.lair.cards import card, card_strip, face
from ui.window.scenes.lair.reading import Reading
from ui.window.scenes.lair.seats import MIDDLE, plate_of
from ui.window.scenes.lair.table import seat_label
from ui.window.scenes.seating import doing, events_since, name_of

_BOLT = outline(66, 0, 8, 56, 44, 56, 30, 100, 92, 40, 55, 40)
_TITLE = Rect(MIDDLE.x + 20, MIDDLE.y + 8, MIDDLE.width - 40, 50)


def draw_clash(reading: Reading, clash: Clash) -> Iterator[Element]:
    if any(isinstance(move, Take) for move in reading.sitting.moves):
        yield from _taking(reading, clash)
        return
    sitting, view = reading.sitting, reading.view
    yield spotlight(MIDDLE, theme.LIE)
    yield headline("clash", _TITLE.moved(0, 4), "Contradiction!", theme.BRASS, 44)
    between = Rect.around((640, 340), 64, 120)
    yield Glow(between.inset(-60), theme.faded(theme.BRASS, 0.3))
    yield Group("bolt", between, (Shape(between, theme.BRASS, (_BOLT,)),), enter="pop", delay=0.2)
    sides = ((clash.truth, clash.victor, True, -1), (clash.lie, clash.liar, False, 1))
    for which, seat, true, side in sides:
        place = Rect.around((640 + 146 * side, 342), 176, 228)
        look = face(place, view.text(which), view.pair(which).emblem, 12, theme.TRUTH if true else theme.LIE)
        yield Group(f"card:{which}", place, look, tilt=3 * side)
        yield stamp(
            f"stamp:{which}", (place.centre[0], place.bottom + 4), "TRUE" if true else "LIE", true, 0.6
        )
        note = Rect.around((640 + 336 * side, 336), 172, 150)
        yield Group(f"fate:{which}", note, tuple(_fate(reading, note, seat, true)), enter="fade", delay=0.9)
    if isinstance(sitting.event, Spoils) and view.rules.spoils != "table" and clash.victor != reading.near:
        place = plate_of(reading, clash.victor).centred(32, 42)
        yield Group("spoils", place, card_back(place), plate_of(reading, clash.liar).centred(32, 42))


def _fate(reading: Reading, rect: Rect, seat: int, victor: bool) -> Iterator[Element]:
    sitter = reading.sitting.sitters[seat]
    disc, rest = rect.cut_top(52, 6)
    name, fate = rest.cut_top(36)
    be = "are" if seat == reading.view.you else "is"
    text = f"laid the truth\nand {be} the victor" if victor else f"laid the lie\nand {be} out"
    yield from avatar(disc, seat, sitter.name, bot=sitter.bot)
    yield words(name, name_of(reading.sitting, seat), theme.HEADING, face=Face.DISPLAY)
    yield words(fate, text, theme.LARGE, theme.TRUTH if victor else theme.LIE)


def _taking(reading: Reading, clash: Clash) -> Iterator[Element]:
    yield spotlight(MIDDLE, theme.BRASS)
    yield headline("spoils", _TITLE.moved(0, 6), "The spoils are yours", theme.BRASS)
    text = f"Take one of {name_of(reading.sitting, clash.liar)}’s cards. The rest leave the game unseen."
    yield words(_TITLE.moved(0, 46), text, theme.LARGE)
    row = Rect(MIDDLE.x + 12, 276, MIDDLE.width - 24, 208)
    origin = plate_of(reading, clash.liar).centred(40, 52)
    own = {held.card for held in reading.view.hand}
    cards = sorted(reading.choices)
    for number, (which, place) in enumerate(zip(cards, row.line_up(len(cards), 150, 9), strict=True)):
        flag = "Makes a pair" if partner_of(which) in own else ""
        look = (card(reading, "spoils", place, which, number, flag),)
        yield Group(f"card:{which}", place, look, origin, "fade", 0.05 * number)


def draw_trial(reading: Reading, trial: Trial) -> Iterator[Element]:
    sitting = reading.sitting
    events = list(events_since(sitting, ClaimBegan))
    holds = next((event.holds for event in events if isinstance(event, ClaimSettled)), None)
    colour = theme.BRASS if holds is None else theme.TRUTH if holds else theme.LIE
    yield spotlight(MIDDLE, colour)
    title = f"{doing(sitting, trial.seat, 'claim')} {trial.claim}"
    hand = next((event.cards for event in events if isinstance(event, HandShown)), ())
    if hand:
        if holds is not None:
            title += ": it holds!" if holds else ": it fails!"
        yield headline("trial", Rect(_TITLE.x, MIDDLE.y + 9, _TITLE.width, 36), title, colour, theme.HEADING)
        yield from _shown_hand(reading, trial, hand, holds)
        return
    yield headline("trial", _TITLE.moved(0, 22), title, colour)
    yield words(_TITLE.moved(0, 70), f"“{CLAIM_MEANINGS[trial.claim].capitalize()}.”", 22, face=Face.ITALIC)
    if holds is None:
        yield icon("eye" if trial.claim is ClaimKind.UNPROVABLE else "shield", Rect(600, 310, 80, 80), colour)
    else:
        yield stamp("verdict", (640, 350), "IT HOLDS" if holds else "IT FAILS", holds, 0, theme.TITLE)
    text = (
        "The hand is shown to all." if trial.claim is ClaimKind.UNPROVABLE else "Settled with no hand shown."
    )
    for event in events:
        if isinstance(event, CharacterShown):
            text = f"{doing(sitting, trial.seat, 'are', 'is')} {reading.view.characters[event.character]}."
    yield words(_TITLE.moved(0, 270), text, theme.LARGE, theme.MUTED)


def _shown_hand(
    reading: Reading, trial: Trial, hand: tuple[str, ...], holds: bool | None
) -> Iterator[Element]:
    """The hand in one row, and under it the latest cards shown against it."""
    proved = {partner_of(shown.card) for shown in trial.shown if shown.truth}
    origin = plate_of(reading, trial.seat).centred(40, 52)
    row = Rect(MIDDLE.x + 6, 208, MIDDLE.width - 12, 182)
    for index, (which, place) in enumerate(zip(hand, row.line_up(len(hand), 146, 4), strict=True)):
        flag = "Proved a lie" if which in proved else "A pair" if partner_of(which) in hand else ""
        look = (card(reading, "shown", place, which, None, flag),)
        yield Group(f"shown:{which}", place, look, origin, "fade", 0.05 * index)
    below = Rect(MIDDLE.x + 16, 398, MIDDLE.width - 32, 96)
    if not trial.shown:
        if any(partner_of(which) in hand for which in hand):
            text = "The hand holds both cards of a pair, so one of them is a lie."
        elif holds is None:
            text = "Each other seat may show one card. The true partner of any of these sinks the claim."
        else:
            text = "Nobody showed a card against it."
        yield words(below, text, theme.LARGE, theme.MUTED)
        return
    latest = trial.shown[-3:]
    for shown, place in zip(latest, below.cut_top(76)[0].line_up(len(latest), 270, 12), strict=True):
        look = (card_strip(reading, "against", place, shown.card),)
        yield Group(
            f"against:{shown.card}", place, look, plate_of(reading, shown.seat).centred(90, 26), "fade"
        )
        yield from seat_label(reading, shown.seat, place)
