"""`p2pliar simulate`: bots play, and every event is printed as a line of JSON."""

import json
import secrets
from argparse import ArgumentParser, Namespace

from p2pliar.bots import LEVELS
from p2pliar.errors import UserError
from p2pliar.games.spelling import listed
from p2pliar.games.values import End, as_json
from p2pliar.simulation import levels_by_seat, simulate
from ui.cli.game_flags import add_game_flags, chosen_game


def add_arguments(parser: ArgumentParser) -> None:
    add_game_flags(parser)
    parser.add_argument("--matches", type=int, default=1, metavar="N", help="how many to play (default 1)")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed plays the same matches")
    parser.add_argument(
        "--bots",
        default="casual",
        metavar="LEVEL[,LEVEL...]",
        help=f"{listed(LEVELS)}, by seat and repeating (default casual)",
    )


def run(arguments: Namespace) -> int:
    spec, seats, options = chosen_game(arguments)
    levels = levels_by_seat(arguments.bots, seats)
    if arguments.matches < 1:
        raise UserError(f"--matches cannot be {arguments.matches}. Give 1 or more.")
    seed = secrets.randbits(64) if arguments.seed is None else arguments.seed
    for event in simulate(spec, options, levels, arguments.matches, seed):
        print(json.dumps(as_json(event)), flush=isinstance(event, End))
    return 0
