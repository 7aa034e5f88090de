"""Between matches: what is on offer, who is here, and the Ready button."""

from collections.abc import Iterator
from functools import partial

from p2pliar.client.state import LobbySeat, LobbyState, Person, Role, TableState
from p2pliar.games import spec_of
from ui.present.language import _, pgettext
from ui.present.table import roles, rules
from ui.present.table.lobby import may_nudge, notes, waiting_for, warnings
from ui.present.table.phones import device_of
from ui.present.table.queue import ROTATIONS, queue_line
from ui.present.table.sidelines import SideLabel
from ui.present.table.terms import unusual_terms
from ui.web.app import sheets
from ui.web.app.decks import cards_button
from ui.web.app.nodes import Content, Node, avatar, button, el, icon, line, lines
from ui.web.app.phone import Phone


def lobby_screen(phone: Phone, table: TableState, lobby: LobbyState) -> Node:
    spec, people = spec_of(lobby.game), {person.id: person for person in table.people}
    terms = (*sheets.changed_options(lobby.game, lobby.options), *unusual_terms(lobby.terms))
    rotation = _(ROTATIONS[table.winner_stays][1])
    seats = (
        _seat(table, n, seat, people.get(seat.person) if seat else None) for n, seat in enumerate(lobby.seats)
    )
    return el(
        ".screen",
        sheets.bar(
            phone,
            table.name,
            _("Private table") if table.private else "",
            sheets.tool(phone, "book", _("How to play"), partial(sheets.rules, lobby.game, lobby.options)),
            sheets.tool(phone, "menu", _("Menu"), partial(_menu, phone)),
        ),
        el(
            "main.scroll",
            el(
                "section.felt",
                el("h2", _(spec.title)),
                el("p", _(spec.blurb)),
                el("b", rules.estimate(lobby.game, len(lobby.seats), lobby.options)),
            ),
            sheets.guide_offer(phone, lobby.game),
            lines("p.warning", warnings(table, lobby)),
            el("details.panel", el("summary", rules.in_brief(lobby)), lines("p.small", terms))
            if terms
            else None,
            cards_button(phone, lobby.cards),
            el("ul.company", seats),
            el("section.panel", el("p", queue), el("p.small.muted", rotation))
            if (queue := queue_line(table))
            else None,
            line("p.muted", roles.onlookers(table)),
            sheets.scores(phone),
            lines("p.muted.small", notes(table, lobby)),
            tabindex="0",
        ),
        el("footer.console", _console(phone, table, lobby)),
    )


def _seat(table: TableState, number: int, seat: LobbySeat | None, person: Person | None) -> Node:
    if seat is None:
        return el("li.plate.free", el("span.avatar", icon("person")), el("span.muted", _("Free seat")))
    about = (
        []
        if seat.bot or not person
        else [_("Leads the table") * person.leads, device_of(table, person), person.fingerprint]
    )
    return el(
        f"li.plate.{'me' * seat.me}",
        avatar(number, seat.name, bot=seat.bot is not None),
        el(".who", el("b", seat.name), lines("small", about)),
        el("span.tag.good", icon("tick"), _("Ready")) if seat.ready else None,
    )


def _console(phone: Phone, table: TableState, lobby: LobbyState) -> Iterator[Content]:
    client = phone.client
    yield el("p.ask", waiting_for(table, lobby), role="status")
    if offer := roles.witness_offer(table, lobby):
        yield el("p.small", offer)
        yield button("witness", partial(client.set_role, "witness"), roles.role_label("witness"))
    if any(person.me and person.stood_up for person in table.people):
        yield button("sit", partial(client.set_role, "player"), roles.role_label("player"), look="primary")
    if may_nudge(lobby):
        yield button("nudge", client.nudge, SideLabel.NUDGE.text)
    if lobby.seated or lobby.witnessing:
        flip = partial(client.set_ready, not lobby.ready, lobby.revision)
        words, look = (
            (_("Not ready after all"), "") if lobby.ready else (pgettext("button", "Ready"), "primary")
        )
        yield button(f"ready/{lobby.ready}/{lobby.revision}", flip, words, look=look)


def _menu(phone: Phone) -> Iterator[Content]:
    table, lobby = phone.state.table, phone.state.lobby

    def take_up(role: Role) -> None:
        phone.client.set_role(role)
        phone.close()

    for role in roles.other_roles(table, lobby) if table and lobby else ():
        words = el("b", roles.role_label(role)), el("small", roles.role_meaning(role))
        yield button(f"role/{role}", partial(take_up, role), words, look="tall")
    yield button("leave", phone.leave, _("Leave the table"))
    yield sheets.legibility(phone)
