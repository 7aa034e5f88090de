"""The strength of the Liar's Lair bots: `python -m tools.bots.lair`.

`python -m tools.bots.lair seats` gives each seat's win share instead, counted from the first starter.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random

from p2pliar.bots import Strategy, decide, strategy_of
from p2pliar.games.lair import SPEC
from p2pliar.games.lair.events import RoundBegan
from p2pliar.games.lair.moves import CardMove, Claim, Play, Reclaim
from p2pliar.games.lair.notes import Action
from p2pliar.games.lair.view import LairView
from p2pliar.games.values import Move, Options
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.open import OpenReferee, SeededChance
from tools.bots.arena import Figure, Share, report

casual = strategy_of("lair", "casual")


def last_seat_rush(view: LairView, moves: Sequence[Move], random: Random) -> Move:
    """Sheds a lie from the last seat, reclaims first, does both again, and claims in its second round.

    Until it lays last it plays as `casual`.
    """
    laid = [step for step in view.notebook.history if step.seat == view.you and step.action is Action.LAID]
    began = [step.round for step in laid if not step.followers and step.round >= view.round - 1]
    note, cards = view.notebook.note, [move for move in moves if isinstance(move, CardMove)]
    if isinstance(moves[-1], Play) and (began or len(view.to_lay) == 1):
        on_table = {card.card for card in view.table}
        lies = [move for move in cards if note(move.card).truth is False]
        lies = [move for move in lies if view.notebook.partner(move.card).card not in on_table]
        if lies:
            return max(lies, key=lambda move: view.notebook.partner(move.card).seat != view.you)
    if isinstance(moves[-1], Reclaim) and began:
        # The earlier a card was laid, the likelier it is true.
        hand = {held.card for held in view.hand}
        return max(
            cards,
            key=lambda move: (
                view.notebook.partner(move.card).card not in hand,
                {True: 2, None: 1, False: 0}[note(move.card).truth],
            ),
        )
    if isinstance(moves[-1], Claim) and view.round - 1 in began and not view.notebook.outlooks[0].doomed:
        return moves[1]
    return casual(view, moves, random)


FIGURES = [
    Figure("casual, four seats", "casual", 0.7, seats=4),
    Figure("casual, eight seats", "casual", 0.55, seats=8),
    Figure("the last-seat rush, four seats", last_seat_rush, 1 / 4, seats=4),
    Figure("the last-seat rush, six seats", last_seat_rush, 1 / 6, seats=6),
    Figure("casual, original edition, four seats", "casual", seats=4, options={"edition": "original"}),
]

TABLES: dict[str, Options] = {
    "standard": {},
    "starter-moves=right": {"starter-moves": "right"},
    "hand=6": {"hand": 6},
    "mix=random": {"mix": "random"},
    "edition=original": {"edition": "original"},
}


PLAYERS = {"casual": casual, "sharp": strategy_of("lair", "sharp"), "rush": last_seat_rush}


def shares_from_starter(
    strategy: Strategy, seats: int, options: Options, matches: int, seed: str
) -> tuple[list[Share], float]:
    """By place in the first round's order of laying; and the mean number of rounds."""
    wins, rounds = Counter[int](), 0
    for match in range(matches):
        chance, random = SeededChance(f"{seed} {match} chance"), Random(f"{seed} {match}")
        referee = OpenReferee(SPEC, seats, {**SPEC.defaults, **options}, chance, Viewpoint(with_views=False))
        (winner,) = referee.play(partial(decide, strategy, random=random)).winners
        starters = [
            moment.event.starter for moment in referee.moments if isinstance(moment.event, RoundBegan)
        ]
        wins[(winner - starters[0]) % seats] += 1
        rounds += len(starters)
    return [Share(wins[place], matches) for place in range(seats)], rounds / matches


def report_seats(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(description="Measures each seat's win share in Liar's Lair.")
    parser.add_argument("--matches", type=int, default=1000, help="for each table")
    parser.add_argument("--seats", type=int, default=6, choices=range(3, 9))
    parser.add_argument("--player", default="sharp", choices=PLAYERS)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--only", choices=TABLES)
    wanted = parser.parse_args(arguments)
    for label in [wanted.only] if wanted.only else TABLES:
        shares, rounds = shares_from_starter(
            PLAYERS[wanted.player], wanted.seats, TABLES[label], wanted.matches, wanted.seed
        )
        print(f"{label}, {rounds:.1f} rounds a match", *shares, sep="\n  ", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(report_seats(sys.argv[2:]) if sys.argv[1:2] == ["seats"] else report("lair", FIGURES))
