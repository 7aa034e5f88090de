"""A best response in two-seat Dice, by search of the round's tree. It shares no code with the solver.

The searcher remembers every bid, and knows the chance of each of the rival's moves with each cup. It never
sees the rival's cup. A line is the ranks of the bids so far.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from p2pliar.bots.dice.cups import chances, cups, hits
from p2pliar.games.dice.moves import FACES, Bid, Call, DiceMove, SpotOn, all_bids, rank_of
from p2pliar.games.dice.view import BiddingHabits, DiceView, PlacedBid
from tools.bots.train.perceptron import Array

Mixer: TypeAlias = Callable[[DiceView, list[DiceMove]], Mapping[DiceMove, float]]
_SURPRISE = 1e-4


@dataclass(frozen=True)
class Duel:
    own_dice: int
    rival_dice: int
    opens: bool
    wild: bool = True
    spot_on: bool = False

    @property
    def bids(self) -> int:
        """Moves are numbered by the rank of the bid. The call and spot on follow."""
        return len(FACES) * (self.own_dice + self.rival_dice)

    def moves(self) -> list[DiceMove]:
        return [*all_bids(self.own_dice + self.rival_dice), Call(), SpotOn()]

    def number_of(self, move: DiceMove) -> int:
        return rank_of(move.count, move.face) if isinstance(move, Bid) else self.bids + (move == SpotOn())


class DuelModel:
    """Asks the rival's own code what it would do. Every line is searched, so the response is exact."""

    least = 0.0
    """After a line rarer than this, the searcher plans only to challenge."""

    def __init__(self, duel: Duel, mixer: Mixer) -> None:
        self.duel, self._mixer = duel, mixer

    def lowest_opening(self) -> int:
        return 0

    def raises_to_search(self, line: bytes) -> Iterable[int]:
        """The rival is taken to call any other raise."""
        return range(line[-1] + 1 if line else 0, self.duel.bids)

    def answers(self, line: bytes, held: Array) -> Array:
        """The chance of each move with each of the cups that `held` numbers."""
        duel, every = self.duel, self.duel.moves()
        raises = all_bids(duel.own_dice + duel.rival_dice)
        bids = tuple(
            PlacedBid((len(line) - place) % 2, raises[rank].count, raises[rank].face)
            for place, rank in enumerate(line)
        )
        moves = [*every[duel.bids :][: 1 + duel.spot_on], *raises[line[-1] + 1 :]] if line else every[:-2]
        counts, habits = (duel.rival_dice, duel.own_dice), (BiddingHabits(), BiddingHabits())
        weights = np.zeros((len(every), len(held)))
        for place, cup in enumerate(held):
            dice = (cups(duel.rival_dice)[cup], (None,) * duel.own_dice)
            view = DiceView(
                0,
                duel.wild,
                duel.spot_on,
                1,
                len(line) % 2,
                0,
                counts,
                dice,
                bids,
                None,
                (None, None),
                habits,
            )
            for move, weight in self._mixer(view, moves).items():
                weights[duel.number_of(move), place] = weight
        return np.asarray(weights / weights.sum(0))


class DuelSearch:
    """`reach` is the chance of each of the rival's cups together with a line. Worths are by own cup."""

    def __init__(self, model: DuelModel) -> None:
        self._model, self._duel = model, model.duel
        duel, ranks = model.duel, np.arange(model.duel.bids)
        own, rival = (
            np.array([hits(dice, face, duel.wild) for face in FACES])
            for dice in (duel.own_dice, duel.rival_dice)
        )
        levels = np.arange(duel.rival_dice + 3)
        self._at_least = (rival[:, None, :] >= levels[:, None]).reshape(-1, rival.shape[1]).astype(float)
        needed = (ranks // len(FACES) + 1)[:, None] - own[ranks % len(FACES)]
        self._holds, self._exceeded = (
            (ranks % len(FACES))[:, None] * len(levels) + np.clip(needed + more, 0, levels[-1])
            for more in (0, 1)
        )
        """By bid and own cup, places in a tally of the rival's hits."""
        self._best: dict[bytes, Array] = {}
        self._prior = np.array(chances(duel.rival_dice))
        by_cup = (self._own_turn if duel.opens else self._rival_turn)(b"", self._prior)
        self.chance_of_winning = float(by_cup @ chances(duel.own_dice))

    def best_move(self, line: bytes, cup: Iterable[int]) -> DiceMove:
        if line not in self._best:
            reach = self._prior.copy()
            for place in range(self._duel.opens, len(line), 2):
                reach *= self._model.answers(line[:place], np.arange(len(reach)))[line[place]] + _SURPRISE
            # Enough for a look at one's own raises, and little further.
            self._own_turn(line, reach / reach.sum() * (2 * self._model.least or 1))
        cup_number = cups(self._duel.own_dice).index(tuple(sorted(cup)))
        return self._duel.moves()[int(self._best[line][cup_number])]

    def _own_turn(self, line: bytes, reach: Array) -> Array:
        duel, model, tally = self._duel, self._model, self._at_least @ reach
        worth = np.full((duel.bids + 2, self._holds.shape[1]), -1.0)
        if line:
            worth[duel.bids] = reach.sum() - tally[self._holds[line[-1]]]
            if duel.spot_on:
                worth[duel.bids + 1] = tally[self._holds[line[-1]]] - tally[self._exceeded[line[-1]]]
        if reach.sum() > model.least:
            lowest = line[-1] + 1 if line else model.lowest_opening()
            worth[lowest : duel.bids] = tally[self._holds[lowest:]]
            for rank in model.raises_to_search(line):
                worth[rank] = self._rival_turn(line + bytes([rank]), reach)
            self._best[line] = worth.argmax(0).astype(np.uint8)
        return np.asarray(worth.max(0))

    def _rival_turn(self, line: bytes, reach: Array) -> Array:
        bids, (held,) = self._duel.bids, reach.nonzero()
        after = np.zeros((bids + 2, len(reach)))
        after[:, held] = self._model.answers(line, held) * reach[held]
        worth = np.zeros(self._holds.shape[1])
        if line:
            called, exact = after[bids:] @ self._at_least.T
            holds, exceeded = self._holds[line[-1]], self._exceeded[line[-1]]
            worth += called[holds] + after[bids + 1].sum() - exact[holds] + exact[exceeded]
        for rank in np.flatnonzero(after[:bids].any(1)):
            worth += self._own_turn(line + bytes([rank]), after[rank])
        return worth


def gain_over_value(mixer: Mixer, dice: int, wild: bool = True, spot_on: bool = False) -> float:
    """A bound on what an exact best response gains over the game's value, as a chance of winning.

    The values of the two seats add up to 1 and neither gain is negative, so each is at most their sum.
    """
    duels = (Duel(dice, dice, opens, wild, spot_on) for opens in (True, False))
    return sum(DuelSearch(DuelModel(duel, mixer)).chance_of_winning for duel in duels) - 1
