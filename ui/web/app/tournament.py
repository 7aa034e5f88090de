"""A tournament between matches: the waiting room, the standings and the tables, and the final standings."""

from collections.abc import Callable, Iterator
from functools import partial

from p2pliar.client.state import TableState
from p2pliar.client.tournament_state import Contender, RoundTable, TournamentState
from ui.present import tournament as words
from ui.present.language import _
from ui.present.table.lobby import warnings
from ui.web.app import sheets
from ui.web.app.door import save_record
from ui.web.app.nodes import Content, Node, avatar, button, el, icon, line, lines
from ui.web.app.phone import Phone


def tournament_screen(phone: Phone, table: TableState, tournament: TournamentState) -> Node:
    rules = partial(sheets.rules, tournament.game, tournament.options)
    return el(
        ".screen",
        sheets.bar(
            phone,
            tournament.name,
            words.heading(tournament),
            sheets.tool(phone, "book", _("How to play"), rules),
            sheets.tool(phone, "menu", _("Menu"), partial(_menu, phone)),
        ),
        el(
            "main.scroll",
            _lead(phone, tournament),
            lines("p.warning", warnings(table, None)),
            standings(tournament),
            (_table(phone, tournament, each) for each in _tables(tournament) if each.stage != "playing"),
            line("p.muted", words.byes(tournament) if tournament.phase != "over" else ""),
            el("p.muted.small", words.scoring(tournament.format)),
            tabindex="0",
            data_key=tournament.phase,
        ),
        el("footer.console", _console(phone, tournament)),
    )


def standings(tournament: TournamentState) -> Node:
    rows = (_row(tournament, row) for row in tournament.rows)
    return el("ul.company", rows, aria_label=words.heading(tournament))


def standings_tool(phone: Phone) -> Node | None:
    """For a match's bar. A player with a hand in play gets only a look, and anyone else goes back."""
    state = phone.state
    if state.tournament is None:
        return None
    if state.match and state.match.can_resign:
        return sheets.tool(phone, "crown", words.back_label(), lambda: _now_standing(phone))
    return button("standings", phone.client.to_lobby, icon("crown"), look="tool", label=words.back_label())


def after_match(tournament: TournamentState, back: Callable[[], None]) -> Content:
    """In place of a result's choices."""
    onward = button("onward/standings", back, words.back_label(), look="primary")
    return el("p.ask", words.status(tournament), role="status"), onward


def _now_standing(phone: Phone) -> Content:
    return standings(phone.state.tournament) if phone.state.tournament else None


def _lead(phone: Phone, tournament: TournamentState) -> Content:
    if tournament.phase == "gathering":
        return el("section.felt", el("h2", _("Tournament")), el("p", words.summary(tournament)))
    if tournament.phase != "over":
        return (_table(phone, tournament, each) for each in tournament.tables if each.stage == "playing")
    if not words.is_decided(tournament):
        return el("p.warning", words.ending(tournament), role="status")
    return el("section.result", icon("crown"), el("h2", words.ending(tournament)), role="status")


def _tables(tournament: TournamentState) -> tuple[RoundTable, ...]:
    return () if tournament.phase == "over" else tournament.tables


def _row(tournament: TournamentState, row: Contender) -> Node:
    gathering = tournament.phase == "gathering"
    # With no column heads, only a sum explains itself.
    rounds = " + ".join(str(points or 0) for points in row.by_round) if len(row.by_round) > 1 else ""
    about = [words.remarks(tournament, row), row.fingerprint if gathering else rounds]
    return el(
        f"li.plate.{'me' * row.me}.{'out' * bool(words.absence(tournament, row))}",
        avatar(int(row.id[:4], 16), row.name)
        if gathering
        else el("span.avatar.seat-0" if row.place == 1 else "span.avatar.seat-9", str(row.place)),
        el(".who", el("b", row.name), line("small", " — ".join(filter(None, about)))),
        None if gathering else el("span.tag", words.points_text(row.points)),
    )


def _table(phone: Phone, tournament: TournamentState, table: RoundTable) -> Node:
    watch = partial(phone.client.watch_table, table.match)
    players = words.table_line(table, scored=not tournament.in_final)
    return el(
        ".plate",
        el(".who", el("b", words.table_title(table)), el("small", players)),
        button(f"watch/{table.match}", watch, icon("eye"), _("Watch"))
        if table.stage == "playing"
        else el("span.tag.muted", words.table_stage(table)),
    )


def _console(phone: Phone, tournament: TournamentState) -> Iterator[Content]:
    if tournament.phase == "over":
        save = partial(save_record, phone, tournament.archive)
        yield el("p.small", words.archive_use())
        yield button("archive", save, icon("export"), words.save_label(), look="primary")
        return
    yield el("p.ask", words.status(tournament), role="status")
    yield line("p.small", words.own_part(tournament))
    if tournament.break_ends is not None:
        yield button(
            f"ready/False/{tournament.round}", phone.client.end_break, words.ready_label(), look="primary"
        )


def _menu(phone: Phone) -> Iterator[Content]:
    def withdraw() -> None:
        phone.requests["left"] = True
        phone.client.withdraw()

    tournament, asked = phone.state.tournament, words.withdrawing()
    if tournament and words.still_entered(tournament):
        yield button("leave", phone.leave, words.pause_label())
        yield button(
            "withdraw", partial(phone.confirm, asked.question, asked.reason, asked.yes, withdraw), asked.yes
        )
    else:
        yield button("leave", phone.leave, _("Leave the tournament"))
    yield sheets.legibility(phone)
