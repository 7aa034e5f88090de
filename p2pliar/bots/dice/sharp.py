"""The `sharp` Dice player. It ignores habits, since an opponent can put them on."""

from collections.abc import Sequence
from random import Random

from p2pliar.bots.dice.duels import duel_mix
from p2pliar.bots.dice.position import BIDDING, dice_dilemma
from p2pliar.bots.dice.simple import lowest_raises
from p2pliar.bots.network import draw, stored_network
from p2pliar.games.dice.moves import Call, DiceMove
from p2pliar.games.dice.odds import odds
from p2pliar.games.dice.view import DiceView


def play_sharp(view: DiceView, moves: Sequence[DiceMove], random: Random) -> DiceMove:
    return draw(sharp_mix(view, moves), random)


def sharp_mix(view: DiceView, moves: Sequence[DiceMove]) -> dict[DiceMove, float]:
    """The moves that it may make, with their weights."""
    holds = odds(view, view.bid.count, view.bid.face) if view.bid else 1
    if holds == 0:
        return {Call(): 1}
    if sum(map(bool, view.dice)) == 2:
        mix = duel_mix(view)
    else:
        mix = stored_network("dice", BIDDING).mix(dice_dilemma(view))
    # Anything is better than calling a bid that one's own dice prove.
    if holds == 1 and Call() in mix and (raises := lowest_raises(moves)):
        best = max(raises, key=lambda bid: odds(view, bid.count, bid.face))
        mix[best] = mix.get(best, 0) + mix.pop(Call())
    return mix
