"""`p2pliar recap`: one page about a match, an evening or a tournament."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from p2pliar.plain_text import harmless
from p2pliar.standings import saving
from ui.cli.standings import PATH_HELP, add_season_flags, season_asked_for
from ui.present.language import _
from ui.recap.page import recap_page


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help=_(PATH_HELP))
    parser.add_argument("page", type=Path, metavar="FILE.html", help=_("the page to write"))
    parser.add_argument("--title", default="", help=_("the page's heading (default: the table's name)"))
    add_season_flags(parser)


def run(arguments: Namespace) -> int:
    page = arguments.page.expanduser()
    saving.check_target(page, ".html", ".htm")
    season, code = season_asked_for(arguments)
    saving.write(page, recap_page(season, harmless(arguments.title).strip()))
    print(_("The recap is saved as {path}.").format(path=harmless(str(page))))
    return code
