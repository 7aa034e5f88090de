"""The pieces that every screen and scene shares."""

from typing import Literal, TypeAlias

from languages import NC_, _
from ui.window.kit import theme
from ui.window.kit.actions import Action
from ui.window.kit.elements import Align, Box, Control, Element, Elements, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.look import roomy
from ui.window.kit.theme import Colour, Face
from ui.window.paint.typeset import clusters, exact_width, printable, width_of

Style: TypeAlias = Literal["primary", "plain", "danger", "quiet", "chosen"]
_KEY_NAMES = {
    # Translators: as printed on the keyboard. At most 6 letters.
    "escape": NC_("key", "Esc"),
    "space": NC_("key", "Space"),
    "enter": NC_("key", "Enter"),
    "up": NC_("key", "Up"),
    "down": NC_("key", "Down"),
    "home": NC_("key", "Home"),
    "end": NC_("key", "End"),
    "left": "←",
    "right": "→",
}


def key_name(hotkey: str) -> str:
    return _(_KEY_NAMES[hotkey]) if hotkey in _KEY_NAMES else hotkey.capitalize()


def panel(rect: Rect, *, shadow: float = 14) -> Box:
    return Box(rect, theme.PANEL, 14, theme.faded(theme.EDGE, 0.8), shadow=shadow)


def caption(rect: Rect, words: str, colour: Colour = theme.BRASS, align: Align = "left") -> Text:
    """A small heading in spaced capitals."""
    return Text(rect, words.upper(), theme.TINY, colour, Face.HEAVY, align, tracking=0.8)


def keycap(rect: Rect, hotkey: str, colour: Colour = theme.MUTED) -> Elements:
    return (
        Box(rect, None, 5, theme.faded(colour, 0.5)),
        Text(rect, key_name(hotkey), theme.TINY, colour, Face.STRONG, "centre", fixed=True),
    )


def _button_face(rect: Rect, style: Style, enabled: bool) -> tuple[Elements, Colour]:
    if style == "quiet":
        return (), theme.faded(theme.TEXT, 0.85 if enabled else 0.3)
    if not enabled:
        ground = Box(rect, theme.faded(theme.PANEL, 0.7), border=theme.faded(theme.EDGE, 0.6))
        return (ground,), theme.faded(theme.MUTED, 0.55)
    if style == "chosen":
        ground = Box(
            rect, theme.mixed(theme.NIGHT, theme.BRASS_DEEP, 0.16), border=theme.BRASS, border_width=2
        )
        return (ground,), theme.BRASS
    above, below, ink = {
        "primary": (
            theme.mixed(theme.BRASS, theme.PAPER, 0.2),
            theme.mixed(theme.BRASS, theme.BRASS_DEEP, 0.6),
            theme.INK,
        ),
        "danger": (theme.LIE_DEEP, theme.mixed(theme.LIE_DEEP, theme.WINE, 0.7), theme.WHITE),
        "plain": (theme.mixed(theme.RAISED, theme.EDGE, 0.4), theme.RAISED, theme.TEXT),
    }[style]
    return (Box(rect, above, border=theme.faded(theme.WHITE, 0.12), fill_below=below, shadow=4),), ink


def button(
    key: str,
    rect: Rect,
    label: str,
    action: Action | None,
    style: Style = "plain",
    *,
    symbol: str = "",
    hotkey: str = "",
    tip: str = "",
    first: bool = False,
    size: float = theme.BODY,
) -> Control:
    """Its key is printed on it where there is room, and is in its tip otherwise."""
    ground, ink = _button_face(rect, style, action is not None)
    parts: list[Element] = [*ground]
    room = rect.inset(min(10, rect.width / 8), 2)
    wanted = width_of(label, size, Face.STRONG) + 1
    lead = (26 if label else 18) if symbol else 0
    cap = max(20, exact_width(key_name(hotkey), theme.TINY, Face.STRONG) + 10)
    if hotkey and label and lead + wanted + cap + 8 <= room.width:
        place, room = room.cut_right(cap, 6)
        parts += keycap(place.centred(cap, 20), hotkey, theme.faded(ink, 0.75))
    elif hotkey:
        tip = f"{tip or label} ({key_name(hotkey)})"
    if symbol:
        place, room = room.centred(min(room.width, lead + wanted), room.height).cut_left(18, lead - 18)
        parts.append(icon(symbol, place, ink))
    if label:
        parts.append(Text(room, label, size, ink, Face.STRONG, "centre", smallest=theme.TINY, leading=1.1))
    return Control(key, rect, tuple(parts), action, hotkey, tip, first=first)


