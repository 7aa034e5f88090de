"""Short matches in the real group that hold every kind of entry, for the fuzzers to start from."""

from contextlib import ExitStack, contextmanager
from functools import cache, lru_cache
from unittest import mock

from crypto import group
from p2pliar.log import match
from p2pliar.log.local_table import LocalTable, local_charter

_PURE = [
    (match, "read_entry"),
    *((group, f"_curve_{name}") for name in ("add", "multiply", "contains", "map")),
]
_REMEMBERED = [(module, name, lru_cache(8192)(getattr(module, name))) for module, name in _PURE]


@contextmanager
def quick_arithmetic():
    """Every input replays the same history, so its pure parts are worked out once."""
    with ExitStack() as stack:
        for patch in _REMEMBERED:
            stack.enter_context(mock.patch.object(*patch))
        yield


@cache
def played_matches():
    """Peer 0's view of each. The last peer resigns at the first move, or falls silent and is dropped."""
    with quick_arithmetic():
        return [
            _played("dice", 4, {"dice": 1}, resigns=False),
            _played("dice", 3, {"dice": 1}, resigns=True),
            _played("poker", 2, {"rounds": 1}, resigns=True),
            _played("lair", 3, {}, resigns=False),
        ]


def _played(game, peers, options, resigns):
    table = LocalTable(local_charter(game, range(peers), options))
    first, last = table.players[0], table.players[-1]
    table.play(until=lambda: last.status.choosing and last.status.step > 5)
    if resigns:
        last.resign()
    else:
        table.players.pop()
        table.play()
        for player in table.players:
            player.wish_drop(last.peer)
    table.play(until=lambda: game == "lair" and first.status.epoch > 0 and first.status.choosing)
    return first
