"""The open referee: the same requests on plaintext, for rules tests, bot training and simulation."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Protocol, TypeAlias

from p2pliar.games import requests as ask
from p2pliar.games.base import GameSpec
from p2pliar.games.decks import OwnDeck, Supply
from p2pliar.games.requests import Pile, Request
from p2pliar.games.values import End, Hidden, Options, Prompt
from p2pliar.referee.base import Referee, Viewpoint

PlainRow: TypeAlias = tuple[str, ...]


class Chance(Protocol):
    def below(self, bound: int) -> int: ...

    def shuffled(self, rows: Sequence[PlainRow]) -> Sequence[PlainRow]: ...


class SeededChance:
    def __init__(self, seed: int | str) -> None:
        self._random = Random(seed)

    def below(self, bound: int) -> int:
        return self._random.randrange(bound)

    def shuffled(self, rows: Sequence[PlainRow]) -> Sequence[PlainRow]:
        return self._random.sample(rows, len(rows))


class OpenReferee(Referee[Prompt]):
    """`run` yields each prompt, and takes the index of a move by `send` or a `Departure` by `throw`."""

    def __init__(
        self,
        spec: GameSpec,
        seats: int,
        options: Options,
        chance: Chance,
        viewpoint: Viewpoint | None = None,
        deck: OwnDeck | None = None,
    ) -> None:
        super().__init__(spec, seats, options, viewpoint)
        self._chance = chance
        self._pairs = deck.pairs if deck else ()
        self._values: dict[Hidden, str] = {}
        self._sealed: dict[int, tuple[int, ...]] = {}
        self._dice: Mapping[int, tuple[Hidden, ...]] = {}

    def play(self, choose: Callable[[Prompt], int]) -> End:
        """Runs the whole match, with `choose` answering for every seat."""
        run = self.run()
        try:
            prompt = next(run)
            while True:
                prompt = run.send(choose(prompt))
        except StopIteration as stop:
            end: End = stop.value
            return end

    def open_sight(self, hidden: Hidden) -> str:
        return self._values[hidden]

    def serve(self, request: Request[Any]) -> Generator[Prompt, int, Any]:
        if isinstance(request, ask.Ask):
            return request.choices[(yield from self._choice(request, request.seat))]
        if isinstance(request, ask.AskSealed):
            self._sealed = {}
            for seat, choices in sorted(request.choices.items()):
                self._sealed[seat] = choices[(yield from self._choice(request, seat))]
            return None
        return self._answer(request)

    def _choice(self, request: ask.Ask[Any] | ask.AskSealed, seat: int) -> Generator[Prompt, int, int]:
        prompt = self.prompt(request, seat)
        index = yield prompt
        if not 0 <= index < len(prompt.moves):
            raise ValueError(f"seat {seat} has no move number {index}")
        return index

    def _answer(self, request: Request[Any]) -> object:
        match request:
            case ask.Unseal(part):
                return {seat: choice[part] for seat, choice in self._sealed.items()}
            case ask.Coin(bound):
                return self._chance.below(bound)
            case ask.Collect():
                return Supply(len(self._pairs))
            case ask.ReadDeck(rows):
                return tuple(self._pairs[row] for row in rows)
            case ask.Roll(counts):
                self._dice = {
                    seat: self._hide(str(1 + self._chance.below(6)) for _ in range(count))
                    for seat, count in sorted(counts.items())
                }
                self._peek(self._dice)
                return self._dice
            case ask.ShowDice():
                return {seat: tuple(map(int, self._reveal(dice))) for seat, dice in self._dice.items()}
            case ask.Hide(values):
                return self._hide(values)
            case ask.Flip(pairs):
                flipped = (self._chance.shuffled([(first,), (second,)]) for first, second in pairs)
                return tuple(self._hide(value for (value,) in pair) for pair in flipped)
            case ask.Shuffle(piles):
                return tuple(self._shuffle(pile) for pile in piles)
            case ask.ShuffleOwn(own_piles):
                return {seat: self._shuffle(pile) for seat, pile in sorted(own_piles.items())}
            case ask.Escrow():
                return None
            case ask.Peek(by_seat):
                self._peek(by_seat)
                return None
            case ask.Reveal(hidden):
                return self._reveal(hidden)
            case ask.CountEqual(groups):
                plain = [value for group in groups for value in self._read(group)]
                return len(plain) - len(set(plain))
            case ask.AllAre(hidden, wanted):
                return all(value == wanted for value in self._read(hidden))
        raise TypeError(f"unknown request {request!r}")

    def _hide(self, values: Iterable[str]) -> tuple[Hidden, ...]:
        handles = {Hidden(): value for value in values}
        self._values.update(handles)
        return tuple(handles)

    def _read(self, hidden: Iterable[Hidden]) -> PlainRow:
        return tuple(self._values[each] for each in hidden)

    def _shuffle(self, pile: Pile) -> Pile:
        return tuple(self._hide(row) for row in self._chance.shuffled([self._read(row) for row in pile]))

    def _peek(self, by_seat: Mapping[int, Sequence[Hidden]]) -> None:
        for seat, hidden in by_seat.items():
            self._private[seat].update(zip(hidden, self._read(hidden), strict=True))

    def _reveal(self, hidden: Sequence[Hidden]) -> PlainRow:
        values = self._read(hidden)
        self._public.update(zip(hidden, values, strict=True))
        return values
