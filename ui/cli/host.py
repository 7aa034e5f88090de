"""`p2pliar host`: opens a table."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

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
    add("--bots", type=int, default=0, metavar="N", help="how many of the seats bots take")
    add("--table", default="", metavar="NAME", help="the name that others see")
    add("--private", action="store_true", help="admit only holders of the invite")
    add("--strict", action="store_true", help="no escrow: a player who vanishes ends a Lair match")
    add("--sealed", action="store_true", help="keep the hands hidden after the match")
    add(
        "--turn-clock",
        type=int,
        metavar="SECONDS",
        help=f"time for each move (default: none, or {PARTY_CLOCK} at a party)",
    )
    add("--no-hints", action="store_true", help="turn off the automatic notebook and the odds")
    add("--witnesses", type=int, default=0, metavar="N", help="wait for N people who hold no seat, but vote")
    add("--full-quorum", action="store_true", help="dropping a player takes over half of all who began")
    add_play_flags(parser)


def run(arguments: Namespace) -> int:
    setup = setup_from(arguments)
    return play(arguments, lambda client: client.host(setup), hosting=True)


def setup_from(arguments: Namespace) -> Setup:
    spec, seats, options = chosen_game(arguments, arguments.bots + 1)
    bots = arguments.bots
    most = max(spec.seat_counts(options)) if arguments.seats is None else seats
    if not 0 <= bots < most:
        raise UserError(f"--bots cannot be {bots}: of {most} seats, one is yours. Give 0 to {most - 1}.")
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
