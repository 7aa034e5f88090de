"""`p2pliar simulate`: bots play, and every event is printed as a line of JSON."""

import json
import secrets
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import partial

from p2pliar.bots import LEVELS
from p2pliar.errors import UserError
from p2pliar.games.deck_fit import check_fit
from p2pliar.games.spelling import listed
from p2pliar.games.values import End, Prompt, Start, as_json
from p2pliar.simulation import OUTSIDE, levels_by_seat, simulate
from ui.cli.deck_flag import add_deck_flag, chosen_deck
from ui.cli.game_flags import add_game_flags, chosen_game
from ui.json_moves import MoveLines, move_index
from ui.present.language import _


def add_arguments(parser: ArgumentParser) -> None:
    add_game_flags(parser)
    add_deck_flag(parser)
    parser.add_argument("--matches", type=int, default=1, metavar="N", help=_("how many to play (default 1)"))
    parser.add_argument("--seed", type=int, metavar="N", help=_("the same seed plays the same matches"))
    parser.add_argument(
        "--bots",
        default="casual",
        metavar="LEVEL[,LEVEL...]",
        help=_(
            "{levels}, by seat and repeating (default casual). "
            "A seat with the level {outside} is played from standard input"
        ).format(levels=listed(LEVELS), outside=OUTSIDE),
    )


def run(arguments: Namespace) -> int:
    spec, seats, options = chosen_game(arguments)
    if deck := chosen_deck(arguments, spec.name):
        check_fit(spec.name, options, seats, len(deck.pairs))
    levels = levels_by_seat(arguments.bots, seats)
    if arguments.matches < 1:
        raise UserError(_("--matches cannot be {count}. Give 1 or more.").format(count=arguments.matches))
    seed = secrets.randbits(64) if arguments.seed is None else arguments.seed
    you = {"you": levels.index(OUTSIDE)} if levels.count(OUTSIDE) == 1 else {}
    for event in simulate(spec, options, levels, arguments.matches, seed, partial(_ask, MoveLines()), deck):
        line = as_json(event)
        if isinstance(event, Start) and isinstance(line, dict):
            line |= you
        print(json.dumps(line), flush=isinstance(event, End))
    return 0


def _ask(lines: MoveLines, prompt: Prompt) -> int:
    ask = json.dumps(
        as_json({"event": "ask", "seat": prompt.seat, "view": prompt.view, "moves": prompt.moves})
    )
    while True:
        print(ask, flush=True)
        if not (line := lines.read()):
            raise UserError(_('Standard input ended while a move was due. Answer every "ask" with one line.'))
        try:
            return move_index(line, prompt.moves)
        except UserError as error:
            with suppress(OSError):  # A program that does not care for words may still be playing.
                print(error, file=sys.stderr, flush=True)
