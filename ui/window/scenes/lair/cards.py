"""A card's face, large with its words or small with its emblem alone."""

import math
from collections.abc import Iterator
from dataclasses import replace

from languages.lines import unbreakable
from p2pliar.games.lair.cards import pair_of, partner_of
from p2pliar.games.lair.moves import Pass
from ui.present.lair.cards import CardLabel, partner_in_brief, truth_label, truth_sentence
from ui.present.lair.knowledge import CardFlag
from ui.present.language import _, sentences
from ui.window.kit import theme
from ui.window.kit.actions import EditNote
from ui.window.kit.elements import Box, Control, Element, Elements, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Colour, Face
from ui.window.kit.widgets import card_paper, tag, tag_width
from ui.window.paint.hyphens import hyphenated
from ui.window.paint.typeset import exact_width, set_text, width_of
from ui.window.scenes.fittings import pill
from ui.window.scenes.lair.emblems import colour_of, draw_emblem
from ui.window.scenes.lair.reading import Reading

NOTE_PAPER = theme.colour(0xFBE38E)
_CLOSEST = -1.2
_KEYS = "1234567890"


def face(rect: Rect, text: str, pair: int, foot: float = 0, border: Colour | None = None) -> Elements:
    """The printed card, with `foot` units left clear at the bottom."""
    place = _emblem_place(rect)
    band = Rect(rect.x + 4, rect.y + 4, rect.width - 8, place.height + 8)
    narrowest = 140 if rect.width > rect.height else 100
    margin = min(10, max(2, (rect.width - narrowest) / 5))
    room = Rect(
        rect.x + margin, band.bottom + 2, rect.width - 2 * margin, rect.bottom - band.bottom - 6 - foot
    )
    size = round(min(21, max(theme.BODY, rect.width / 8)))
    text = hyphenated(text, lambda word: exact_width(word, theme.TINY, Face.SERIF, _CLOSEST) <= room.width)
    # On the narrowest cards a long word is set closer, rather than smaller or broken.
    words = map(str.strip, unbreakable(text))
    wanted = ((room.width - exact_width(word, theme.TINY, Face.SERIF)) / len(word) for word in words if word)
    squeeze = min([0, *(each for each in wanted if each >= _CLOSEST)])
    printed = Text(
        room, text, size, theme.INK, Face.SERIF, "centre", smallest=theme.TINY, tracking=squeeze, leading=1.1
    )
    if set_text(printed).cut:  # A deck's card may be longer than any shipped one.
        wider = Rect(rect.x + 2, room.y - 2, rect.width - 4, room.height + 4)
        printed = replace(printed, rect=wider, tracking=min(squeeze, -0.6), leading=1.0, elide=True)
    return (
        card_paper(rect, border),
        Box(band, theme.faded(colour_of(pair), 0.2), 7),
        *draw_emblem(place, pair),
        printed,
    )


def truth_tag(right: float, middle: float, truth: bool | None, room: float = math.inf) -> Elements:
    """A word and a sign, or the sign alone where there is no room for both."""
    disc = Rect(right - 22, middle - 11, 22, 22)
    if truth is None:
        ring = Box(disc, None, 11, theme.faded(theme.INK_MUTED, 0.6))
        return (ring, icon("question", disc.inset(5), theme.INK_MUTED))
    label = truth_label(truth)
    colour, symbol = (theme.TRUTH_DEEP, "tick") if truth else (theme.LIE_DEEP, "cross")
    if room < tag_width(CardLabel.TRUE.text, "tick"):
        return (Box(disc, colour, 11), icon(symbol, disc.inset(4), theme.WHITE))
    width = tag_width(label, symbol)
    return tag(Rect(right - width, middle - 10, width, 20), label, colour, symbol, solid=True)


def _emblem_place(rect: Rect) -> Rect:
    side = min(44, rect.height * 0.19, rect.width * 0.27)
    return Rect(rect.x + 9, rect.y + 8, side, side)


