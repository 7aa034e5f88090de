"""The lie-and-suspect turn as a small game, and its stored equilibria.

With six cards of each hand in sight, one player trails and one leads. Every possible last card falls on a
rung of a ladder, where a higher rung beats a lower one: the trailer has rungs 0, 2 and 4, the leader 1 and 3.
A situation is the chance of each rung, and the size of the bonus beside the pot.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from p2pliar.bots.stored import CERTAIN, stored_table
from p2pliar.games.poker.settlement import settle_showdown

TRAILER_RUNGS, LEADER_RUNGS = (0, 2, 4), (1, 3)
RUNGS = range(5)
CHANCE_STEPS = (0.0, 0.04, 0.1, 0.2, 0.35, 0.55, 0.8)
BONUS_STEPS = (0.0, 0.5, 1.5)
TABLE_NAME = "lie and suspect"


def own_rungs(rung: int) -> tuple[int, ...]:
    return LEADER_RUNGS if rung in LEADER_RUNGS else TRAILER_RUNGS


def other_rungs(rung: int) -> tuple[int, ...]:
    return TRAILER_RUNGS if rung in LEADER_RUNGS else LEADER_RUNGS


def decisions() -> Iterator[tuple[int, ...]]:
    """The order of a stored row: naming a rung when holding one, then suspecting the rung that was named."""
    for held in RUNGS:
        yield from ((held, named) for named in own_rungs(held))
    for held in RUNGS:
        yield from product([held], own_rungs(held), other_rungs(held))


_PLACES = {decision: place for place, decision in enumerate(decisions())}


class Equilibrium:
    """The stored solution of the nearest situation."""

    def __init__(self, chances: Sequence[float], bonus_per_pot: float) -> None:
        # A rung that has any card on it never rounds to nothing.
        steps = [1 + _nearest(CHANCE_STEPS[1:], chance) if chance else 0 for chance in chances[2:]]
        self._row = stored_table("poker", TABLE_NAME)[bytes([*steps, _nearest(BONUS_STEPS, bonus_per_pot)])]

    def names(self, held: int, named: int) -> float:
        return self._row[_PLACES[held, named]] / CERTAIN

    def suspects(self, held: int, named: int, other_named: int) -> float:
        return self._row[_PLACES[held, named, other_named]] / CERTAIN


def _nearest(steps: Sequence[float], value: float) -> int:
    return min(range(len(steps)), key=lambda place: abs(steps[place] - value))


@lru_cache(maxsize=4096)
def edge(
    pot: int,
    bonus: int,
    chips: tuple[int, int],
    card_winner: int | None,
    lies: tuple[bool, bool],
    suspects: tuple[bool, bool],
) -> float:
    """What a showdown is worth to player 0. Chips left in the bonus may go to either, so they count half."""
    caught = (lies[0] and suspects[1], lies[1] and suspects[0])
    settlement = settle_showdown(0, pot, bonus, chips, card_winner, suspects, caught)
    return (settlement.gain(0) - settlement.gain(1)) / 2
