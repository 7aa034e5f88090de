"""What every game gives a front end to say. Each game's package here exports one `WORDING`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from p2pliar.games.base import Bluff
from p2pliar.games.topics import Topic
from p2pliar.games.values import End, Moment, Move, Out, is_abandoned
from ui.present.language import _, sentences

_RECENT_MOMENTS = 12


@dataclass(frozen=True)
class Wording:
    """Its functions take the game's own kinds of view and move."""

    narrate: Callable[[Moment, Sequence[str]], str]
    """What just happened and why, given the names by seat; empty if there is nothing to say."""
    ask: Callable[[Any, Sequence[Move]], str]
    """What the seat must decide."""
    describe: Callable[[Move, Any], str]
    """A few words for a move, fit for a button or a menu."""
    warning: Callable[[Move, Any, bool], str]
    """What to know before this move, given whether hints are on. With a warning, a front end asks first."""
    bluff: Callable[[Bluff, str], str]
    """What the bluff was, given the name of its maker."""
    topic: Callable[[Topic, Moment, Sequence[str]], str]
    """What an onlooker can call true or false, given the moment that raised it and the names."""
    pause: Callable[[Moment], float] = lambda _: 1.0
    """For how many seconds a screen shows this moment."""

    def confirm(self, move: Move, view: Any) -> str:
        """The question that goes with a warning."""
        return _("{move}?").format(move=self.describe(move, view))

    def latest(self, history: Sequence[Moment], names: Sequence[str]) -> str:
        told = (self.narrate(moment, names) for moment in reversed(history[-_RECENT_MOMENTS:]))
        return next(filter(None, told), "")

    def ending(self, moments: Sequence[Moment], end: End, names: Sequence[str]) -> str:
        """Who won and how; empty unless the game itself came to this end."""
        if not moments or is_abandoned(end.why) or moments[-1].event != end:
            return ""
        last = (moment for moment in moments[-2:] if isinstance(moment.event, Out | End))
        return sentences(*(self.narrate(moment, names) for moment in last))


@dataclass(frozen=True)
class Teaching:
    """One step of the guided first match. A front end knows by the key what to point at."""

    key: str
    title: str
    words: str
    card: str = ""
    """The one card that it is about, if there is one."""


def wording_of(game: str) -> Wording:
    wording: Wording = import_module(f"{__package__}.{game}").WORDING
    return wording
