"""Expectimax over a seat's own coming turns: which flaw to shed in which round, and when to claim.

The order of laying is known rounds ahead, and with it the risk of shedding each card. Rivals appear as the
chance that one of them wins meanwhile, and cards not yet seen as either sound or unsound.
"""

from collections.abc import Collection
from functools import cache
from math import prod
from typing import NamedTuple

from p2pliar.bots.lair.chances import Chances
from p2pliar.games.lair.options import ClaimKind

HORIZON = 5
BRANCHES = 2
SURVIVAL = 0.85
"""That no rival wins in a given round."""
OUTLASTING = 0.6
"""The worth of merely staying in, times the number of seats in."""
SOUND = 0.07
UNSOUND = 0.6
"""The flaw of a card reclaimed by choice, and of one that nobody wanted."""
FINDING = 0.5
"""That a card which another seat laid is there to be reclaimed, and seems sound."""
THEFT = 1.1
"""How many cards the seats reclaiming earlier take, other than their own."""

BY_CARD = (ClaimKind.UNPROVABLE, ClaimKind.ALL_TRUTH, ClaimKind.ABSOLUTION)


class Turn(NamedTuple):
    followers: tuple[int, ...]
    exposure: float
    """The share of the rivals that lay later."""
    choices: int
    """How many cards are left to reclaim from."""


class Holding(NamedTuple):
    flaw: float
    risks: tuple[float, ...]
    """Of being caught on laying it, in each coming round."""


def still_there(choices: int, seats: int) -> float:
    """That a card which a seat wants has not been reclaimed before its turn."""
    return 1 if choices >= seats else 1 - THEFT / (choices + 1)


class Search:
    """Values hands as they stand after this round's reclaim. `starter` starts the next round."""

    def __init__(self, chances: Chances, starter: int) -> None:
        self._chances = chances
        view = chances.view
        self._seats = len(view.seats_in)
        step = 1 if view.rules.starter_moves == "left" else -1
        place = (view.seats_in.index(chances.you) - view.seats_in.index(starter)) % self._seats
        self._turns = [self._turn((place - step * ahead) % self._seats) for ahead in range(HORIZON)]
        self._floor = OUTLASTING / self._seats
        self._best = cache(self._best_from)

    def worth(self, hand: Collection[str], unseen: float | None = None) -> float:
        """The chance of winning. `unseen` adds a card that is not known yet, with that flaw."""
        claims = self._chances.view.rules.claims
        now = max(self._chances.holds(claim, hand) for claim in claims) * (1 - (unseen or 0))
        return max(now, self.waiting(hand, unseen))

    def waiting(self, hand: Collection[str], unseen: float | None = None) -> float:
        """The chance of winning with no claim this round."""
        chances, best = self._chances, self._floor
        risks = {
            card: tuple(chances.caught(card, hand, turn.followers) for turn in self._turns) for card in hand
        }
        for claim in chances.view.rules.claims:
            if claim in BY_CARD:
                held = [Holding(chances.flaw(claim, card, hand), risks[card]) for card in hand]
                held += [] if unseen is None else [self._unseen(claim, unseen)]
                best = max(best, self._best(claim, tuple(sorted(held)), 0))
            elif claim is ClaimKind.IDENTITY:
                gathering = prod(1 - chance * (1 - FINDING) for chance in chances.truths_at_large(hand))
                best = max(best, self._floor + (SURVIVAL - self._floor) * gathering)
        return SURVIVAL * best

    def _turn(self, place: int) -> Turn:
        view = self._chances.view
        order = sorted(self._chances.rivals, key=lambda seat: (seat - self._chances.you) % len(view.seats))
        later = self._seats - 1 - place
        choices = place + 1 if view.rules.edition == "standard" else later + (place > 0)
        return Turn(tuple(order[:later]), later / (self._seats - 1), choices)

    def _unseen(self, claim: ClaimKind, flaw: float) -> Holding:
        doubt = 1 - flaw if claim is ClaimKind.ABSOLUTION else flaw
        return Holding(flaw, tuple(doubt * turn.exposure for turn in self._turns))

    def _best_from(self, claim: ClaimKind, hand: tuple[Holding, ...], ahead: int) -> float:
        """The chance of winning from the start of a coming round."""
        if ahead == HORIZON:
            return self._floor
        turn = self._turns[ahead]
        sound, unsound = self._unseen(claim, SOUND), self._unseen(claim, UNSOUND)
        finding = FINDING / 2 if claim is ClaimKind.ABSOLUTION else FINDING
        found = 1 - (1 - finding) ** (turn.choices - 1)

        def after(*cards: Holding) -> float:
            now = prod(1 - card.flaw for card in cards)
            if now >= SURVIVAL:
                return now
            return max(now, SURVIVAL * self._best(claim, tuple(sorted(cards)), ahead + 1))

        def laying(place: int) -> float:
            card, rest = hand[place], hand[:place] + hand[place + 1 :]
            swapped = found * after(*rest, sound) + (1 - found) * after(*rest, unsound)
            if card.flaw < UNSOUND:
                back = still_there(turn.choices, self._seats)
                swapped += back * max(0, after(*hand) - swapped)
            return (1 - card.risks[ahead]) * swapped

        places = range(len(hand))
        safest = min(places, key=lambda place: hand[place].risks[ahead])
        sheds = sorted(places, key=lambda place: hand[place].risks[ahead] - hand[place].flaw)[:BRANCHES]
        return max(map(laying, {safest, *(place for place in sheds if hand[place].flaw > SOUND)}))
