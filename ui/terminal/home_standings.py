"""The home menu's standings, recap and spreadsheet."""

import shutil
from collections.abc import Callable

from p2pliar.client.season import Season, SeasonFilter
from p2pliar.errors import UserError
from p2pliar.storage.browsing import typed_path
from ui.present.language import _
from ui.present.standings import omissions
from ui.season_files import recap_of, table_of
from ui.terminal.screen import Screen, TypedCommand
from ui.terminal.standings import season_table
from ui.terminal.text import TextLine, Tone, heading


class StandingsCommands:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.awaited: Callable[[], bool] | None = None
        """Prints what was asked for once that is ready, and says whether it was."""

    def commands(self) -> list[TypedCommand]:
        return [
            TypedCommand("standings [PATH]", _("your own, or those of a friend’s file"), self.show),
            TypedCommand("keep", _("add that file to your own standings"), lambda _text: self._keep()),
            TypedCommand(
                "recap [PATH]", _("make a web page about your last evening, or a file"), self._recap
            ),
            TypedCommand("csv [PATH]", _("save the standings for a spreadsheet"), self._csv),
        ]

    def catch_up(self) -> None:
        if self.awaited and self.awaited():
            self.awaited = None
            self._screen.ask_again()

    def _recap(self, path: str) -> None:
        self.show(path, SeasonFilter(last_evening=not path), (".html", recap_of))

    def _csv(self, path: str) -> None:
        self.show(path, None, (".csv", table_of))

    def show(
        self,
        path: str,
        chosen: SeasonFilter | None = None,
        save: tuple[str, Callable[[Season], bytes]] | None = None,
    ) -> None:
        earlier = self._screen.state.season and self._screen.state.season.season

        def report() -> bool:
            view = self._screen.state.season
            if (
                not (view and view.season)
                or view.season is earlier
                or (save and view.season.players and not view.saved)
            ):
                return False
            self._screen.display.show(heading(_("Standings")))
            self._screen.display.show(
                map(TextLine, season_table(view.season, shutil.get_terminal_size().columns - 1))
            )
            self._screen.display.show(TextLine(note, Tone.WARNING) for note in omissions(view.season))
            if view.saved:
                self._screen.display.say(_("Saved as {path}").format(path=view.saved), Tone.GOOD)
            return True

        self.awaited = report
        self._screen.client.show_standings(str(typed_path(path)) if path else "", chosen, save)

    def _keep(self) -> None:
        def report() -> bool:
            if kept := bool(self._screen.state.season and self._screen.state.season.kept):
                self._screen.display.say(_("It counts in your standings now."), Tone.GOOD)
            return kept

        if not (
            self._screen.state.season
            and self._screen.state.season.shared
            and self._screen.state.season.season
        ):
            raise UserError(_("Open a friend’s file first, with: standings PATH"))
        self.awaited = report
        self._screen.client.keep_shared()
