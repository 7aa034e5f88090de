"""Whether any deal fits all that an onlooker has seen, and some supposition too.

Each card has its fates, and each fate draws on tallies, such as the lies dealt to one seat. A card that has
never been seen is left out unless it is asked about, since it fills whatever room the others leave.
"""

# Nothing here is translated: its words are keys.

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache
from typing import NamedTuple, TypeAlias

from p2pliar.games.lair.cards import cards_of, pair_of
from p2pliar.games.lair.notes import CardNote, CardPlace
from p2pliar.games.lair.packing import OutOfSteps, Packed, Packer, Ways
from p2pliar.games.lair.trail import SPARE, Route
from p2pliar.games.lair.view import LairView

# Enough for nearly every view of the fullest table, and a moment's work on a phone.
_STEPS = 20_000


class CardFate(NamedTuple):
    truth: bool
    place: CardPlace
    seat: int | None
    """Who holds it."""
    way: int


Supposition: TypeAlias = Mapping[str, Callable[[CardFate], bool]]


class FittingDeals:
    def __init__(self, view: LairView) -> None:
        self._view, self._trail = view, view.notebook.trail
        self._each, self.seats_in = view.rules.hand // 2, view.seats_in
        self._packer = packer = Packer(dict(self._limits()), _STEPS)
        notes = view.notebook.cards
        self.seen = self._trail.seen | {note.card for note in notes if note.place is CardPlace.HELD}
        self._unseen_routes = self._trail.routes("", view.you)
        self._fates = cache(lambda card: list(self._fates_of(view.notebook.note(card))))
        ways = {
            note.card: [fate.way for fate in self._fates(note.card)]
            for note in notes
            if note.card in self.seen
        }
        self._ways: Ways = packer.narrowed(ways | dict(self._secret_characters()), packer.room) or ways
        self._found: list[Packed] = []
        self.gave_up = False

    def kind_of(self, card: str) -> Hashable:
        """Cards of one kind could change places in any deal."""
        if not self.seen.isdisjoint(cards_of(pair_of(card))):
            return card
        return pair_of(card) // self._each if self._view.rules.characters_fix_deal else None

    def allow(self, supposed: Supposition, *, no_whole_pair: bool = False) -> bool:
        """False only if it is proved that no deal fits."""
        packer = self._packer
        ways = {
            card: [fate.way for fate in self._fates(card) if fits(fate)] for card, fits in supposed.items()
        }
        if not all(ways.values()):
            return False
        room = packer.room
        if no_whole_pair:
            room -= sum(packer.unit["in hands", pair] for pair in range(len(self._view.notebook.cards) // 2))
        elif any(packer.first_fit(ways, earlier) for earlier in reversed(self._found)):
            return True
        try:
            found = packer.search({**self._ways, **ways}, room)
        except OutOfSteps:
            self.gave_up = True
            return True
        if found:
            chosen = {item: found.chosen[item] for item in self._ways}
            self._found.append(Packed(chosen, packer.room - sum(chosen.values())))
        return found is not None

    def _limits(self) -> Iterator[tuple[Hashable, int]]:
        view, rules = self._view, self._view.rules
        for seat in (*self._trail.dealt_in, SPARE):
            half = rules.spare_pairs if seat == SPARE else self._each
            yield ("dealt", seat), 2 * half
            for truth in (True, False):
                yield ("dealt", seat, truth), half if rules.mix == "even" else 2 * half
        for pair in range(len(view.notebook.cards) // 2):
            yield from ((("pair", pair, True), 1), (("pair", pair, False), 1), (("in hands", pair), 2))
        for number, handover in enumerate(self._trail.handovers):
            yield from ((("taken", number), 1), (("lost", number), handover.size - 1))
        # These two follow from the rest, but spare the search from finding that out.
        yield "gone", len(view.notebook.cards) - len(view.table) - sum(seat.cards for seat in view.seats)
        yield from ((("held", number), seat.cards) for number, seat in enumerate(view.seats))
        if rules.characters_fix_deal:
            yield from self._character_limits()

    def _character_limits(self) -> Iterator[tuple[Hashable, int]]:
        """How many lies about each character each seat may have been dealt."""
        seats, how = self._trail.dealt_in, self._view.rules.characters
        for character, owner in enumerate(seats):
            left = (seats[character + 1 :] + seats[:character]) * self._each
            shares = Counter(
                {"own-truths": left[: self._each], "own-lies": (owner,) * self._each}.get(how, ())
            )
            yield ("plays", owner), 1
            for seat in seats:
                yield ("lies about", character, seat), self._each if how == "secret" else shares[seat]

    def _secret_characters(self) -> Iterator[tuple[str, list[int]]]:
        """A character goes to one seat, and shuts its lies out of all the others."""
        seats, unit = self._trail.dealt_in, self._packer.unit
        owners = {self._view.seats[seat].character: seat for seat in seats}
        for character in range(len(seats)) if self._view.rules.characters == "secret" else ():
            lies = {seat: self._each * unit["lies about", character, seat] for seat in seats}
            able = (owners[character],) if character in owners else seats
            yield f"character {character}", [unit["plays", s] + sum(lies.values()) - lies[s] for s in able]

    def _fates_of(self, note: CardNote) -> Iterator[CardFate]:
        unit, rules, pair = self._packer.unit, self._view.rules, pair_of(note.card)
        seen = note.card in self.seen
        for route in self._trail.routes(note.card, self._view.you) if seen else self._unseen_routes:
            place, seat = self._end_of(route, note)
            if not _agrees(note, place, seat):
                continue
            way = unit["dealt", route.dealt_to] + sum(unit["taken", number] for number in route.survived)
            way += 0 if route.lost_in is None else unit["lost", route.lost_in]
            way += unit["gone"] if place is CardPlace.GONE else 0 if seat is None else unit["held", seat]
            way += unit["in hands", pair] if seat in self.seats_in else 0
            for truth in (True, False) if note.truth is None else (note.truth,):
                more = unit["dealt", route.dealt_to, truth] + unit["pair", pair, truth]
                if rules.characters_fix_deal:
                    character = pair // self._each
                    if route.dealt_to == SPARE or (
                        truth
                        and rules.characters == "own-truths"
                        and route.dealt_to != self._trail.dealt_in[character]
                    ):
                        continue
                    more += 0 if truth else unit["lies about", character, route.dealt_to]
                yield CardFate(truth, place, seat, way + more)

    def _end_of(self, route: Route, note: CardNote) -> tuple[CardPlace, int | None]:
        if route.holder is None:
            return CardPlace.TABLE if note.place is CardPlace.TABLE else CardPlace.GONE, None
        if route.holder == SPARE or not self._view.seats[route.holder].cards:
            return CardPlace.GONE, None
        return CardPlace.HELD, route.holder


def _agrees(note: CardNote, place: CardPlace, seat: int | None) -> bool:
    if note.place is CardPlace.UNKNOWN:
        return place is CardPlace.GONE or seat in note.maybe_with
    return place is note.place and (place is not CardPlace.HELD or seat == note.seat)
