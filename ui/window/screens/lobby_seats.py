"""The lobby's felt, with a card for each seat round it."""

from functools import partial

from p2pliar.bots import LEVELS
from p2pliar.client.state import LobbySeat, LobbyState, Person, TableState
from p2pliar.games import spec_of
from ui.present.language import _, ngettext, pgettext
from ui.present.table.entrance import invite_holds, open_to
from ui.present.table.phones import device_of
from ui.present.table.roles import onlookers
from ui.present.table.rules import level_label
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Box, Control, Element, Elements, Felt, Group, Text
from ui.window.kit.forms import stepper
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar, button, tag, tag_width
from ui.window.screens.people import copy_invite
from ui.window.screens.phones import small_code

_CARD = (240, 98)


def lobby_table(context: Context, rect: Rect, table: TableState, lobby: LobbyState) -> Elements:
    foot, rect = rect.cut_bottom(20, 4)
    parts: list[Element] = [
        Felt(rect.inset(76, 4), 210),
        *_middle(context, rect.centred(188, 400), table, lobby),
    ]
    for index, (seat, place) in enumerate(zip(lobby.seats, _places(rect, len(lobby.seats)), strict=True)):
        card = (
            _taken(context, place, index, seat, table, lobby) if seat else _free(context, place, index, lobby)
        )
        parts.append(Group(f"lobby/{index}", place, card, enter="pop"))
    if standing := onlookers(table):
        parts.append(Text(foot, standing, theme.SMALL, theme.MUTED, align="centre", elide=True))
    return tuple(parts)


