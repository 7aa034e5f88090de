"""Naming and suspecting: start from the equilibrium, and lean away as far as the other's habits justify."""

from dataclasses import dataclass
from itertools import accumulate, product
from random import Random

from p2pliar.bots.poker.ladder import RUNGS, Equilibrium, edge, other_rungs, own_rungs
from p2pliar.bots.poker.ranges import blend, last_cards
from p2pliar.games.poker.cards import strength
from p2pliar.games.poker.settlement import SEATS, higher_of
from p2pliar.games.poker.view import PokerView

_LEAN = 2.5
"""A choice's probability moves by this much for each `cost` that it seems to gain."""
_STRAY_LIES = 0.02


@dataclass(frozen=True)
class Naming:
    card: str
    value: float
    """In chips, counted from before any bet."""
    value_if_true: float
    """Had the card been held. A bet that goes by this gives no lie away."""


class Showdown:
    """The last two turns as one seat sees them, for a pot of the given size."""

    def __init__(self, view: PokerView, seat: int, pot: int) -> None:
        self._view, self._seat, self._pot = view, seat, pot
        self._habits = view.habits[1 - seat]
        (self._held,) = view.hands[seat].concealed
        still_to_pay = (pot - view.pot) // 2
        own, other = (min(pot, view.chips[each] - still_to_pay) for each in (seat, 1 - seat))
        self._chips = (own, other)
        self._showing = [strength(view.board + hand.shown) for hand in view.hands]
        self._strengths, self._chances = zip(*(last_cards(view, each) for each in SEATS), strict=True)
        self._rungs = self._place_on_rungs()
        self._cards: list[dict[str, float]] = [{} for _ in RUNGS]
        for each, card in product(SEATS, self._chances[seat]):
            self._cards[self._rungs[each][card]][card] = self._chances[each][card]
        self._masses = [sum(cards.values()) for cards in self._cards]
        self._equilibrium = Equilibrium(self._masses, view.bonus / max(1, pot))

    def name(self, random: Random) -> Naming:
        """A lie is drawn from its rung as a real card would be, so that it looks like one."""
        held = self._rungs[self._seat][self._held]
        options = {self._held: self._equilibrium.names(held, held)}
        for rung in own_rungs(held):
            if rung > held and self._cards[rung]:
                (card,) = random.choices(list(self._cards[rung]), list(self._cards[rung].values()))
                options[card] = self._equilibrium.names(held, rung)
        values = {card: self._value_of_naming(self._held, card) for card in options}
        usual = sum(values[card] * (share + 1e-6) for card, share in options.items())
        usual /= sum(share + 1e-6 for share in options.values())
        weights = [max(1e-6, share + self._lean(values[card] - usual)) for card, share in options.items()]
        (card,) = random.choices(list(options), weights)
        return Naming(
            card, values[card], values[card] if card == self._held else self._value_of_naming(card, card)
        )

    def chance_to_suspect(self) -> float:
        seat, other = self._seat, 1 - self._seat
        named, other_named = (self._view.hands[each].named or "" for each in (seat, other))
        if other_named == self._held:
            return 1.0
        held, rung, other_rung = (
            self._rungs[seat][self._held],
            self._rungs[seat][named],
            self._rungs[other][other_named],
        )
        own_value, other_value = self._strengths[seat][named], self._strengths[other][other_named]
        winner = higher_of([own_value, other_value])
        decisive = self._showing[other] <= own_value < other_value
        gain = 0.0
        lying = self._lie_chance(other_rung, decisive)
        for lied, share in ((True, lying), (False, 1 - lying)):
            suspected = self._suspicion(
                other_rung, lied, rung, self._showing[seat] <= other_value < own_value
            )
            lies = (named != self._held, lied)
            gain += share * (self._edge(winner, lies, 1, suspected) - self._edge(winner, lies, 0, suspected))
        return self._equilibrium.suspects(held, rung, other_rung) + self._lean(gain)

    def _place_on_rungs(self) -> list[dict[str, int]]:
        leader = higher_of(self._showing) or 0
        ahead, behind = self._strengths[leader], self._strengths[1 - leader]
        lowest, highest = min(ahead.values()), max(ahead.values())
        trailing = {
            card: 0 if value <= lowest else 2 if value <= highest else 4 for card, value in behind.items()
        }
        # The leader's upper rung beats most of the trailer's middle one.
        middle = sorted((card for card in behind if trailing[card] == 2), key=behind.__getitem__)
        sums = list(accumulate(self._chances[1 - leader][card] for card in middle))
        bar = next(
            (behind[card] for card, so_far in zip(middle, sums, strict=True) if so_far >= sums[-1] / 2),
            highest + 1,
        )
        leading = {card: 3 if value >= bar else 1 for card, value in ahead.items()}
        return [trailing, leading] if leader else [leading, trailing]

    def _value_of_naming(self, held_card: str, card: str) -> float:
        seat, other = self._seat, 1 - self._seat
        held, rung, own_value = (
            self._rungs[seat][held_card],
            self._rungs[seat][card],
            self._strengths[seat][card],
        )
        value = total = 0.0
        for other_rung in (each for each in other_rungs(held) if self._cards[each]):
            outcomes: dict[tuple[int | None, bool], float] = {}
            for other_card, chance in self._cards[other_rung].items():
                other_value = self._strengths[other][other_card]
                winner = higher_of([own_value, other_value])
                decisive = self._showing[other] <= own_value if winner else self._showing[seat] <= other_value
                outcome = (winner, decisive and winner is not None)
                outcomes[outcome] = outcomes.get(outcome, 0) + chance / self._masses[other_rung]
            named = sum(self._sources(other_rung).values())
            suspecting = self._equilibrium.suspects(held, rung, other_rung)
            for ((winner, decisive), chance), lied in product(outcomes.items(), (True, False)):
                lying = self._lie_chance(other_rung, decisive and winner == 1)
                share = named * chance * (lying if lied else 1 - lying)
                suspected = self._suspicion(other_rung, lied, rung, decisive and winner == 0)
                value += share * self._edge(winner, (card != held_card, lied), suspecting, suspected)
                total += share
        return value / total

    def _sources(self, named: int) -> dict[int, float]:
        """For each rung, the chance that the other holds it and names this one."""
        return {
            held: self._masses[held] * (self._equilibrium.names(held, named) + _STRAY_LIES * (held <= named))
            for held in own_rungs(named)
        }

    def _lie_chance(self, named: int, decisive: bool) -> float:
        sources = self._sources(named)
        theory = 1 - sources[named] / sum(sources.values())
        return blend(theory, self._habits.lies_decisive if decisive else self._habits.lies_other)

    def _suspicion(self, other_named: int, other_lied: bool, named: int, decisive: bool) -> float:
        """The chance that the other suspects this seat."""
        held = own_rungs(other_named)[0] if other_lied else other_named
        theory = self._equilibrium.suspects(held, other_named, named)
        return blend(theory, self._habits.suspects_decisive if decisive else self._habits.suspects_other)

    def _edge(
        self, winner: int | None, lies: tuple[bool, bool], suspecting: float, suspected: float
    ) -> float:
        return sum(
            (suspecting if own else 1 - suspecting)
            * (suspected if other else 1 - suspected)
            * edge(self._pot, self._view.bonus, self._chips, winner, lies, (own, other))
            for own, other in product((True, False), repeat=2)
        )

    def _lean(self, gain: float) -> float:
        return _LEAN * gain / max(1, self._pot // 2)
