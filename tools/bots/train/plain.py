"""`casual` at Dice, for thousands of turns at once. A test holds it to the shipped bot.

An equilibrium leaves a plain player's mistakes unpunished. So training takes a share of the opponents to play
like this, while the rest answer as well as they can: a restricted Nash response (Johanson and others, 2007).
"""

import numpy as np

from p2pliar.bots.dice.simple import AS_GOOD, SAFE
from p2pliar.bots.network import Number
from p2pliar.games.dice.moves import FACES
from p2pliar.games.dice.odds import binomial, chance_per_die
from tools.bots.train.perceptron import Array

_MOST_DICE = 60
_FACE_ROWS = np.array(FACES)[:, None]
_HITS = [
    [(*binomial(dice, chance_per_die(6, wild)), *[0] * (_MOST_DICE - dice)) for dice in range(_MOST_DICE)]
    for wild in (False, True)
]
_EXACTLY = np.array(_HITS)
_AT_LEAST = np.array(
    [
        [[1, *(min(1, sum(row[least:])) for least in range(1, _MOST_DICE + 2))] for row in rows]
        for rows in _HITS
    ]
)
"""Both are by whether ones help the face, by unseen dice and by hits. They round as the game's odds do."""
_SAFELY = (_AT_LEAST >= SAFE).sum(2) - 1


def plain_moves(
    hits: Array, own: Number, unseen: Number, count: Number, face: Number, wild: Number, spot_on: Number
) -> tuple[Array, Array]:
    """By turn: the count that it would bid of each face, and the chances of those bids, a call and spot on.

    `hits` is by face and turn. `count` and `face` are the standing bid's, or 0.
    """
    helped = (wild & (_FACE_ROWS > 1)).astype(int)

    def odds(counts: Number) -> Array:
        return np.asarray(_AT_LEAST[helped, unseen, np.maximum(0, counts - hits)])

    lowest = np.broadcast_to(count + (face >= _FACE_ROWS) + (count == 0), hits.shape)
    safest = hits + _SAFELY[helped, unseen]
    safest *= safest >= lowest
    safe = safest.any(0)
    raises = np.where(lowest <= own + unseen, odds(lowest), -1)
    standing = face == _FACE_ROWS
    call = 1 - (odds(count) * standing).sum(0)
    exact = (_EXACTLY[helped, unseen, count - hits] * (count >= hits) * standing).sum(0) * spot_on
    challenges = ~safe & (count > 0) & (np.maximum(call, exact) >= raises.max(0))
    bids = np.where(safe, safest == safest.max(0), raises >= np.maximum(0, raises.max(0) - AS_GOOD))
    weights = np.vstack([bids & ~challenges, challenges & (call >= exact), challenges & (call < exact)])
    return np.where(safe, safest, lowest).T, (weights / weights.sum(0)).T
