"""The `sharp` level: samples beliefs from all that its seat has seen, and searches its own coming turns."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import prod
from random import Random

from p2pliar.bots.lair.beliefs import Beliefs
from p2pliar.bots.lair.chances import Chances
from p2pliar.bots.lair.reading import beliefs_after, stored_readings
from p2pliar.bots.lair.search import FINDING, SOUND, SURVIVAL, UNSOUND, Search, still_there
from p2pliar.bots.network import Network
from p2pliar.games.lair.cards import partner_of
from p2pliar.games.lair.moves import CardMove, Challenge, Claim, Give, Pass, Play, Put, Volunteer
from p2pliar.games.lair.view import LairView
from p2pliar.games.values import Move

WHIM = 0.03
"""Moves within this share of the best are mixed, so that a lie is not always laid at the same moment."""
PATIENT_ROUNDS = 8
IMPATIENCE = 0.03
"""After that many rounds with nobody out, waiting is worth this much less each round, so matches end."""
RIVAL_CLAIMS = 0.8
"""That a rival whose hand would win knows it."""


def sharp(view: LairView, moves: Sequence[Move], random: Random) -> Move:
    return Mind(view, random, stored_readings(view)).choose(moves)


class Mind:
    def __init__(self, view: LairView, random: Random, readings: Sequence[Network]) -> None:
        self.view, self._readings = view, readings
        self.hand = [held.card for held in view.hand]
        self._random = random

    def choose(self, moves: Sequence[Move]) -> Move:
        def best(worth: Callable[[str], float]) -> Move:
            cards = [move for move in moves if isinstance(move, CardMove)]
            return max(cards, key=lambda move: worth(move.card) * (1 - WHIM * self._random.random()))

        match moves[-1]:
            case Volunteer():
                return Volunteer(self.gains_by_starting())
            case Play():
                return best(self.worth_laying)
            case Give() | Put():
                return best(lambda card: 1 - self.beliefs.true(card))
            case Claim():
                return self.claim()
            case Challenge():
                return self.challenge()
        return best(lambda card: self.search.worth([*self.hand, card]))

    @cached_property
    def beliefs(self) -> Beliefs:
        return beliefs_after(self._readings, self.view, self._random)

    @cached_property
    def chances(self) -> Chances:
        return Chances(self.view, self.beliefs)

    @cached_property
    def search(self) -> Search:
        view = self.view
        step = 1 if view.rules.starter_moves == "left" else -1
        starter = min(
            view.seats_in, key=lambda seat: (step * (seat - (view.starter or 0)) - 1) % len(view.seats)
        )
        return Search(self.chances, starter)

    def gains_by_starting(self) -> bool:
        worth = {seat: Search(self.chances, seat).waiting(self.hand) for seat in self.view.seats_in}
        return worth[self.chances.you] * len(worth) > sum(worth.values())

    def worth_laying(self, card: str) -> float:
        view, rest = self.view, [other for other in self.hand if other != card]
        for laid in view.table:
            if laid.card == partner_of(card) and laid.seat is not None:
                return self.beliefs.true(card) * self._worth_as_victor(rest, laid.seat)
        caught = 0 if partner_of(card) in rest else self.chances.caught(card, view.to_lay[1:])
        return (1 - caught) * self._worth_reclaiming(rest, card)

    def _worth_as_victor(self, rest: list[str], liar: int) -> float:
        """Beside the spoils, the seat is rid of a rival, who may have been about to win."""
        found = 0.75 if self.view.rules.spoils == "take" else 0.4
        fewer_rivals = 1 + 1.5 / len(self.chances.rivals) + self.chances.rival_ready(liar)
        sound, unsound = (self.search.worth(rest, flaw) for flaw in (2 * SOUND, UNSOUND))
        return min(0.99, fewer_rivals * (found * sound + (1 - found) * unsound))

    def _worth_reclaiming(self, rest: list[str], laid: str) -> float:
        """The seat gets the best card that is still there, and failing all of them the worst."""
        view, you = self.view, self.chances.you
        later = view.to_reclaim[view.to_reclaim.index(you) + 1 :]
        there = still_there(len(later) + 1, len(view.to_reclaim))
        options = [
            (
                self.search.worth([*rest, other.card]),
                there if other.seat in later or other.seat is None else there / 4,
            )
            for other in view.table
        ]
        if view.rules.edition == "standard" or view.starter != you:
            options.append((self.search.worth([*rest, laid]), there))
        if unseen := sum(seat in later for seat in view.to_lay):
            options.append((self.search.worth(rest, SOUND), 1 - (1 - FINDING) ** unseen))
        if view.to_lay[1:]:
            options.append((self.search.worth(rest, UNSOUND), there))
        options.sort(reverse=True)
        worth, missed = 0.0, 1.0
        for option, chance in options:
            worth += missed * chance * option
            missed *= 1 - chance
        return worth + missed * options[-1][0]

    def claim(self) -> Move:
        view = self.view
        impatience = IMPATIENCE * max(0, view.quiet_rounds - PATIENT_ROUNDS)
        if not impatience and all(outlook.doomed for outlook in view.notebook.outlooks):
            return Pass()
        chances = self.chances
        claim = max(view.rules.claims, key=lambda claim: chances.holds(claim, self.hand))
        undeclared = [seat for seat in chances.rivals if not view.seats[seat].declared]
        reprieve = prod(1 - RIVAL_CLAIMS * chances.rival_ready(seat) for seat in undeclared)
        waiting = reprieve * self.search.waiting(self.hand) / SURVIVAL**0.5
        return Claim(claim) if chances.holds(claim, self.hand) > waiting - impatience else Pass()

    def challenge(self) -> Move:
        """Shows a card if that is likelier to sink the claim than leaving it to the seats asked later."""
        view = self.view
        assert view.trial is not None
        claimant, seats = view.trial.seat, len(view.seats)
        partners = [partner_of(held.card) for held in view.seats[claimant].hand]
        if not set(partners) & set(self.hand):
            return Pass()
        beliefs, you = self.beliefs, self.chances.you
        later = [seat for seat in view.seats_in if (seat - claimant) % seats > (you - claimant) % seats]
        survives_later = prod(
            1 - beliefs.true(card) * sum(beliefs.holders(card, True).get(seat, 0) for seat in later)
            for card in partners
        )
        mine = max((card for card in partners if card in self.hand), key=beliefs.true)
        return Challenge(mine) if beliefs.true(mine) > 1 - survives_later else Pass()
