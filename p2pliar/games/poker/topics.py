"""Onlookers call whether a named card is the real one."""

from collections.abc import Iterator, Sequence

from p2pliar.games.poker.events import Exposed, HandsDealt, Suspected, TurnPlayed
from p2pliar.games.poker.moves import NAMING_TURN
from p2pliar.games.topics import Topic
from p2pliar.games.values import Moment


def topics(moments: Sequence[Moment], opened: bool) -> Iterator[Topic]:
    deals, named = 0, list[Topic]()
    hands: tuple[tuple[str | None, ...], ...] = ()
    for at, moment in enumerate(moments):
        match moment.event:
            case HandsDealt():
                yield from (each.closed() for each in named)
                deals, named, hands = deals + 1, [], moment.event.hands
            case TurnPlayed(turn, _, shown) if turn == NAMING_TURN:
                named = [Topic(f"named {deals}.{seat}", at, seat, card) for seat, card in enumerate(shown)]
                for seat, hand in enumerate(hands if opened else ()):
                    if None not in hand:
                        named[seat] = named[seat].answered(shown[seat][0] in hand, at)
            case Suspected():
                named = [each.closed() for each in named]
            case Exposed(seat, said, card):
                named[seat] = named[seat].answered(said == card, at)
    yield from named
