"""How long each moment of Dice stays on a screen."""

from p2pliar.games.values import Moment

_SECONDS = {"roll": 1.1, "bid": 0.9, "call": 1.5, "spot-on": 1.5, "show": 3.2, "lose-die": 1.2, "out": 1.4}


def pause(moment: Moment) -> float:
    return _SECONDS.get(moment.event.kind, 0)
