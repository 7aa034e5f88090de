"""`p2pliar tournament host`: opens a tournament. Entrants come with plain `join`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from p2pliar.client.tournament_state import TournamentFormat
from p2pliar.errors import UserError
from p2pliar.table.tournament.door import USUAL_CLOCK, checked_setup
from p2pliar.tournament.charter import FEWEST_ENTRANTS, MOST_BOTS, MOST_ENTRANTS, MOST_ROUNDS
from ui.cli import host
from ui.cli.playing import play
from ui.present.language import _


def add_arguments(parser: ArgumentParser) -> None:
    add, usual = parser.add_argument, TournamentFormat()
    add("action", choices=("host",), help=_("opens one; entrants come with `p2pliar join`"))
    entrants = _("how many to wait for, you included: {fewest} to {most} (default {usual})")
    add(
        "--entrants",
        type=int,
        default=usual.entrants,
        metavar="N",
        help=entrants.format(fewest=FEWEST_ENTRANTS, most=MOST_ENTRANTS, usual=usual.entrants),
    )
    rounds = _("1 to {most} (default {usual})").format(most=MOST_ROUNDS, usual=usual.rounds)
    add("--rounds", type=int, default=usual.rounds, metavar="N", help=rounds)
    add("--final", action="store_true", help=_("after the rounds, the best meet at one table"))
    host.add_arguments(parser)
    helps = {
        "seats": _("the usual size of a table"),
        "bots": _("up to so many bots take the empty seats of a round"),
        "turn_clock": _("time for each move (default {seconds})").format(seconds=USUAL_CLOCK),
        "witnesses": _("has no effect: a table of two always gets an entrant as its witness"),
        "full_quorum": _("has no effect: it always holds in a tournament"),
    }
    for action in parser._actions:
        action.help = helps.get(action.dest, action.help)


def run(arguments: Namespace) -> int:
    bots, arguments.bots = arguments.bots, 0
    if not 0 <= bots <= MOST_BOTS:
        raise UserError(
            _("A tournament takes 0 to {most} bots, not {count}.").format(most=MOST_BOTS, count=bots)
        )
    wanted = TournamentFormat(
        arguments.entrants, arguments.rounds, arguments.final, (arguments.bot_level,) * bots
    )
    setup = checked_setup(replace(host.setup_from(arguments), tournament=wanted))
    return play(arguments, lambda client: client.host(setup), hosting=True)
