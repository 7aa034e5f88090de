"""Matches between bots on the open referee, with every hand open."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from languages import _, sentences
from p2pliar.bots import LEVELS, decide, strategy_of
from p2pliar.errors import UserError
from p2pliar.games.base import GameSpec
from p2pliar.games.decks import OwnDeck
from p2pliar.games.spelling import bare, did_you_mean, listed, quoted
from p2pliar.games.values import Event, Options, Prompt, Start
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.open import OpenReferee, SeededChance

OUTSIDE = "json"
"""The level of a seat that another program plays."""
SEAT_LEVELS = (*LEVELS, OUTSIDE)


def levels_by_seat(text: str, seats: int) -> tuple[str, ...]:
    """Reads LEVEL[,LEVEL...], repeated as far as the last seat."""
    levels = text.split(",")
    for level in levels:
        if bare(level) not in SEAT_LEVELS:
            hint = did_you_mean(level, SEAT_LEVELS)
            unknown = _("There is no bot level {level}.").format(level=quoted(level))
            raise UserError(
                sentences(unknown, hint, _("Choose {levels}.").format(levels=listed(SEAT_LEVELS)))
            )
    return tuple(bare(levels[seat % len(levels)]) for seat in range(seats))


def simulate(
    spec: GameSpec,
    options: Options,
    levels: Sequence[str],
    matches: int,
    seed: int,
    ask_outside: Callable[[Prompt], int] | None = None,
    deck: OwnDeck | None = None,
) -> Iterator[Event]:
    """The event stream. A match depends only on the seed, its place in the run and the outside answers.

    A match's `Start` comes before it is played, and its other events, which show every hand, only after.
    """
    for number in range(matches):
        yield Start(spec.name, len(levels), dict(options))
        yield from _match(spec, options, levels, f"{seed}/{number}", ask_outside, deck)


def _match(
    spec: GameSpec,
    options: Options,
    levels: Sequence[str],
    seed: str,
    ask_outside: Callable[[Prompt], int] | None,
    deck: OwnDeck | None,
) -> Iterator[Event]:
    whims = [Random(f"{seed}/seat/{seat}") for seat in range(len(levels))]

    def choose(prompt: Prompt) -> int:
        level = levels[prompt.seat]
        if level != OUTSIDE:
            return decide(strategy_of(spec.name, level), prompt, whims[prompt.seat])
        if ask_outside is None:
            raise ValueError(f"The level {OUTSIDE} needs ask_outside.")
        return ask_outside(prompt)

    viewpoint = Viewpoint(open_hands=True, with_views=False)
    referee = OpenReferee(spec, len(levels), options, SeededChance(seed), viewpoint, deck)
    referee.play(choose)
    return (moment.event for moment in referee.moments[1:] if moment.event.streamed)
