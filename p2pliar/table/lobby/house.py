"""What the leader keeps beside the plan: the queue for seats, the preset, and the evening's matches.

No charter depends on it. Everyone holds a copy, so that the next leader goes on where this one stopped.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from p2pliar.protocol.wire import Malformed
from p2pliar.table.lobby.plan import MAX_PEOPLE
from p2pliar.table.match.matches import KEPT_MATCHES
from p2pliar.table.match.replication import ID_SIZE


@dataclass(frozen=True)
class StoodUp:
    key: bytes
    seat_requests: int
    """How often they had asked for a seat by then. Asking once more ends it."""


@dataclass(frozen=True)
class House:
    party: bool = False
    winner_stays: bool = False
    """Otherwise everyone plays in turn."""
    queue: tuple[bytes, ...] = ()
    """Everyone who wants a seat: those who have one, and then those who wait."""
    stood_up: tuple[StoodUp, ...] = ()
    played: tuple[bytes, ...] = ()
    """The short ids of the matches that a leader saw decided here, in order."""

    def check(self) -> None:
        if max(len(self.queue), len(self.stood_up)) > MAX_PEOPLE or len(self.played) > KEPT_MATCHES:
            raise Malformed("a list in it is too long")

    def has_played(self, match: bytes) -> bool:
        return match[:ID_SIZE] in self.played

    def is_stood_up(self, key: bytes) -> bool:
        return any(each.key == key for each in self.stood_up)


def queued(house: House, wanting: Sequence[bytes], requests: Mapping[bytes, int]) -> House:
    """`wanting` are in order of arrival, and `requests` are those of everyone in line."""
    stood_up = tuple(each for each in house.stood_up if requests.get(each.key) == each.seat_requests)
    house = replace(house, stood_up=stood_up)
    keys = dict.fromkeys([*house.queue, *wanting])
    return replace(house, queue=tuple(key for key in keys if key in wanting and not house.is_stood_up(key)))


def after_match(house: House, match: bytes) -> House:
    return replace(house, played=(*house.played, match[:ID_SIZE])[-KEPT_MATCHES:])


def rotated(house: House, played: Collection[bytes], winners: Collection[bytes]) -> House:
    """Those who played go to the back, but for winners who may stay."""
    staying = winners if house.winner_stays else ()
    queue = sorted(house.queue, key=lambda key: (key not in staying, key in played))
    return replace(house, queue=tuple(queue))


def with_stood_up(house: House, key: bytes, seat_requests: int) -> House:
    return replace(house, stood_up=(*seated_again(house, key).stood_up, StoodUp(key, seat_requests)))


def seated_again(house: House, key: bytes) -> House:
    """They come first among those who wait, since standing them up was a mistake."""
    if not house.is_stood_up(key):
        return house
    others = tuple(each for each in house.stood_up if each.key != key)
    return replace(house, stood_up=others, queue=(key, *house.queue))