def card(
    reading: Reading,
    zone: str,
    rect: Rect,
    which: str,
    number: int | None = None,
    flag: CardFlag | None = None,
) -> Control:
    """With a `number`, the card's place among those offered, it can be chosen."""
    view, sitting = reading.view, reading.sitting
    action = None if number is None else reading.choices[which]
    lit = is_lit(reading, which)
    note = sitting.notes.get(which, "")
    parts: list[Element] = []
    if action or lit:
        halo = theme.FOCUS if lit else theme.BRASS
        parts.append(Box(rect.inset(-3), halo, 12, shadow=10, halo=halo))
    parts += face(rect, view.text(which), pair_of(which), foot=22)
    emblem, right = _emblem_place(rect), rect.right - 8
    parts += truth_tag(right, emblem.centre[1], reading.known.truth(which), right - emblem.right - 4)
    parts += _foot(reading, zone, Rect(rect.x + 4, rect.bottom - 26, rect.width - 8, 22), which, note)
    hotkey = "" if number is None else _KEYS[number]
    top = (rect.centre[0], rect.y - 4)
    if lit and zone != "clash":
        parts += pill(top, CardLabel.PARTNER.text, theme.FOCUS)
    elif flag:
        parts += pill(
            top,
            f"{hotkey} · {flag.text}" if hotkey else flag.text,
            theme.TRUTH if flag is CardFlag.SINKS else theme.LIE,
        )
    elif hotkey:
        parts += pill(top, hotkey, theme.BRASS)
    first = number == 0 and Pass() not in sitting.moves
    cut = any(
        isinstance(each, Text) and each.text == view.text(which) and set_text(each).cut for each in parts
    )
    tip = f"{view.text(which)}\n{reading.tip(which)}" if cut else reading.tip(which)
    return Control(f"{zone}:{which}", rect, tuple(parts), action, hotkey, tip, first=first)


def is_lit(reading: Reading, which: str) -> bool:
    """Whether the player is pointing at this card's partner."""
    return (reading.sitting.pointed or "").endswith(f":{partner_of(which)}")


def _foot(reading: Reading, zone: str, rect: Rect, which: str, note: str) -> Iterator[Element]:
    if note:
        yield Box(rect, NOTE_PAPER, 6)
    room = rect.inset(4, 0)
    if reading.view.you is not None:
        place, room = rect.cut_right(22)
        room = room.cut_left(4)[1]
        edit = EditNote(which, reading.view.text(which))
        look = (icon("pencil", place.inset(4), theme.INK_MUTED),)
        yield Control(f"note-{zone}:{which}", place, look, edit, tip=_("Write a private note"), radius=6)
    where = partner_in_brief(reading.known, reading.cast, which)
    if note:
        yield Text(room, note, theme.TINY, theme.INK, Face.STRONG, elide=True)
    elif where and width_of(where[0], theme.TINY) <= room.width:
        yield Text(room, where[0], theme.TINY, theme.INK_MUTED)
    elif where:
        mark, room = room.cut_left(13, 3)
        yield icon("copy", mark, theme.INK_MUTED)
        yield Text(room, where[1], theme.TINY, theme.INK_MUTED, Face.STRONG, elide=True)


def small_card(reading: Reading, zone: str, rect: Rect, which: str) -> Control:
    """Its foot is a solid mark if its truth is known. If not, the emblem has the whole card."""
    truth, room = reading.known.truth(which), rect
    mark: Elements = ()
    if truth is not None:
        foot, room = rect.cut_bottom(19)
        colour, symbol = (theme.TRUTH_DEEP, "tick") if truth else (theme.LIE_DEEP, "cross")
        mark = (Box(foot, colour, 4, theme.PAPER), icon(symbol, foot.inset(1), theme.WHITE))
    side = min(room.width, room.height) - 4
    lit = (Box(rect.inset(-3), theme.FOCUS, 6, shadow=8, halo=theme.FOCUS),) if is_lit(reading, which) else ()
    parts = (
        *lit,
        Box(rect, theme.PAPER, 4, shadow=3),
        *draw_emblem(room.centred(side, side), pair_of(which)),
        *mark,
    )
    tip = f"{sentences(reading.view.text(which), truth_sentence(truth))}\n{reading.tip(which)}"
    return Control(f"{zone}:{which}", rect, parts, None, tip=tip, radius=4)


def card_strip(reading: Reading, zone: str, rect: Rect, which: str) -> Control:
    """A card on its side, where there is no height to spare."""
    marks, room = rect.inset(8, 4).cut_left(tag_width(CardLabel.TRUE.text, "tick"), 8)
    verdict, emblem = marks.cut_bottom(28)
    text = reading.view.text(which)
    parts = (
        card_paper(rect, theme.FOCUS if is_lit(reading, which) else None),
        *draw_emblem(emblem.centred(32, 32), pair_of(which)),
        Text(room, text, theme.BODY, theme.INK, Face.SERIF, smallest=theme.TINY, leading=1.1, elide=True),
        *truth_tag(verdict.right, verdict.centre[1], reading.known.truth(which)),
    )
    return Control(f"{zone}:{which}", rect, parts, None, tip=reading.tip(which))
