"""How long each moment of Lair stays on a screen."""

from p2pliar.games.lair.events import Declared
from p2pliar.games.values import Moment

_SECONDS = {
    "deal": 0.9,
    "volunteers": 1.3,
    "round": 0.6,
    "sudden-death": 2.0,
    "play": 1.1,
    "contradiction": 3.0,
    "spoils": 1.2,
    "reclaim": 0.8,
    "discard": 0.8,
    "declare": 0.35,
    "claim": 1.8,
    "show-hand": 2.4,
    "show-character": 2.0,
    "decline": 0.7,
    "challenge": 2.2,
    "verdict": 2.6,
    "out": 1.0,
}


def pause(moment: Moment) -> float:
    event = moment.event
    return 1.5 if isinstance(event, Declared) and event.claim else _SECONDS.get(event.kind, 0)
