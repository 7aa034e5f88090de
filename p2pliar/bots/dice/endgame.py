"""Two seats and few dice: play from a stored equilibrium.

A row lists pairs of a move's number and its weight. Bids are numbered by rank, and the call and spot on
follow them. There is no row for a bid that cannot hold.
"""

from collections.abc import Sequence

from p2pliar.bots.stored import stored_table
from p2pliar.games.dice.moves import Call, DiceMove, SpotOn, all_bids, rank_of
from p2pliar.games.dice.odds import odds
from p2pliar.games.dice.view import DiceView

MOST_DICE = 4


def table_name(own_dice: int, other_dice: int, opened: bool, wild: bool, spot_on: bool) -> str:
    return f"{own_dice} against {other_dice}, {opened=}, {wild=}, {spot_on=}"


def remembered(bids: tuple[int, ...], dice_in_play: int) -> tuple[int, ...]:
    """With one die each, the whole round. With more that is too much to store, so the last two bids."""
    return bids if dice_in_play == 2 else bids[-2:]


def row_key(cup: Sequence[int], memory: Sequence[int]) -> bytes:
    return bytes((*sorted(cup), *memory))


def endgame_mix(view: DiceView) -> dict[DiceMove, float] | None:
    """The moves and their weights, or None where nothing is stored."""
    total = view.dice_in_play
    if total > MOST_DICE or sum(map(bool, view.dice)) != 2:
        return None
    if view.bid and odds(view, view.bid.count, view.bid.face) == 0:
        return {Call(): 1}
    cup = view.own_dice
    name = table_name(len(cup), total - len(cup), len(view.bids) % 2 == 0, view.wild, view.spot_on)
    memory = remembered(tuple(rank_of(bid.count, bid.face) for bid in view.bids), total)
    row = stored_table("dice", name).get(row_key(cup, memory))
    if row is None:
        return None
    moves: list[DiceMove] = [*all_bids(total), Call(), SpotOn()]
    return {moves[number]: weight for number, weight in zip(row[::2], row[1::2], strict=True)}
