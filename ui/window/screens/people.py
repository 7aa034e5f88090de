"""The people at the table: their keys, and whom to mute, stand up, remove or ban."""

from functools import partial

from p2pliar.client.state import Person, TableState
from ui.present.language import _
from ui.present.table.phones import device_of
from ui.present.table.queue import measures
from ui.present.table.roles import facts_about
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Elements, Layer, Text
from ui.window.kit.forms import Press, confirm, dialog, paged
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar, button

_ROW, _MOST_ROWS = 60, 9


def copy_invite(context: Context, table: TableState) -> None:
    context.desk.copy(table.invite)
    context.desk.toast(_("The invite is on the clipboard. Send it to your friends."))


def open_people(context: Context) -> None:
    context.desk.open(partial(_people, context))


def _people(context: Context) -> Layer:
    table = context.state.table or TableState("")
    everyone = (*table.people, *table.banned)

    def fill(body: Rect) -> Elements:
        foot, body = body.cut_bottom(40, 10)
        rows = body.stack(_ROW, 6)
        people, pager = paged(context.desk, "people", everyone, len(rows), foot)
        parts: list[Element] = []
        for index, (person, row) in enumerate(zip(people, rows, strict=False)):
            parts += _person(context, row, index, person, table)
        if table.invite:
            copy = partial(copy_invite, context, table)
            parts.append(
                button("people/invite", foot.cut_left(230)[0], _("Copy invite"), copy, symbol="copy")
            )
        return (*parts, *pager)

    height = 146 + (_ROW + 6) * max(1, min(_MOST_ROWS, len(everyone)))
    return dialog(_("People at this table"), 1160, height, context.desk.close, fill)


def _person(context: Context, rect: Rect, index: int, person: Person, table: TableState) -> Elements:
    banned = person in table.banned
    face, room = rect.inset(10, 7).cut_left(38, 10)
    parts: list[Element] = [
        Box(rect, theme.faded(theme.RAISED, 0.6)),
        *avatar(face, index, person.name, out=banned),
    ]
    for key, label, press in reversed(_offered(context, person, banned)):
        place, room = room.cut_right(120, 6)
        parts.append(button(f"person/{index}/{key}", place, label, press, size=theme.SMALL))
    facts = [
        person.fingerprint,
        *([_("banned")] if banned else [*facts_about(person), device_of(table, person)]),
    ]
    above, below = room.rows(2)
    ink = theme.LIE if person.new_key else theme.MUTED
    return (
        *parts,
        Text(above, person.name, face=Face.STRONG, elide=True),
        Text(below, " · ".join(filter(None, facts)), theme.TINY, ink, elide=True),
    )


def _offered(context: Context, person: Person, banned: bool) -> list[tuple[str, str, Press]]:
    client, lobby = context.client, context.state.lobby
    leading = lobby is not None and lobby.leading
    if banned or person.me:
        return [("lift", _("Lift the ban"), partial(client.lift_ban, person.id))] * (banned and leading)
    offered: list[tuple[str, str, Press]] = []
    for each in measures(person) if leading else ():
        take: Press = partial(each.take, client, person.id)
        take = partial(confirm, context.desk, each.asks_first, take) if each.asks_first else take
        offered.append((each.key, each.label, take))
    flip = partial(client.mute, person.id, not person.muted)
    return [*offered, ("mute", _("Unmute") if person.muted else _("Mute"), flip)]