def _places(rect: Rect, count: int) -> list[Rect]:
    """Clockwise: up the left side, then down the right."""

    def side(column: Rect, seats: int) -> list[Rect]:
        return [
            row.centred(*_CARD) for row in column.centred(column.width, min(570, 140 * seats)).rows(seats)
        ]

    left, right = rect.cut_left(_CARD[0])[0], rect.cut_right(_CARD[0])[0]
    return [*reversed(side(left, count - count // 2)), *side(right, count // 2)]


def _middle(context: Context, rect: Rect, table: TableState, lobby: LobbyState) -> Elements:
    client, count = context.client, len(lobby.seats)
    taken = sum(seat is not None for seat in lobby.seats)
    scan = table.phones and bool(table.url)
    rect = rect.centred(rect.width, 150 + 96 * lobby.leading + 96 * bool(table.invite) + 130 * scan)
    mark, rect = rect.cut_top(76 + 130 * scan)
    title, rect = rect.cut_top(34)
    tally, rect = rect.cut_top(22, 18)
    parts: list[Element] = [
        *(small_code(context, mark, table) if scan else [icon("mask", mark.centred(96, 96), theme.BRASS)]),
        Text(
            title,
            _(spec_of(lobby.game).title),
            theme.HEADING,
            face=Face.DISPLAY,
            align="centre",
            smallest=theme.BODY,
        ),
        Text(
            tally,
            _("{taken} of {count} seated").format(taken=taken, count=count),
            theme.SMALL,
            theme.ON_FELT,
            align="centre",
        ),
    ]
    if lobby.leading:
        seats, rect = rect.cut_top(38, theme.GAP)
        bots, rect = rect.cut_top(38, theme.GAP)
        less, more = (
            partial(client.set_seats, to) if to in lobby.seat_counts else None
            for to in (count - 1, count + 1)
        )
        fill = partial(client.fill_with_bots, context.state.settings.bot_level) if taken < count else None
        parts += stepper(
            "seats", seats, ngettext("{count} seat", "{count} seats", count).format(count=count), less, more
        )
        parts.append(button("fill", bots, _("Fill with bots"), fill, symbol="bot", size=theme.SMALL))
    if table.invite:
        copy, rect = rect.cut_top(38, theme.GAP)
        parts += [
            button(
                "invite",
                copy,
                _("Copy invite"),
                partial(copy_invite, context, table),
                symbol="copy",
                hotkey="c",
                tip=f"{invite_holds(table)} {table.invite}".strip(),
                size=theme.SMALL,
            ),
            Text(
                Rect(rect.x, rect.y, rect.width, 58),
                open_to(table),
                theme.TINY,
                theme.ON_FELT,
                align="centre",
                anchor="top",
            ),
        ]
    return tuple(parts)


def _free(context: Context, rect: Rect, index: int, lobby: LobbyState) -> Elements:
    face, room = rect.inset(12, 10).cut_left(42, 10)
    parts: list[Element] = [
        Box(rect, theme.faded(theme.NIGHT, 0.86), 14, theme.faded(theme.MUTED, 0.35)),
        Box(face.centred(42, 42), None, 23, theme.faded(theme.MUTED, 0.4), 1.5),
        icon("person", face.inset(12), theme.faded(theme.MUTED, 0.6)),
    ]
    if lobby.leading:
        place, room = room.cut_bottom(32, 4)
        add = partial(context.client.add_bot, context.state.settings.bot_level)
        parts.append(button(f"seat/{index}/bot", place, _("Add bot"), add, symbol="plus", size=theme.SMALL))
    return (*parts, Text(room, _("Free seat"), colour=theme.MUTED, face=Face.ITALIC))


def _taken(
    context: Context, rect: Rect, index: int, seat: LobbySeat, table: TableState, lobby: LobbyState
) -> Elements:
    key, mine = f"seat/{index}", seat.me and not seat.bot
    person = next((each for each in table.people if each.id == seat.person), None)
    foot, room = rect.inset(12, 8).cut_bottom(28, 2)
    new_key = bool(person and person.new_key and not seat.bot)
    detail = (
        ""
        if person is None
        else _("Bot run by {name}").format(name=person.name)
        if seat.bot
        else person.fingerprint
    )
    device = device_of(table, person) if person and not seat.bot else ""
    above, below = room.cut_top(30, 2)
    face, above = above.cut_left(30, 8)
    leads = bool(person and person.leads and not seat.bot)
    crown, above = above.cut_right(22 * leads, 4 * leads)
    facts = (
        seat.name,
        detail,
        _("Leads the table") * leads,
        _("You last met this name with another key. Compare fingerprints aloud.") * new_key,
    )
    words: Elements = (
        *[icon("star", crown, theme.BRASS)] * leads,
        Text(
            above,
            _("{name} (you)").format(name=seat.name) if mine else seat.name,
            face=Face.STRONG,
            elide=True,
        ),
        Text(
            below,
            device or detail,
            theme.TINY,
            theme.LIE if new_key else theme.MUTED,
            elide=bool(seat.bot or device),
        ),
    )
    parts: list[Element] = [
        Box(rect, theme.PANEL, 14, theme.BRASS_DEEP if mine else theme.EDGE, shadow=10),
        *avatar(face, index, seat.name, bot=bool(seat.bot)),
        Control(key, room, words, None, tip="\n".join(filter(None, facts))),
    ]
    if lobby.leading and not mine:
        cross, foot = foot.cut_right(28, theme.GAP)
        remove = partial(context.client.remove_seat, index)
        tip = (
            pgettext("take a bot out", "Remove")
            if seat.bot
            else _("Stand this player up. They stay, and can take a seat again.")
        )
        parts.append(button(f"{key}/remove", cross, "", remove, "quiet", symbol="cross", tip=tip))
    if seat.bot and lobby.leading:
        at = LEVELS.index(seat.bot) if seat.bot in LEVELS else 0
        less, more = (
            partial(context.client.set_bot_level, index, LEVELS[(at + step) % len(LEVELS)])
            for step in (-1, 1)
        )
        return (*parts, *stepper(f"{key}/level", foot, level_label(seat.bot), less, more))
    if new_key:
        parts.append(Text(foot, _("New key!"), theme.TINY, theme.LIE, Face.HEAVY, "right"))
    elif leads:
        parts.append(
            Text(foot, pgettext("of the table", "Leader"), theme.TINY, theme.BRASS, Face.HEAVY, "right")
        )
    return (*parts, *_mark(foot.inset(0, 2), seat, person))


def _mark(rect: Rect, seat: LobbySeat, person: Person | None) -> Elements:
    if seat.bot:
        words, colour, symbol = level_label(seat.bot), theme.MUTED, "bot"
    elif person and not person.reachable:
        words, colour, symbol = _("No link"), theme.LIE, "warning"
    else:
        words, colour, symbol = (
            (_("Ready"), theme.TRUTH, "tick") if seat.ready else (_("Not ready"), theme.MUTED, "")
        )
    return tag(rect.cut_left(tag_width(words, symbol))[0], words, colour, symbol, solid=symbol == "tick")
