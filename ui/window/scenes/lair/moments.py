"""What takes over the middle of the table: a contradiction, its spoils, and a claim on trial."""

from collections.abc import Iterator

from p2pliar.games.lair.cards import pair_of
from p2pliar.games.lair.events import CharacterShown, ClaimBegan, ClaimSettled, HandShown, Spoils
from p2pliar.games.lair.moves import Take
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.lair.view import Clash, Trial
from ui.present.lair import claims, standing
from ui.present.lair.claims import ClaimLabel
from ui.present.lair.standing import LairLabel
from ui.window.kit import theme
from ui.window.kit.elements import Element, Glow, Group, Shape
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.look import roomy
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar, card_back
from ui.window.scenes.fittings import headline, outline, spotlight, stamp, words
from ui.window.scenes.lair.cards import card, card_strip, face
from ui.window.scenes.lair.reading import Reading
from ui.window.scenes.lair.seats import MIDDLE, plate_of
from ui.window.scenes.lair.table import seat_label
from ui.window.scenes.seating import events_since

STAMP_DELAY = 0.6
_BOLT = outline(66, 0, 8, 56, 44, 56, 30, 100, 92, 40, 55, 40)
_TITLE = Rect(MIDDLE.x + 20, MIDDLE.y + 8, MIDDLE.width - 40, 50)


def draw_clash(reading: Reading, clash: Clash) -> Iterator[Element]:
    if any(isinstance(move, Take) for move in reading.sitting.moves):
        yield from _taking(reading, clash)
        return
    sitting, view = reading.sitting, reading.view
    yield spotlight(MIDDLE, theme.LIE)
    yield headline("clash", _TITLE.moved(0, 4), LairLabel.CONTRADICTION.text, theme.BRASS, 44)
    between = Rect.around((640, 340), 64, 120)
    yield Glow(between.inset(-60), theme.faded(theme.BRASS, 0.3))
    yield Group("bolt", between, (Shape(between, theme.BRASS, (_BOLT,)),), enter="pop", delay=0.2)
    sides = ((clash.truth, clash.victor, True, -1), (clash.lie, clash.liar, False, 1))
    for which, seat, true, side in sides:
        place = Rect.around((640 + 146 * side, 342), 176, 228)
        look = face(place, view.text(which), pair_of(which), roomy(12, 2), theme.TRUTH if true else theme.LIE)
        yield Group(f"card:{which}", place, look, tilt=3 * side)
        yield stamp(
            f"stamp:{which}",
            (place.centre[0], place.bottom + 4),
            (LairLabel.TRUE if true else LairLabel.LIE).text,
            true,
            STAMP_DELAY,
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
    text = standing.fate(reading.cast, seat, victor=victor)
    yield from avatar(disc, seat, sitter.name, bot=sitter.bot)
    yield words(name, reading.cast.label(seat), theme.HEADING, face=Face.DISPLAY)
    yield words(fate, text, theme.LARGE, theme.TRUTH if victor else theme.LIE)


def _taking(reading: Reading, clash: Clash) -> Iterator[Element]:
    yield spotlight(MIDDLE, theme.BRASS)
    yield headline("spoils", _TITLE.moved(0, 6), LairLabel.SPOILS.text, theme.BRASS)
    text = standing.spoils_advice(reading.cast, clash.liar)
    yield words(_TITLE.moved(0, 46), text, theme.LARGE)
    row = Rect(MIDDLE.x + 12, 276, MIDDLE.width - 24, 208)
    origin = plate_of(reading, clash.liar).centred(40, 52)
    cards = sorted(reading.choices)
    for number, (which, place) in enumerate(
        zip(cards, row.line_up(len(cards), roomy(150, 8), 9), strict=True)
    ):
        flag = reading.known.flag_on_offer(which, reading.sitting.moves)
        look = (card(reading, "spoils", place, which, number, flag),)
        yield Group(f"card:{which}", place, look, origin, "fade", 0.05 * number)


def draw_trial(reading: Reading, trial: Trial) -> Iterator[Element]:
    sitting = reading.sitting
    events = list(events_since(sitting, ClaimBegan))
    holds = next((event.holds for event in events if isinstance(event, ClaimSettled)), None)
    colour = theme.BRASS if holds is None else theme.TRUTH if holds else theme.LIE
    yield spotlight(MIDDLE, colour)
    hand = next((event.cards for event in events if isinstance(event, HandShown)), ())
    if hand:
        title = claims.trial_title(reading.cast, trial.seat, trial.claim, holds)
        yield headline("trial", Rect(_TITLE.x, MIDDLE.y + 9, _TITLE.width, 36), title, colour, theme.HEADING)
        yield from _shown_hand(reading, trial, hand, holds)
        return
    title = claims.trial_title(reading.cast, trial.seat, trial.claim, None)
    yield headline("trial", _TITLE.moved(0, 22), title, colour)
    yield words(_TITLE.moved(0, 70), claims.says(trial.claim), 22, face=Face.ITALIC)
    if holds is None:
        yield icon("eye" if trial.claim is ClaimKind.UNPROVABLE else "shield", Rect(600, 310, 80, 80), colour)
    else:
        yield stamp(
            "verdict",
            (640, 350),
            (ClaimLabel.HOLDS if holds else ClaimLabel.FAILS).text,
            holds,
            0,
            theme.TITLE,
        )
    text = claims.how_settled(trial.claim)
    for event in events:
        if isinstance(event, CharacterShown):
            text = claims.unmasked(reading.cast, trial.seat, reading.view.characters[event.character])
    yield words(_TITLE.moved(0, 270), text, theme.LARGE, theme.MUTED)


def _shown_hand(
    reading: Reading, trial: Trial, hand: tuple[str, ...], holds: bool | None
) -> Iterator[Element]:
    """The hand in one row, and under it the latest cards shown against it."""
    origin = plate_of(reading, trial.seat).centred(40, 52)
    row = Rect(MIDDLE.x + 6, 208, MIDDLE.width - 12, 182)
    for index, (which, place) in enumerate(zip(hand, row.line_up(len(hand), roomy(146, 8), 4), strict=True)):
        flag = reading.known.flag_on_trial(which, hand)
        look = (card(reading, "shown", place, which, None, flag),)
        yield Group(f"shown:{which}", place, look, origin, "fade", 0.05 * index)
    below = Rect(MIDDLE.x + 16, 398, MIDDLE.width - 32, 96)
    if not trial.shown:
        yield words(below, claims.unchallenged(hand, holds), theme.LARGE, theme.MUTED)
        return
    latest = trial.shown[-3:]
    for shown, place in zip(latest, below.cut_top(76)[0].line_up(len(latest), 270, 12), strict=True):
        look = (card_strip(reading, "against", place, shown.card),)
        yield Group(
            f"against:{shown.card}", place, look, plate_of(reading, shown.seat).centred(90, 26), "fade"
        )
        yield from seat_label(reading, shown.seat, place)
