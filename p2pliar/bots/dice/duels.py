"""Two seats: play from a stored near-equilibrium, which remembers the whole round.

A table maps a line, the ranks of the bids so far, to one entry for each cup, with `SEPARATOR` between them.
An entry lists pairs of a move's number and its weight. The call is number 0, spot on is 1, and the raises
follow from the lowest. An empty entry or a missing line means a call, and the solver has allowed for that.
"""

from collections.abc import Sequence
from functools import cache

from p2pliar.bots.dice.cups import cups
from p2pliar.bots.stored import stored_table
from p2pliar.games.dice.moves import Call, DiceMove, SpotOn, all_bids, rank_of
from p2pliar.games.dice.view import DiceView

SEPARATOR = b"\xff"
CALL, SPOT_ON, FIRST_RAISE = 0, 1, 2


def table_name(own_dice: int, other_dice: int, opened: bool, wild: bool, spot_on: bool) -> str:
    # Not translated: a key.
    return f"{own_dice} against {other_dice}, {opened=}, {wild=}, {spot_on=}"


def lowest_bid(dice_in_play: int, wild: bool) -> int:
    """The rank below which `sharp` never bids. Skipping the safe bids keeps a round short enough to solve."""
    return (dice_in_play - 2) * (2 if wild else 1)


def line_of(ranks: Sequence[int], lowest: int) -> bytes:
    """All openings below the lowest bid count as one, which is always raised."""
    return bytes(max(rank, lowest - 1) for rank in ranks)


def weights_in(entry: bytes) -> dict[int, int]:
    return dict(zip(entry[::2], entry[1::2], strict=True)) or {CALL: 1}


def duel_mix(view: DiceView) -> dict[DiceMove, float]:
    """The moves and their weights."""
    cup, in_play = view.own_dice, view.dice_in_play
    line = line_of([rank_of(bid.count, bid.face) for bid in view.bids], lowest_bid(in_play, view.wild))
    name = table_name(len(cup), in_play - len(cup), len(line) % 2 == 0, view.wild, view.spot_on)
    row = stored_table("dice", name).get(line)
    entry = row.split(SEPARATOR)[_cup_numbers(len(cup))[tuple(sorted(cup))]] if row else b""
    moves: Sequence[DiceMove] = (Call(), SpotOn(), *all_bids(in_play)[line[-1] + 1 if line else 0 :])
    return {moves[number]: weight for number, weight in weights_in(entry).items()}


@cache
def _cup_numbers(dice: int) -> dict[tuple[int, ...], int]:
    return {cup: number for number, cup in enumerate(cups(dice))}
