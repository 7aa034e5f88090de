"""Trains the yardstick afresh, and plays it against `sharp`: `python -m tools.bots.yardstick`."""

import sys
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import product

from tools.bots.arena import Figure, chosen, measure, report_parser
from tools.bots.dice import echo

if find_spec("numpy") is None:
    sys.exit("The yardstick needs numpy. Install it with: pip install -e '.[train]'")

from tests.released.copies import ReleaseMissing
from tools.bots.yardstick.dice import DiceYardstick
from tools.bots.yardstick.duel import gain_over_value
from tools.bots.yardstick.lair import LairYardstick
from tools.bots.yardstick.poker import PokerYardstick
from tools.bots.yardstick.rival import Rival

MOST_GAIN_WITH_ONE_DIE = 0.004
MOST_EFFORT = 100
TWO_SEATS, EXACT = "dice, two seats", "dice, exact"
POKER_ROWS = {"ante=0": {"ante": 0}, "ante=10": {"ante": 10}, "ten rounds": {"ante": 20, "rounds": 10}}


def figures(rival: Rival, dice: DiceYardstick) -> Iterator[Figure]:
    poker = PokerYardstick(rival)
    yield Figure(TWO_SEATS, rival.strategy("dice"), hero=dice, ceiling=0.55)
    yield Figure("dice, four seats", rival.strategy("dice"), hero=dice, seats=4, ceiling=0.3)
    yield Figure("dice, the echo", rival.strategy("dice"), hero=echo, ceiling=0.45)
    for label, options in POKER_ROWS.items():
        yield Figure(f"poker, {label}", poker.opponent(), hero=poker, options=options, ceiling=0.55)
    yield Figure("lair, four seats", rival.strategy("lair"), hero=LairYardstick(rival), seats=4, ceiling=0.3)


def report_exact(rival: Rival) -> bool:
    """Whether the target for one die each is met."""
    met = True
    for dice, wild, spot_on in product((1, 2), (True, False), (False, True)):
        # The release never jumps past the low bids, so its tree for two dice is too large.
        if dice == 1 or not rival.released:
            gain = max(0, gain_over_value(rival.module("dice.sharp").sharp_mix, dice, wild, spot_on))
            print(f"{EXACT}, {dice} each, {wild=}, {spot_on=}: gains at most {gain:.5f}", flush=True)
            met &= dice > 1 or gain < MOST_GAIN_WITH_ONE_DIE
    return met


def main(arguments: list[str]) -> int:
    parser = report_parser("Trains opponents to beat `sharp`, and measures how often they do.")
    parser.add_argument("--release", action="store_true", help="play the first release's `sharp` instead")
    parser.add_argument("--effort", type=float, default=1.0, help="scales all watching and training")
    wanted = parser.parse_args(arguments)
    if not 0 < wanted.effort <= MOST_EFFORT:
        parser.error(f"give an effort above 0 and at most {MOST_EFFORT}")
    rival = Rival(wanted.release, wanted.seed, wanted.effort)
    dice = DiceYardstick(rival)
    try:
        rows = list(figures(rival, dice))
    except ReleaseMissing as missing:
        parser.error(f"--release {missing}")
    labels = chosen(parser, wanted, [*(row.label for row in rows), EXACT])
    met = True
    for row in (row for row in rows if row.label in labels):
        met &= measure(row.label.split(",")[0], row, wanted.matches, wanted.seed, timed=False)
        if row.label == TWO_SEATS and not rival.released:
            print(f"  No opponent can expect more than {dice.chance_of_the_match(5):.1%}.", flush=True)
    return int(not ((EXACT not in labels or report_exact(rival)) and met))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
