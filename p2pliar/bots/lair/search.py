"""Expectimax over a seat's own coming turns: which flaw to shed in which round, and when to claim.

The order of laying is known rounds ahead, and with it the risk of shedding each card. Rivals appear as the
chance that one of them wins meanwhile, and cards not yet seen as either sound or unsound.
"""

from collections.abc import Collection
from functools import cache
from math import prod
from typing import NamedTuple

from p2pliar.bots.lair.chances import Chances
from p2pliar.games.lair.cards import partner_of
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
WORTH_SHEDDING = 0.15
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
        self._unsound = {claim: self._unseen(claim) for claim in BY_CARD}
        self._best = cache(self._best_from)
        self._after = cache(self._after_round)
        self._risks = cache(self._risks_of)

    def worth(self, hand: Collection[str], unseen: float | None = None) -> float:
        """The chance of winning. `unseen` adds a card that is not known yet, with that flaw."""
        claims = self._chances.view.rules.claims
        now = max(self._chances.holds(claim, hand) for claim in claims) * (1 - (unseen or 0))
        return max(now, self.waiting(hand, unseen))

    def waiting(self, hand: Collection[str], unseen: float | None = None) -> float:
        """The chance of winning with no claim this round."""
        chances, best = self._chances, self._floor
        for claim in chances.view.rules.claims:
            if claim in BY_CARD:
                best = max(best, self._working_towards(claim, hand, unseen))
            elif claim is ClaimKind.IDENTITY:
                gathering = prod(1 - chance * (1 - FINDING) for chance in chances.truths_at_large(hand))
                best = max(best, self._scaled(SURVIVAL, gathering))
        return SURVIVAL * best

    def _working_towards(self, claim: ClaimKind, hand: Collection[str], unseen: float | None) -> float:
        """Only the cards worth shedding are searched. The rest stay, with their small flaws."""
        flawed, rest_sound = [], 1.0
        for card in hand:
            flaw = self._chances.flaw(claim, card, hand)
            if flaw > WORTH_SHEDDING:
                flawed.append(Holding(flaw, self._risks(card, partner_of(card) in hand)))
            else:
                rest_sound *= 1 - flaw
        if unseen is not None and unseen > WORTH_SHEDDING:
            flawed.append(self._unsound[claim])
        elif unseen is not None:
            rest_sound *= 1 - unseen
        return self._scaled(self._best(claim, tuple(sorted(flawed)), 0), rest_sound)

    def _scaled(self, worth: float, share: float) -> float:
        return self._floor + (worth - self._floor) * share

    def _risks_of(self, card: str, with_partner: bool) -> tuple[float, ...]:
        return tuple(
            0 if with_partner else self._chances.caught(card, turn.followers) for turn in self._turns
        )

    def _turn(self, place: int) -> Turn:
        view = self._chances.view
        order = sorted(self._chances.rivals, key=lambda seat: (seat - self._chances.you) % len(view.seats))
        later = self._seats - 1 - place
        choices = place + 1 if view.rules.edition == "standard" else later + (place > 0)
        return Turn(tuple(order[:later]), later / (self._seats - 1), choices)

    def _unseen(self, claim: ClaimKind) -> Holding:
        doubt = 1 - UNSOUND if claim is ClaimKind.ABSOLUTION else UNSOUND
        return Holding(UNSOUND, tuple(doubt * turn.exposure for turn in self._turns))

    def _after_round(self, claim: ClaimKind, cards: tuple[Holding, ...], ahead: int) -> float:
        now = prod([1 - card.flaw for card in cards])
        return now if now >= SURVIVAL else max(now, SURVIVAL * self._best(claim, cards, ahead + 1))

    def _best_from(self, claim: ClaimKind, flawed: tuple[Holding, ...], ahead: int) -> float:
        """The chance of winning from the start of a coming round."""
        if ahead == HORIZON:
            return self._floor
        turn = self._turns[ahead]
        finding = FINDING / 2 if claim is ClaimKind.ABSOLUTION else FINDING
        found = 1 - (1 - finding) ** (turn.choices - 1)
        unsound, kept = self._unsound[claim], self._after(claim, flawed, ahead)
        there = still_there(turn.choices, self._seats)

        def laying(rest: tuple[Holding, ...]) -> float:
            lucky = self._scaled(self._after(claim, rest, ahead), 1 - SOUND)
            unlucky = self._after(claim, tuple(sorted((*rest, unsound))), ahead)
            swapped = found * lucky + (1 - found) * unlucky
            return swapped + there * max(0, kept - swapped)

        sheds = sorted(range(len(flawed)), key=lambda place: flawed[place].risks[ahead] - flawed[place].flaw)
        worth = [
            (1 - flawed[place].risks[ahead]) * laying(flawed[:place] + flawed[place + 1 :])
            for place in sheds[:BRANCHES]
        ]
        if len(flawed) < self._chances.view.rules.hand:
            worth.append(laying(flawed))
        return max(worth)
