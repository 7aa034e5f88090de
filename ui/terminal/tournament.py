"""A tournament between matches: the waiting room, the standings and the tables, and the final standings."""

import time
from functools import partial

from p2pliar.client.tournament_state import RoundTable, TournamentState
from p2pliar.errors import UserError
from p2pliar.games import spec_of
from ui.present import tournament as words
from ui.present.language import _
from ui.terminal.arguments import number
from ui.terminal.company import TableScreen
from ui.terminal.menu import Choice, Menu, choice, no_words
from ui.terminal.screen import Screen, TypedCommand
from ui.terminal.text import TextLine, Tone, clipped, heading, padded, width_of

_LONGEST_NAME = 24


def standings_page(tournament: TournamentState) -> list[TextLine]:
    gathering, rows = tournament.phase == "gathering", tournament.rows
    names = [clipped(row.name, _LONGEST_NAME) for row in rows]
    width = max(map(width_of, names), default=0)
    lines = [*heading(words.heading(tournament))]
    for row, name in zip(rows, names, strict=True):
        rounds = "".join(f"{each:>4}" for each in words.round_points(row))
        text = (
            f"  {padded(name, width)}  {row.fingerprint}"
            if gathering
            else f"{row.place:>3}. {padded(name, width)}{rounds}  = {row.points:>3}"
        )
        lines.append(
            TextLine(
                f"{text}  {words.remarks(tournament, row)}".rstrip(), Tone.STRONG if row.me else Tone.PLAIN, 5
            )
        )
    return lines


def standings_commands(screen: Screen) -> list[TypedCommand]:
    """For a match. A player with a hand in play gets only a look, and anyone else goes back."""

    def standings(_text: str) -> None:
        state = screen.state
        if state.tournament and state.match and state.match.can_resign:
            screen.display.show(standings_page(state.tournament))
        else:
            screen.client.to_lobby()

    return [TypedCommand("standings", _("the tournament’s standings"), standings)] * bool(
        screen.state.tournament
    )


def after_match(screen: Screen) -> Choice:
    return choice(words.back_label(), screen.client.to_lobby)


class TournamentScreen(TableScreen):
    _standings: object = None
    _rest: tuple[TextLine, ...] = ()
    _offered: object = None

    @property
    def tournament(self) -> TournamentState:
        assert self.state.tournament is not None
        return self.state.tournament

    @property
    def needs_answer(self) -> bool:
        return words.can_start(self.tournament) or self.tournament.phase == "over"

    def catch_up(self) -> None:
        """The standings are printed again when a round ends, and anything else when it is new."""
        tournament = self.tournament
        if self._standings is None and tournament.phase == "gathering":
            self._introduce()
        rest = self._tables_and_notes()
        stage = tournament.phase, tournament.round, tournament.rows if tournament.phase == "gathering" else ()
        if stage != self._standings:
            self.display.show([*standings_page(tournament), *[TextLine()] * bool(rest), *rest])
        else:
            self.display.show(line for line in rest if line not in self._rest)
        offer = stage, tournament.break_ends is None, [each.number for each in self._playing()]
        self._standings, self._rest = stage, tuple(rest)
        if offer != self._offered:
            self._offered = offer
            self.offer(self._menu())

    def status(self) -> str:
        return "" if self.tournament.phase == "over" else words.status(self.tournament, time.monotonic())

    def own_commands(self) -> list[TypedCommand]:
        tournament = self.tournament
        commands = [
            TypedCommand("table", _("show the standings again"), lambda _text: self._show_all()),
            TypedCommand("watch N", _("watch the table with that number"), self._watch),
        ]
        if tournament.organising and tournament.phase == "gathering":
            commands.append(TypedCommand("successor NAME", words.successor_role(), self._name_successor))
        leave = TypedCommand("leave", _("leave the tournament"), lambda _text: self._leave())
        return [*commands, *self.table_commands(spec_of(tournament.game), tournament.options), leave]

    def _introduce(self) -> None:
        tournament = self.tournament
        self.display.show(
            [
                *heading(tournament.name),
                TextLine(words.summary(tournament)),
                TextLine(words.scoring(tournament.format)),
            ]
        )
        self.display.say(_("Invite: {invite}").format(invite=self.table.invite))

    def _tables_and_notes(self) -> list[TextLine]:
        tournament = self.tournament
        if tournament.phase == "over":
            notes = words.archive_place(tournament), words.archive_use()
            return [TextLine(words.ending(tournament), Tone.STRONG), *map(TextLine, notes)]
        said = _("{table} ({stage}): {players}")
        tables = [
            said.format(
                table=words.table_title(each),
                stage=words.table_stage(each),
                players=words.table_line(each, scored=not tournament.in_final),
            )
            for each in tournament.tables
        ]
        return [
            TextLine(text) for text in (*tables, words.byes(tournament), words.own_part(tournament)) if text
        ]

    def _playing(self) -> list[RoundTable]:
        return [table for table in self.tournament.tables if table.stage == "playing"]

    def _menu(self) -> Menu:
        client, tournament = self.client, self.tournament
        choices = [choice(words.start_label(), client.start_tournament, "start", "ready")] * words.can_start(
            tournament
        )
        choices += [choice(words.ready_label(), client.end_break, "ready")] * (
            tournament.break_ends is not None
        )
        for table in self._playing():
            label = _("Watch table {number}").format(number=table.number)
            choices.append(choice(label, partial(client.watch_table, table.match)))
        choices += [
            choice(_("Show the standings again"), self._show_all),
            choice(_("Leave the tournament"), self._leave),
        ]
        return Menu(
            _("What next?") if tournament.phase == "over" else words.status(tournament), tuple(choices)
        )

    def _show_all(self) -> None:
        self._standings = self._offered = None
        self.catch_up()

    def _watch(self, text: str) -> None:
        table = next((each for each in self._playing() if each.number == number(text)), None)
        if table is None:
            raise UserError(_("No table with that number is playing. Type table to see those that are."))
        self.client.watch_table(table.match)

    def _name_successor(self, name: str) -> None:
        self.client.name_successor(self.person_named(name).id)

    def _leave(self) -> None:
        client, tournament = self.client, self.tournament
        stay = choice(words.stay_label(), self.back, *no_words())
        if words.still_entered(tournament):
            asked = words.withdrawing()
            ways = stay, choice(words.pause_label(), client.leave), choice(asked.yes, client.withdraw)
        elif tournament.organising and tournament.phase == "gathering":
            asked = words.calling_off()
            self.display.say(asked.reason)
            return self.follow(Menu(asked.question, (stay, choice(asked.yes, client.leave))))
        else:
            return client.leave()
        self.display.say(asked.reason)
        return self.follow(Menu(asked.question, ways))
