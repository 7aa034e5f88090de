"""What a perfect opponent wins against a Dice strategy when each seat has one die.

The opponent remembers the whole round and knows the strategy. This shares no code with the trainer.
"""

from p2pliar.games.dice.moves import Bid, Call, SpotOn
from p2pliar.games.dice.view import BiddingHabits, DiceView, PlacedBid

FACES = range(1, 7)
BIDS = [(count, face) for count in (1, 2) for face in FACES]


def best_response(mix, *, opens, wild, spot_on):
    """The opponent's chance of winning. Seat 0 is the strategy: `mix(view, moves)` gives weights."""

    def caller_wins(kind, bid, dice):
        total = sum(die == bid.face or (wild and die == 1) for die in dice)
        return total == bid.count if kind == "spot-on" else total < bid.count

    def view(die, bids):
        starter = bids[0].seat if bids else 0
        dice, habits = ((die,), (None,)), (BiddingHabits(), BiddingHabits())
        return DiceView(0, wild, spot_on, 1, starter, 0, (1, 1), dice, bids, None, (None, None), habits)

    def moves(bids):
        standing = (bids[-1].count, bids[-1].face) if bids else (0, 0)
        challenges = [Call(), SpotOn()][: 1 + spot_on] if bids else []
        return challenges + [Bid(*bid) for bid in BIDS if bid > standing]

    def strategy_moves(own, reach, bids):
        branches = {}
        for die, chance in reach.items():
            weights = mix(view(die, bids), moves(bids))
            for move, weight in weights.items():
                branches.setdefault(move, {})[die] = chance * weight / sum(weights.values())
        return sum(
            opponent_moves(own, branch, (*bids, PlacedBid(0, move.count, move.face)))
            if move.kind == "bid"
            else sum(p for die, p in branch.items() if not caller_wins(move.kind, bids[-1], (own, die)))
            for move, branch in branches.items()
        )

    def opponent_moves(own, reach, bids):
        return max(
            strategy_moves(own, reach, (*bids, PlacedBid(1, move.count, move.face)))
            if move.kind == "bid"
            else sum(p for die, p in reach.items() if caller_wins(move.kind, bids[-1], (own, die)))
            for move in moves(bids)
        )

    first = opponent_moves if opens else strategy_moves
    return sum(first(own, dict.fromkeys(FACES, 1 / 6), ()) for own in FACES) / 6


def gain_over_value(mix, *, wild, spot_on):
    """A bound on what the opponent gains over the game's value in either seat, as a chance of winning.

    The values of the two seats add up to 1 and neither gain is negative, so each is at most their sum.
    """
    return sum(best_response(mix, opens=opens, wild=wild, spot_on=spot_on) for opens in (True, False)) - 1
