"""A tournament on the projector: the standings, and the tables of the round."""

from p2pliar.client.tournament_state import TournamentState
from ui.present import tournament as words
from ui.window.kit.elements import Elements
from ui.window.kit.geometry import Rect
from ui.window.kit.widgets import panel
from ui.window.screens.tournament_panels import standings_rows

_TALLEST_ROW = 72


def standings(rect: Rect, tournament: TournamentState) -> Elements:
    return panel(rect), *standings_rows(rect.inset(16, 12), tournament, tournament.rows, _TALLEST_ROW)


def table_list(tournament: TournamentState) -> list[tuple[str, str]]:
    tables = sorted(tournament.tables, key=lambda table: table.stage != "playing")
    return [(words.table_title(table), words.table_stage(table)) for table in tables]


def last_table(tournament: TournamentState) -> str:
    """The id of the match that the whole room is waiting for, if there is just one."""
    playing = [table.match for table in tournament.tables if table.stage == "playing"]
    return playing[0] if len(playing) == 1 and tournament.phase == "playing" else ""
