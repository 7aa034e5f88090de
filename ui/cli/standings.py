"""`p2pliar standings`: a season's or a tournament's table, from records and archives."""

import json
import shutil
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from pathlib import Path

from p2pliar.client.season import Season, SeasonFilter, SeasonRow
from p2pliar.errors import UserError
from p2pliar.games.options import find_game
from p2pliar.games.spelling import quoted
from p2pliar.standings import saving
from p2pliar.standings.gathering import gather
from p2pliar.standings.ranking import season_of
from p2pliar.storage.audited import FILE_NAME, AuditMemory
from p2pliar.storage.folder import DataFolder
from ui.cli.wildcards import expanded
from ui.present.language import N_, _
from ui.present.standings import omissions, progress_text
from ui.terminal.standings import season_table

PATH_HELP = N_("a record, a tournament's archive, or a folder of them")
_TOURNAMENT_CODES = {"valid": 0, "cheating": 1, "incomplete": 3}
_UNLIMITED = 1000
_PROGRESS_SECONDS = 2.0


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help=_(PATH_HELP))
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))
    parser.add_argument(
        "--csv", type=Path, metavar="FILE.csv", help=_("save the table for a spreadsheet too")
    )
    add_season_flags(parser)


def add_season_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--game", help=_("count only this game"))
    parser.add_argument(
        "--since", type=_day, default=0, metavar="YYYY-MM-DD", help=_("count from this day on")
    )
    parser.add_argument("--last-evening", action="store_true", help=_("count only the latest run of matches"))
    parser.add_argument(
        "--uncorroborated",
        action="store_true",
        help=_("also count results that rest on a minority of the table"),
    )
    parser.add_argument(
        "--afresh", action="store_true", help=_("audit everything again, and remember nothing")
    )
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help=_("where earlier audits are remembered"))


def run(arguments: Namespace) -> int:
    if arguments.csv:
        saving.check_target(arguments.csv, ".csv")
    season, code = season_asked_for(arguments)
    if arguments.csv:
        saving.write(arguments.csv, saving.as_csv(season))
    if arguments.json:
        print(json.dumps(_as_json(season)))
    else:
        width = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else _UNLIMITED
        print("\n".join(season_table(season, width)))
    return code


def season_asked_for(arguments: Namespace) -> tuple[Season, int]:
    """With the exit code. What is left out is noted on standard error."""
    game = find_game(arguments.game).name if arguments.game else ""
    chosen = SeasonFilter(game, arguments.since, arguments.last_evening, arguments.uncorroborated)
    paths = [path for word in arguments.paths for path in expanded(word)]
    gathered = gather(paths, _memory(arguments), _SeasonProgress())
    season = season_of(gathered, chosen)
    for note in omissions(season):
        print(note, file=sys.stderr)
    if any(why == "minority" for _match, why in season.left_out):
        print(_("To count results that rest on a minority, add --uncorroborated."), file=sys.stderr)
    if not gathered.matches and not season.tournament:
        raise UserError(_("No sound record was found. Name .p2pliar files, archives, or folders of them."))
    if any(each.path in paths for each in season.skipped):
        return season, 2
    if season.tournament:
        return season, _TOURNAMENT_CODES[season.tournament.verdict]
    return season, 0 if season.players else 3


def _memory(arguments: Namespace) -> AuditMemory:
    """Standings need no data folder, and are only slower without one."""
    with suppress(UserError):
        if not arguments.afresh:
            return AuditMemory(DataFolder(arguments.data_dir).root / FILE_NAME)
    return AuditMemory(None)


def _day(text: str) -> float:
    try:
        return time.mktime(date.fromisoformat(text.strip()).timetuple())
    except (ValueError, OverflowError):
        raise ArgumentTypeError(
            _("give a day such as 2026-01-31, not {text}").format(text=quoted(text))
        ) from None


def _player(row: SeasonRow) -> dict[str, object]:
    fields = asdict(row)
    fields["name"] = fields.pop("signed_name")
    return fields


def _as_json(season: Season) -> dict[str, object]:
    return {
        "players": list(map(_player, season.players)),
        "matches": [match.outcome.id for match in season.counted],
        "left_out": [
            {"match": match.outcome.id, "path": match.copies[0].path, "why": why}
            for match, why in season.left_out
        ],
        "skipped": [{"path": each.path, "why": each.why} for each in season.skipped],
        "tournament": season.tournament
        and {key: getattr(season.tournament, key) for key in ("id", "title", "verdict")},
    }


class _SeasonProgress:
    def __init__(self) -> None:
        self._due = time.monotonic() + _PROGRESS_SECONDS

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + _PROGRESS_SECONDS
            print(progress_text(done, total), file=sys.stderr, flush=True)
