"""The yardstick for Lair: `sharp`'s search, with a further reading of the rival and the best of some tactics.

It watches matches with open hands, and learns how the way a pair was handled tells which card is true.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random

from p2pliar.bots import Strategy
from p2pliar.bots.lair.reading import READING, stored_readings
from p2pliar.bots.lair.sharp import Mind
from p2pliar.bots.network import Network
from p2pliar.games.lair.moves import Claim, Pass
from p2pliar.games.lair.view import LairView
from p2pliar.games.values import Move
from tools.bots.arena import contest
from tools.bots.train.fitting import fitted
from tools.bots.train.lair import watch
from tools.bots.train.perceptron import QuickNetwork
from tools.bots.yardstick.rival import Rival

SEATS = 4
_WATCHED_MATCHES, _TRIAL_MATCHES = 400, 200


@dataclass(frozen=True)
class Tactic:
    volunteers: bool | None = None
    claims_above: float | None = None
    lying: float = 1.0
    """Scales the worth of laying a lie."""


TACTICS = [
    Tactic(),
    Tactic(volunteers=True),
    Tactic(volunteers=False),
    Tactic(claims_above=0.4),
    Tactic(claims_above=0.6),
    Tactic(claims_above=0.8),
    Tactic(lying=0.85),
    Tactic(lying=1.2),
]


class _Tactician(Mind):
    def __init__(self, view: LairView, random: Random, readings: Sequence[Network], tactic: Tactic) -> None:
        super().__init__(view, random, readings)
        self._tactic = tactic

    def gains_by_starting(self) -> bool:
        return super().gains_by_starting() if self._tactic.volunteers is None else self._tactic.volunteers

    def worth_laying(self, card: str) -> float:
        return super().worth_laying(card) * (self._tactic.lying if self.beliefs.true(card) < 0.3 else 1)

    def claim(self) -> Move:
        if self._tactic.claims_above is None:
            return super().claim()
        claim = self.view.rules.claims[0]
        return Claim(claim) if self.chances.holds(claim, self.hand) > self._tactic.claims_above else Pass()


class LairYardstick:
    def __init__(self, rival: Rival) -> None:
        self._rival = rival

    def __call__(self, view: LairView, moves: Sequence[Move], random: Random) -> Move:
        return self._play(self._tactic, view, moves, random)

    def _play(self, tactic: Tactic, view: LairView, moves: Sequence[Move], random: Random) -> Move:
        return _Tactician(view, random, [*self._rivals_readings(view), self._reading], tactic).choose(moves)

    def _rivals_readings(self, view: LairView) -> list[Network]:
        return [] if self._rival.released else stored_readings(view)

    @cached_property
    def _reading(self) -> Network:
        rival = self._rival
        seeds = [f"watching {rival.seed} {match}" for match in range(rival.scaled(_WATCHED_MATCHES))]
        examples = [
            each for seed in seeds for each in watch(self._rivals_readings, SEATS, seed, corrected=True)
        ]
        return QuickNetwork(fitted(examples, rival.seed)[READING])

    @cached_property
    def _tactic(self) -> Tactic:
        """By successive halving, on the same deals for every tactic."""
        rival, wins, left = self._rival, dict.fromkeys(TACTICS, 0), TACTICS
        while len(left) > 1:
            matches, seed = rival.scaled(_TRIAL_MATCHES * 2 // len(left)), f"trial {rival.seed} {len(left)}"
            for tactic in left:
                hero: Strategy = partial(self._play, tactic)
                trial = contest("lair", hero, rival.strategy("lair"), seats=SEATS, matches=matches, seed=seed)
                wins[tactic] += trial.wins
            left = sorted(left, key=wins.__getitem__, reverse=True)[: len(left) // 2]
        print(f"  It plays with {left[0]}.", flush=True)
        return left[0]
