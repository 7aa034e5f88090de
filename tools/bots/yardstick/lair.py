"""The yardstick for Lair: `sharp`'s search, with a learned reading of the rival and the best of some tactics.

It watches matches with open hands, and learns how the way a pair was handled tells which card is true.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import exp, log
from random import Random

from p2pliar.bots import Strategy
from p2pliar.bots.lair.beliefs import Beliefs
from p2pliar.bots.lair.sharp import Mind
from p2pliar.bots.network import Dilemma, Network
from p2pliar.games.lair.cards import partner_of
from p2pliar.games.lair.moves import Claim, Pass
from p2pliar.games.lair.notes import Action, CardNote, CardPlace
from p2pliar.games.lair.view import LairView
from p2pliar.games.values import Move
from tools.bots.arena import contest, play_match
from tools.bots.yardstick.rival import Example, Rival, fitted

SEATS = 4
_READING = "reading"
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


def _handling(view: LairView, note: CardNote) -> list[float]:
    """The card's first and latest layings by rivals, and who took it back."""
    laid = [step for step in note.steps if step.action is Action.LAID and step.seat != view.you]
    taken = [step for step in note.steps if step.action is Action.RECLAIMED and step.seat != view.you]
    features: list[float] = [len(laid) / 2, note.place is CardPlace.TABLE, note.place is CardPlace.UNKNOWN]
    for step in (laid[:1] + laid[-1:]) or (None, None):
        back = [each for each in taken if step and each.round == step.round]
        features += [step is not None and len(step.followers) == count for count in range(SEATS)]
        features += [min(step.round, 6) / 3, step.seat in note.dealt_to] if step else [0, 0]
        features += [
            any(step and each.seat == step.seat for each in back),
            any(each.followers for each in back),
        ]
    return features


def _pairs_in_doubt(view: LairView, beliefs: Beliefs) -> Iterator[Dilemma[str]]:
    notes = view.notebook.cards
    for pair in zip(notes[::2], notes[1::2], strict=True):
        if pair[0].truth is None and any(note.steps for note in pair):
            first, second = (_handling(view, note) for note in pair)
            chance = min(0.995, max(0.005, beliefs.true(pair[0].card)))
            odds = log(chance / (1 - chance)) / 2
            rows = [[odds, *first, *second], [-odds, *second, *first]]
            yield Dilemma(_READING, rows, 1, {(row, 0): note.card for row, note in enumerate(pair)})


class _LearnedBeliefs(Beliefs):
    def __init__(self, view: LairView, random: Random, reading: Network) -> None:
        super().__init__(view, random)
        for dilemma in list(_pairs_in_doubt(view, self)):
            (first,), (second,) = map(reading.scores, dilemma.rows)
            self._believe(dilemma.moves[0, 0], 1 / (1 + exp(second - first)))


class _Tactician(Mind):
    def __init__(self, view: LairView, random: Random, reading: Network, tactic: Tactic) -> None:
        super().__init__(view, random)
        self._reading, self._tactic = reading, tactic

    @cached_property
    def beliefs(self) -> Beliefs:
        return _LearnedBeliefs(self.view, self._random, self._reading)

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
        return _Tactician(view, random, self._reading, tactic).choose(moves)

    @cached_property
    def _reading(self) -> Network:
        matches = range(self._rival.scaled(_WATCHED_MATCHES))
        examples = [example for match in matches for example in self._watch(match)]
        return Network(fitted(examples, self._rival.seed)[_READING].table())

    def _watch(self, match: int) -> list[Example]:
        strategy, truths, seen = self._rival.strategy("lair"), set[str](), list[Dilemma[str]]()

        def watched(view: LairView, moves: Sequence[Move], random: Random) -> Move:
            truths.update(
                held.card if held.truth else partner_of(held.card)
                for held in view.hand
                if held.truth is not None
            )
            # One turn tells much the same as the next.
            if random.random() < 0.12:
                seen.extend(_pairs_in_doubt(view, Beliefs(view, random)))
            return strategy(view, moves, random)

        play_match("lair", [watched] * SEATS, seed=f"watching {self._rival.seed} {match}")
        return [(each, card) for each in seen for card in each.moves.values() if card in truths]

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
