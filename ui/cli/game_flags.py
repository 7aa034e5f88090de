"""The flags that choose a game, its seats and its options, shared by `host` and `simulate`."""

from argparse import ArgumentParser, Namespace
from typing import get_args

from languages import _
from p2pliar.games import GAME_NAMES, all_specs
from p2pliar.games.base import GameSpec
from p2pliar.games.options import (
    check_seats,
    find_game,
    options_help,
    parse_option_flags,
    resolve_options,
    spelled_out,
)
from p2pliar.games.spelling import listed
from p2pliar.rules_file import read_rules
from p2pliar.table.setup import Preset
from ui.cli.language import RawWideHelp


class _HelpWithOptions(RawWideHelp):
    """Loads the games only when help is asked for."""

    def add_text(self, text: str | None) -> None:
        if text == _EVERY_OPTION:
            text = "\n\n".join(map(options_help, all_specs()))
        super().add_text(text)


_EVERY_OPTION = "(every game's options)"  # Not translated: a marker.


def add_game_flags(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=listed(GAME_NAMES))
    parser.add_argument("--seats", type=int, metavar="N", help=_("all seats, bots included"))
    parser.add_argument(
        "--preset",
        type=str.lower,
        choices=get_args(Preset),
        default="classic",
        help=_("party fits the options to the seats, for a short match; --rules and --option override it"),
    )
    parser.add_argument(
        "--option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=_("one of the game's options, listed below; repeatable, and it overrides --rules"),
    )
    parser.add_argument(
        "--rules",
        action="append",
        default=[],
        metavar="FILE.toml",
        help=_("the same options, one name = value a line; repeatable, and a later file overrides"),
    )
    parser.epilog = _EVERY_OPTION
    parser.formatter_class = _HelpWithOptions


def chosen_game(arguments: Namespace, least_seats: int = 0) -> tuple[GameSpec, int, dict[str, str | int]]:
    """`least_seats` raises the game's usual number, and not one that was given."""
    spec = find_game(arguments.game)
    from_file = {name: value for path in arguments.rules for name, value in read_rules(spec, path).items()}
    given = from_file | spelled_out(spec, parse_option_flags(arguments.option))
    options = resolve_options(spec, given)
    usual = max(spec.default_seats, min(least_seats, max(spec.seat_counts(options))))
    seats: int = usual if arguments.seats is None else arguments.seats
    check_seats(spec, options, seats)
    for name, value in spec.pace.party(seats).items() if arguments.preset == "party" else ():
        if name not in given and not spec.conflict(options | {name: value}):
            options[name] = value
    return spec, seats, options
