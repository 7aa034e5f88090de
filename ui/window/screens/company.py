"""The people at the table: their chat, their keys, and whom to mute or remove."""

from functools import partial

from p2pliar.client.state import Person, TableState
from ui.present.table.phones import device_of
from ui.present.table.roles import standing_of
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Elements, Layer, Text
from ui.window.kit.forms import dialog, empty, field, paged, question
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar, button, caption
from ui.window.paint.typeset import height_of, width_of

_CHAT_LIMIT = 300
NEW_KEY = "You last met this name with another key. Compare fingerprints aloud."


def copy_invite(context: Context, table: TableState) -> None:
    context.desk.copy(table.invite)
    context.desk.toast("The invite is on the clipboard. Send it to your friends.")


def chat(
    context: Context, rect: Rect, table: TableState, *, hotkey: str = "", first: bool = False
) -> Elements:
    desk = context.desk
    head, body = rect.cut_top(30, 6)
    foot, body = body.cut_bottom(40, 10)
    people, head = head.cut_right(112, 4)
    pages = _chat_pages(table, body)
    page, pager = paged(desk, "chat", pages, 1, head)
    parts: list[Element] = [caption(head.cut_left(50)[0], "Chat"), *pager]
    parts += page[0] if page else empty(body, "chat", "Nobody has said anything yet.")
    return (
        *parts,
        button(
            "people",
            people,
            f"People ({len(table.people)})",
            partial(open_people, context),
            size=theme.SMALL,
            tip="Fingerprints, muting and removing",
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
        field(key, rect, desk.entry("chat", _CHAT_LIMIT, say), "Say something", hotkey=hotkey, first=first),
        button(f"{key}/send", send, "", say, symbol="arrow", tip="Send"),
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


def open_people(context: Context) -> None:
    context.desk.open(partial(_people, context))


def ask_to_remove(context: Context, person: Person) -> None:
    remove = partial(context.client.ban, person.id)
    question(
        context.desk,
        "Remove this guest?",
        f"{person.name} will be sent away from the table.",
        "Remove",
        remove,
    )


def _people(context: Context) -> Layer:
    table = context.state.table or TableState("")

    def fill(body: Rect) -> Elements:
        foot, body = body.cut_bottom(40, 10)
        rows = body.stack(54, 6)
        people, pager = paged(context.desk, "people", table.people, len(rows), foot)
        parts: list[Element] = []
        for index, (person, row) in enumerate(zip(people, rows, strict=False)):
            parts += _person(context, row, index, person, device_of(table, person))
        if table.invite:
            copy = partial(copy_invite, context, table)
            parts.append(button("people/invite", foot.cut_left(170)[0], "Copy invite", copy, symbol="copy"))
        return (*parts, *pager)

    return dialog(
        "People at this table", 720, 146 + 60 * max(1, min(8, len(table.people))), context.desk.close, fill
    )


def _person(context: Context, rect: Rect, index: int, person: Person, device: str) -> Elements:
    face, room = rect.inset(10, 8).cut_left(38, 10)
    parts: list[Element] = [Box(rect, theme.faded(theme.RAISED, 0.6)), *avatar(face, index, person.name)]
    lobby, key = context.state.lobby, f"person/{index}"
    if not person.me:
        if lobby and lobby.leading and context.state.screen == "lobby":
            place, room = room.cut_right(88, theme.GAP)
            parts.append(
                button(
                    f"{key}/remove",
                    place,
                    "Remove",
                    partial(ask_to_remove, context, person),
                    size=theme.SMALL,
                )
            )
        place, room = room.cut_right(88, theme.GAP)
        flip = partial(context.client.mute, person.id, not person.muted)
        parts.append(
            button(f"{key}/mute", place, "Unmute" if person.muted else "Mute", flip, size=theme.SMALL)
        )
    facts = [
        person.fingerprint,
        standing_of(person),
        device,
        "you" * person.me,
        "link lost" * (not person.reachable),
        "NEW KEY" * person.new_key,
    ]
    above, below = room.cut_top(21)
    ink = theme.LIE if person.new_key else theme.MUTED
    return (
        *parts,
        Text(above, person.name, face=Face.STRONG, elide=True),
        Text(below, " · ".join(filter(None, facts)), theme.TINY, ink, elide=True),
    )
