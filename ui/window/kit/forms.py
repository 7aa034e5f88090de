"""Fields, steppers, lists and dialogs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from languages import _, pgettext
from ui.present.table.confirmations import Confirmation
from ui.window.desk import Desk
from ui.window.input.editing import FIELD_PADDING
from ui.window.kit import theme
from ui.window.kit.actions import Entry
from ui.window.kit.elements import Box, Control, Element, Elements, Layer, Text
from ui.window.kit.geometry import STAGE, Rect
from ui.window.kit.icons import icon
from ui.window.kit.look import grown, roomy
from ui.window.kit.theme import Colour, Face
from ui.window.kit.widgets import Style, button, panel
from ui.window.paint.typeset import height_of, width_of

Item = TypeVar("Item")
Press = Callable[[], object]


def field(key: str, rect: Rect, entry: Entry, hint: str, *, hotkey: str = "", first: bool = False) -> Control:
    ink = theme.TEXT if entry.text else theme.faded(theme.MUTED, 0.75)
    room = rect.inset(FIELD_PADDING, 4).moved(0 if entry.text else 4, 0)
    parts = (
        Box(rect, theme.NIGHT, border=theme.EDGE),
        Text(room, entry.text or hint, colour=ink, elide=True, quoted=True),
    )
    return Control(key, rect, parts, entry, hotkey, first=first)


def stepper(
    key: str, rect: Rect, value: str, less: Press | None, more: Press | None, ink: Colour = theme.TEXT
) -> Elements:
    left, rest = rect.cut_left(30)
    right, middle = rest.cut_right(30)
    return (
        Box(rect, theme.NIGHT, border=theme.faded(theme.EDGE, 0.7)),
        button(f"{key}/less", left, "", less, "quiet", symbol="left"),
        Text(middle, value, theme.SMALL, ink, Face.STRONG, "centre", smallest=theme.TINY),
        button(f"{key}/more", right, "", more, "quiet", symbol="right"),
    )


def switch(key: str, rect: Rect, on: bool, flip: Press | None, tip: str = "") -> Control:
    """Sits at the right of its rectangle."""
    yes, no = pgettext("switch", "On"), pgettext("switch", "Off")
    longer = max(width_of(each, theme.SMALL, Face.STRONG) for each in (yes, no))
    rect = rect.cut_right(max(roomy(86, 1.5), 63 + longer))[0]
    track, word = rect.inset(6, 0).cut_right(42, 8)
    track = track.centred(42, 24)
    knob = (track.cut_right(24) if on else track.cut_left(24))[0].inset(3)
    parts = (
        Text(word, yes if on else no, theme.SMALL, theme.TEXT if on else theme.MUTED, Face.STRONG, "right"),
        Box(track, theme.BRASS if on else theme.NIGHT, 12, None if on else theme.EDGE),
        Box(knob, theme.INK if on else theme.MUTED, 12),
    )
    return Control(key, rect, parts, flip, tip=tip)


def choices(
    key: str,
    rect: Rect,
    offered: Sequence[tuple[Item, str]],
    chosen: Item,
    pick: Callable[[Item], object] | None,
) -> Elements:
    return tuple(
        button(
            f"{key}/{value}",
            place,
            label,
            partial(pick, value) if pick else None,
            "chosen" if value == chosen else "plain",
            size=theme.SMALL,
        )
        for (value, label), place in zip(offered, rect.columns(len(offered), 6), strict=True)
    )


def labelled(rect: Rect, label: str, width: float) -> tuple[Text, Rect]:
    """The label, and a place of this width for its control."""
    place, room = rect.cut_right(width, theme.GAP)
    return Text(room, label, smallest=theme.TINY), place


def paged(
    desk: Desk, key: str, items: Sequence[Item], size: int, rect: Rect, *, wheel: bool = True
) -> tuple[Sequence[Item], Elements]:
    """One page of the items and, if there are more, its controls at the right of `rect`."""
    count = max(1, -(-len(items) // size))
    page = min(desk.pages.get(key, 0), count - 1)
    if count == 1:
        return items, ()

    def turner(place: Rect, to: int, symbol: str, hotkey: str) -> Control:
        turn = partial(desk.pages.update, {key: to}) if 0 <= to < count else None
        look = button(f"{key}/{symbol}", place, "", turn, "quiet", symbol=symbol)
        return Control(look.key, place, look.children, turn, hotkey if wheel else "")

    forward, rest = rect.cut_right(30)
    middle, rest = rest.cut_right(58)
    return items[page * size : (page + 1) * size], (
        turner(rest.cut_right(30)[0], page - 1, "left", "page-up"),
        Text(middle, f"{page + 1} / {count}", theme.TINY, theme.MUTED, align="centre"),
        turner(forward, page + 1, "right", "page-down"),
    )


def empty(rect: Rect, symbol: str, words: str) -> Elements:
    """What a list shows while it has nothing."""
    picture, room = rect.centred(min(rect.width, 400), 92).cut_top(32, 10)
    return (
        icon(symbol, picture, theme.faded(theme.MUTED, 0.5)),
        Text(room, words, theme.SMALL, theme.MUTED, align="centre", anchor="top", smallest=theme.TINY),
    )


def paragraphs(
    rect: Rect, texts: Sequence[str], symbol: str, colour: Colour, size: float = theme.SMALL
) -> tuple[Elements, Rect]:
    """Marked sentences from the top, and the room that is left. Those that do not fit are left out."""
    parts: list[Element] = []
    for text in texts:
        height = min(rect.height, height_of(text, rect.width - 26, size))
        if height < size * 1.2:
            break
        row, rect = rect.cut_top(height, theme.GAP)
        mark, room = row.cut_left(16, 10)
        parts += [
            icon(symbol, mark.cut_top(grown(size) * 1.25)[0], colour),
            Text(room, text, size, anchor="top", elide=True),
        ]
    return tuple(parts), rect


def dialog(
    title: str, width: float, height: float, close: Press, fill: Callable[[Rect], Sequence[Element]]
) -> Layer:
    """`fill` draws what is under the title."""
    rect = STAGE.centred(width, height)
    head, body = rect.inset(28, 22).cut_top(38, 14)
    corner, head = head.cut_right(38, theme.GAP)
    parts = (
        panel(rect, shadow=24),
        Text(head, title, theme.HEADING, face=Face.SERIF, smallest=theme.BODY, elide=True),
        *fill(body),
        button("dialog/close", corner, "", close, "quiet", symbol="cross", hotkey="escape", tip=_("Close")),
    )
    return Layer(rect, parts, modal=True)


def confirm(desk: Desk, asked: Confirmation, agree: Press, style: Style = "danger") -> None:
    question(desk, asked.question, asked.reason, asked.yes, agree, style)


def question(
    desk: Desk,
    title: str,
    words: str,
    yes: str,
    agree: Press,
    style: Style = "danger",
    otherwise: tuple[str, Press] | None = None,
) -> None:
    """Asks before something that cannot be undone."""
    no, refuse = otherwise or (_("Go back"), desk.close)

    def agreed() -> None:
        desk.close()
        agree()

    def fill(body: Rect) -> Elements:
        foot, room = body.cut_bottom(theme.CONTROL_HEIGHT, 16)
        back, onward = foot.columns(2, 12)
        return (
            Text(room, words, colour=theme.MUTED, anchor="top", elide=True),
            button("confirm/no", back, no, refuse, hotkey="n", first=True),
            button("confirm/yes", onward, yes, agreed, style, hotkey="y"),
        )

    def asking() -> Layer:
        return dialog(title, 520, 164 + min(400, height_of(words, 464, theme.BODY)), desk.close, fill)

    desk.open(asking)
    desk.guard()
