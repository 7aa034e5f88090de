"""How a first match is staged: the luck, what the others do, and what the learner is asked to do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from p2pliar.games.values import Move, Options


@dataclass(frozen=True)
class Cue:
    """One of the learner's decisions."""

    words: str
    """What to do and why, marked for translation. It may have a place for `{card}`."""
    accepts: Callable[[Any], bool]
    card: str = ""


@dataclass(frozen=True)
class Staging:
    """The learner has seat 0. Whichever accepted moves are made, the others' moves stay legal."""

    cues: Sequence[Cue]
    others: Sequence[Sequence[Move]]
    """By seat from 1, the moves that it makes, in order."""
    numbers: Sequence[int] = ()
    """What each coin and die comes to, counted from 0."""
    decks: Sequence[str] = ()
    """The cards that each shuffle puts on top. The last does for all later shuffles."""
    options: Options = field(default_factory=dict)
    card_words: Callable[[str, Any], str] = lambda card, _view: card


def only(wanted: Move) -> Callable[[Move], bool]:
    return lambda move: move == wanted
