"""Who came where in a match."""

from collections.abc import Iterable

from p2pliar.games.values import End, Event, Out


def finishing_places(seats: int, events: Iterable[Event]) -> tuple[int, ...]:
    """Each seat's place, from 1. Winners come first, then those still in, then the rest, last out first.

    Seats that are level share the better place, as in 1, 2, 2, 4.
    """
    out: list[int] = []
    winners: tuple[int, ...] = ()
    for event in events:
        if isinstance(event, Out):
            out.append(event.seat)
        elif isinstance(event, End):
            winners = event.winners
    lasted = [
        seats + 1 if seat in winners else out.index(seat) if seat in out else seats for seat in range(seats)
    ]
    return tuple(1 + sum(other > each for other in lasted) for each in lasted)