def tag_width(words: str, symbol: str = "") -> float:
    return width_of(words, theme.TINY, Face.HEAVY) + (34 if symbol else 17)


def tag(rect: Rect, words: str, colour: Colour, symbol: str = "", *, solid: bool = False) -> Elements:
    """A pill with a word or two. `tag_width` says how wide it wants to be."""
    ink = (theme.INK if sum(colour[:3]) > 380 else theme.WHITE) if solid else colour
    parts: list[Element] = [Box(rect, colour if solid else theme.faded(colour, 0.16), rect.height)]
    room = rect.inset(8, 0)
    if symbol:
        place, room = room.cut_left(13, 4)
        parts.append(icon(symbol, place, ink))
    return (*parts, Text(room, words, theme.TINY, ink, Face.HEAVY, "centre"))


def avatar(rect: Rect, seat: int, name: str, *, bot: bool = False, out: bool = False) -> Elements:
    """A disc in the seat's colour, with an initial or a bot's face."""
    side = min(rect.width, rect.height)
    disc = rect.centred(side, side)
    hue = theme.EDGE if out else theme.SEAT_COLOURS[seat % len(theme.SEAT_COLOURS)]
    ground = Box(disc, hue, side, fill_below=theme.mixed(hue, theme.INK, 0.22))
    if out or bot:
        return (
            ground,
            icon("cross" if out else "bot", disc.inset(side * 0.22), theme.MUTED if out else theme.INK),
        )
    # A letter if there is one, since an emoji in dark ink is its own negative.
    initial = min(clusters(printable(name).strip().upper()), key=lambda it: not it[0].isalnum(), default="")
    size = max(theme.TINY, side * 0.54)
    if exact_width(initial, size, Face.DISPLAY) > side * 0.8:
        initial = initial[:1]
    return ground, Text(disc, initial, size, theme.INK, Face.DISPLAY, "centre", elide=True, fixed=True)


def nameplate(
    rect: Rect,
    seat: int,
    name: str,
    detail: str = "",
    *,
    bot: bool = False,
    active: bool = False,
    out: bool = False,
    alarm: bool = False,
) -> Elements:
    """A seat at the table, from 120 by 44 up. The one whose turn it is gets a thick rim and a pointer."""
    radius = min(rect.height / 2, 26)
    ground = (
        Box(rect, theme.RAISED, radius, theme.BRASS, 2.5, shadow=12, halo=theme.faded(theme.BRASS, 0.7))
        if active
        else Box(rect, theme.PANEL, radius, theme.LIE if alarm else theme.EDGE, shadow=6)
    )
    face, room = rect.inset(6, 4).cut_left(min(rect.height - 12, 40), 6)
    room = room.cut_right(2)[1]
    above, below = (
        room.centred(room.width, roomy(38)).cut_top(roomy(20, 0.5))
        if detail
        else (room.centred(room.width, roomy(20)), room)
    )
    ink = theme.MUTED if out else theme.TEXT
    parts: list[Element] = [ground, *avatar(face, seat, name, bot=bot, out=out)]
    parts.append(Text(above, name, theme.BODY, ink, Face.STRONG, smallest=theme.TINY, elide=True))
    if detail:
        tint = theme.LIE if alarm else theme.BRASS if active else theme.MUTED
        parts.append(Text(below, detail, theme.TINY, tint))
    if active:
        parts.append(icon("play", Rect.around((rect.x - 2, rect.centre[1]), 16, 16), theme.BRASS))
    return tuple(parts)


def card_back(rect: Rect) -> Elements:
    """The house's back, at any size."""
    side = min(rect.width, rect.height)
    radius = min(10, side / 8)
    return (
        Box(
            rect,
            theme.WINE,
            radius,
            theme.PAPER_DEEP,
            max(1, side / 36),
            theme.mixed(theme.WINE, theme.INK, 0.4),
            4,
        ),
        Box(rect.inset(side / 10), None, radius / 2, theme.faded(theme.BRASS, 0.55)),
        icon("mask", rect.centred(side * 0.56, side * 0.56), theme.BRASS),
    )


def card_paper(rect: Rect, border: Colour | None = None) -> Box:
    """A blank face."""
    radius = min(10, rect.width / 8, rect.height / 8)
    return Box(rect, theme.PAPER, radius, border, 3, theme.mixed(theme.PAPER, theme.PAPER_DEEP, 0.7), 6)
