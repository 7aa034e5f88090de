"""What a seat should believe of each card, by importance sampling over the deals that fit its notes."""

from dataclasses import dataclass
from random import Random
from typing import TypeAlias

from p2pliar.bots.lair.evidence import known_to_all, likelihood, story_of
from p2pliar.games.lair.cards import pair_of, partner_of
from p2pliar.games.lair.notes import CardNote, CardPlace
from p2pliar.games.lair.view import LairView

SAMPLES = 80
Spread: TypeAlias = dict[int | None, float]
"""A weight for each seat that may hold a card. None stands for out of the game."""


@dataclass(frozen=True)
class Guess:
    """One way round for a pair."""

    truth: str
    weight: float
    dealt: tuple[tuple[bool, int], ...]
    """The places in the deal that it uses up: a truth or a lie, and whose."""
    unseen: Spread
    """Who holds the card not seen yet, if one card has been seen."""


class Beliefs:
    def __init__(self, view: LairView, random: Random) -> None:
        self._view = view
        self._notes = notes = view.notebook.cards
        self.hidden = [seat.cards for seat in view.seats]
        """By seat, how many cards it holds that the notebook cannot name."""
        for note in notes:
            if note.place is CardPlace.HELD and note.seat is not None:
                self.hidden[note.seat] -= 1
        self._anywhere: Spread = {seat: count for seat, count in enumerate(self.hidden) if count}
        self._anywhere[None] = sum(note.place is CardPlace.UNKNOWN for note in notes) - sum(self.hidden)
        self._chance: dict[str, float] = {}
        self._guesses: dict[str, Guess] = {}
        self.hidden_truths = [0.5] * len(view.seats)
        """By seat, the share of its hidden cards that are true."""
        pairs = zip(notes[::2], notes[1::2], strict=True)
        self._sample(
            [self._weigh(*pair) for pair in pairs if any(map(_traced, pair)) or pair[0].source], random
        )

    def true(self, card: str) -> float:
        return self._chance.get(card, 0.5)

    def holders(self, card: str, truth: bool) -> dict[int, float]:
        """The chance that each seat holds the card, were it true or were it false."""
        note = self._view.notebook.note(card)
        if note.place is not CardPlace.UNKNOWN:
            return {note.seat: 1.0} if note.place is CardPlace.HELD and note.seat is not None else {}
        if _traced(note):
            return dict.fromkeys(note.maybe_with, 1.2 / (self._view.rules.hand - 1))
        guess = self._guesses.get(card if truth else partner_of(card))
        weights = {}
        for seat, weight in (guess.unseen if guess and guess.unseen else self._anywhere).items():
            share = 0.5 if seat is None else self.hidden_truths[seat]
            weights[seat] = weight * (0.01 + (share if truth else 1 - share))
        total = sum(weights.values()) or 1
        return {seat: weight / total for seat, weight in weights.items() if seat is not None}

    def knows(self, seat: int, card: str) -> bool:
        """Whether a seat that holds the card probably knows its truth."""
        note, partner = self._view.notebook.note(card), self._view.notebook.partner(card)
        return not note.steps or seat in note.dealt_to + partner.dealt_to or known_to_all(self._view, note)

    def _weigh(self, first: CardNote, second: CardNote) -> list[Guess]:
        view, story = self._view, story_of(first, second)
        public = known_to_all(view, first)
        unseen = next((note for note in (first, second) if not _traced(note)), None)
        origins = {note.card: _likeliest_origin(note) for note in (first, second)}
        guesses = []
        for true in (first, second):
            if true.truth is False:
                continue
            spread: Spread = {}
            if unseen and story:
                for seat, weight in self._anywhere.items():
                    fits = seat is None or self._could_be_dealt(unseen.card, unseen is true, seat)
                    dealt_to = origins | {unseen.card: seat}
                    spread[seat] = (
                        weight * (1 if fits else 0.05) * likelihood(view, story, true.card, dealt_to, public)
                    )
            weight = sum(spread.values()) or likelihood(view, story, true.card, origins, public)
            dealt = tuple(
                (note is true, note.dealt_to[0]) for note in (first, second) if len(note.dealt_to) == 1
            )
            guesses.append(Guess(true.card, weight, dealt, spread))
            self._guesses[true.card] = guesses[-1]
        return guesses

    def _could_be_dealt(self, card: str, truth: bool, seat: int) -> bool:
        rules, character = self._view.rules, self._view.seats[seat].character
        if not rules.characters_fix_deal or character is None:
            return True
        own = pair_of(card) in rules.pairs_about(character)
        return own == truth if rules.characters == "own-truths" else own or truth

    def _sample(self, pairs: list[list[Guess]], random: Random) -> None:
        """An even deal gives each seat only so many truths and lies, which ties the pairs together."""
        view = self._view
        for guesses in pairs:
            self.believe(guesses[0].truth, guesses[0].weight / sum(guess.weight for guess in guesses))
        if view.rules.mix == "random":
            return
        left = {truth: [float(view.rules.hand // 2)] * len(view.seats) for truth in (True, False)}
        pool = dict.fromkeys((True, False), len(self._notes) // 2)
        for guesses in pairs:
            for truth, seat in guesses[0].dealt if len(guesses) == 1 else ():
                left[truth][seat] -= 1
                pool[truth] -= 1
        doubtful = [guesses for guesses in pairs if len(guesses) == 2]
        tally, total = [0.0] * len(doubtful), 0.0
        for _ in range(SAMPLES if doubtful else 0):
            weight, firsts = _draw(doubtful, left, pool, random)
            total += weight
            for number in firsts:
                tally[number] += weight
        for (first, second), weight in zip(doubtful, tally, strict=True):
            # A little of the unsampled belief stays, since a few samples never make anything certain.
            chance = (
                0.97 * weight / total + 0.03 * self.true(first.truth) if total else self.true(first.truth)
            )
            self.believe(first.truth, chance)
            for guess in (first, second):
                for truth, seat in guess.dealt:
                    left[truth][seat] -= self.true(guess.truth)
        for seat, counts in enumerate(zip(left[True], left[False], strict=True)):
            truths, lies = (max(count, 0) for count in counts)
            self.hidden_truths[seat] = truths / (truths + lies) if truths + lies > 0.01 else 0.7

    def believe(self, card: str, chance: float) -> None:
        self._chance[card], self._chance[partner_of(card)] = chance, 1 - chance


def _draw(
    pairs: list[list[Guess]], left: dict[bool, list[float]], pool: dict[bool, int], random: Random
) -> tuple[float, list[int]]:
    """Settles the pairs one by one. Returns the deal's weight, and the pairs that took their first guess."""
    slots, undealt = (left[False][:], left[True][:]), [pool[False], pool[True]]
    weight, firsts = 1.0, []
    for number, (first, second) in enumerate(pairs):
        for_first, for_second = first.weight, second.weight
        for truth, seat in first.dealt:
            for_first *= slots[truth][seat] / undealt[truth]
            for_second *= slots[not truth][seat] / undealt[not truth]
        either = for_first + for_second
        if either <= 0:
            return 0.0, []
        weight *= either / (first.weight + second.weight)
        if random.random() * either < for_first:
            firsts.append(number)
        else:
            first = second
        for truth, seat in first.dealt:
            slots[truth][seat] -= 1
            undealt[truth] -= 1
    return weight, firsts


def _traced(note: CardNote) -> bool:
    """Whether this seat has ever seen the card."""
    return bool(note.dealt_to or note.steps)


def _likeliest_origin(note: CardNote) -> int | None:
    if note.steps and note.steps[0].seat in note.dealt_to:
        return note.steps[0].seat
    return note.dealt_to[0] if note.dealt_to else None
