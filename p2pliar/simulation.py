"""Matches between bots on the open referee, with every hand open."""

from collections.abc import Iterator, Sequence
from random import Random

from p2pliar.bots import LEVELS, decide, strategy_of
from p2pliar.errors import UserError
from p2pliar.games.base import GameSpec
from p2pliar.games.spelling import bare, did_you_mean, listed, quoted
from p2pliar.games.values import Event, Options
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.open import OpenReferee, SeededChance


def levels_by_seat(text: str, seats: int) -> tuple[str, ...]:
    """Reads LEVEL[,LEVEL...], repeated as far as the last seat."""
    levels = text.split(",")
    for level in levels:
        if bare(level) not in LEVELS:
            hint = did_you_mean(level, LEVELS)
            raise UserError(f"There is no bot level {quoted(level)}.{hint} Choose {listed(LEVELS)}.")
    return tuple(bare(levels[seat % len(levels)]) for seat in range(seats))


def simulate(
    spec: GameSpec, options: Options, levels: Sequence[str], matches: int, seed: int
) -> Iterator[Event]:
    """The event stream. A match depends only on the seed and on its place in the run."""
    for number in range(matches):
        yield from _match(spec, options, levels, f"{seed}/{number}")


def _match(spec: GameSpec, options: Options, levels: Sequence[str], seed: str) -> Iterator[Event]:
    strategies = [strategy_of(spec.name, level) for level in levels]
    whims = [Random(f"{seed}/seat/{seat}") for seat in range(len(levels))]
    viewpoint = Viewpoint(open_hands=True, with_views=False)
    referee = OpenReferee(spec, len(levels), options, SeededChance(seed), viewpoint)
    referee.play(lambda prompt: decide(strategies[prompt.seat], prompt, whims[prompt.seat]))
    return (moment.event for moment in referee.moments if moment.event.streamed)
