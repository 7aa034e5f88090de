"""The table's chat."""

from functools import partial

from p2pliar.client.state import TableState
from ui.present.language import _
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Element, Elements, Text
from ui.window.kit.forms import empty, field, paged
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, caption
from ui.window.paint.typeset import height_of, width_of
from ui.window.screens.people import open_people

_CHAT_LIMIT = 300


def chat(
    context: Context, rect: Rect, table: TableState, *, hotkey: str = "", first: bool = False
) -> Elements:
    desk = context.desk
    head, body = rect.cut_top(30, 6)
    foot, body = body.cut_bottom(40, 10)
    people, head = head.cut_right(140, 4)
    pages = _chat_pages(table, body)
    page, pager = paged(desk, "chat", pages, 1, head)
    parts: list[Element] = [caption(head.cut_left(80)[0], _("Chat")), *pager]
    parts += page[0] if page else empty(body, "chat", _("Nobody has said anything yet."))
    return (
        *parts,
        button(
            "people",
            people,
            _("People ({count})").format(count=len(table.people)),
            partial(open_people, context),
            size=theme.SMALL,
            tip=_("Fingerprints, muting and removing"),
        ),
        *chat_field(context, "chat/say", foot, hotkey=hotkey, first=first),
    )


def chat_field(context: Context, key: str, rect: Rect, *, hotkey: str = "", first: bool = False) -> Elements:
    desk = context.desk
    send, rect = rect.cut_right(40, 6)

    def say() -> None:
        if text := desk.texts.pop("chat", "").strip():
            context.client.say(text)
            desk.pages["chat"] = 0

    return (
        field(
            key, rect, desk.entry("chat", _CHAT_LIMIT, say), _("Say something"), hotkey=hotkey, first=first
        ),
        button(f"{key}/send", send, "", say, symbol="arrow", tip=_("Send")),
    )


def _chat_pages(table: TableState, rect: Rect) -> list[Elements]:
    """The newest first, each filled from the bottom."""
    muted = {person.id for person in table.people if person.muted}
    pages: list[Elements] = []
    indent = min(
        rect.width / 4,
        1 + max((width_of(line.name, theme.SMALL, Face.STRONG) for line in table.chat[-200:]), default=0),
    )
    room = Rect(0, 0, 0, 0)
    for line in reversed([line for line in table.chat[-200:] if line.person not in muted]):
        height = min(rect.height, height_of(line.text, rect.width - indent - theme.GAP, theme.SMALL))
        if height > room.height:
            pages.append(())
            room = rect
        place, room = room.cut_bottom(height, 5)
        name, words = place.cut_left(indent, theme.GAP)
        pages[-1] += (
            Text(
                name.cut_top(theme.SMALL * 1.22)[0],
                line.name,
                theme.SMALL,
                theme.BRASS if line.mine else theme.FOCUS,
                Face.STRONG,
                elide=True,
            ),
            Text(words, line.text, theme.SMALL, anchor="top", elide=True, quoted=True),
        )
    return pages
