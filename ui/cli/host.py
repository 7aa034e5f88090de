"""`p2pliar host`: opens a table."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from languages import _
from p2pliar.client.state import Setup, TableTerms
from p2pliar.errors import UserError
from p2pliar.table.setup import PARTY_CLOCK
from ui.cli.deck_flag import add_deck_flag, add_party_deck_flag, chosen_deck
from ui.cli.game_flags import add_game_flags, chosen_game
from ui.cli.playing import add_play_flags, play


def add_arguments(parser: ArgumentParser) -> None:
    add_game_flags(parser)
    add_deck_flag(parser)
    add_party_deck_flag(parser)
    add = parser.add_argument
    add("--bots", type=int, default=0, metavar="N", help=_("how many of the seats bots take"))
    add("--table", default="", metavar="NAME", help=_("the name that others see"))
    add("--private", action="store_true", help=_("admit only holders of the invite"))
    add("--strict", action="store_true", help=_("no escrow: a player who vanishes ends a Lair match"))
    add("--sealed", action="store_true", help=_("keep the hands hidden after the match"))
    add(
        "--turn-clock",
        type=int,
        metavar="SECONDS",
        help=_("time for each move (default: none, or {seconds} at a party)").format(seconds=PARTY_CLOCK),
    )
    add("--no-hints", action="store_true", help=_("turn off the automatic notebook and the odds"))
    add(
        "--witnesses",
        type=int,
        default=0,
        metavar="N",
        help=_("wait for N people who hold no seat, but vote"),
    )
    add("--full-quorum", action="store_true", help=_("dropping a player takes over half of all who began"))
    add_play_flags(parser)


def run(arguments: Namespace) -> int:
    setup = setup_from(arguments)
    return play(arguments, lambda client: client.host(setup), hosting=True)


def setup_from(arguments: Namespace) -> Setup:
    spec, seats, options = chosen_game(arguments, arguments.bots + 1)
    bots = arguments.bots
    most = max(spec.seat_counts(options)) if arguments.seats is None else seats
    if not 0 <= bots < most:
        said = _("--bots cannot be {bots}: of {seats} seats, one is yours. Give 0 to {most}.")
        raise UserError(said.format(bots=bots, seats=most, most=most - 1))
    party = arguments.preset == "party"
    terms = TableTerms(
        arguments.strict,
        arguments.sealed,
        PARTY_CLOCK * party if arguments.turn_clock is None else arguments.turn_clock,
        not arguments.no_hints,
        arguments.witnesses,
        arguments.full_quorum,
    )
    levels = (arguments.bot_level,) * bots
    fitted = party and spec.pace.party(seats).items() <= options.items()
    setup = Setup(spec.name, seats, options, levels, terms, arguments.table, arguments.private, fitted)
    return replace(setup, deck=chosen_deck(arguments, spec.name), party_deck=arguments.party_deck)
