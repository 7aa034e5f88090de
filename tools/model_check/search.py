"""Visits every state that the real code can reach.

A state is what each member has signed, in order. A member may act on any view of it: all its own entries, and
any first few of each other member's, chosen afresh for each move. That takes in every delay and split, and
every crash too, since a peer is sure to keep only what it signed.
"""

from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from p2pliar.games.values import End
from p2pliar.protocol.entries import Outcome, Signed
from tools.model_check.scene import Bounds, Scene

State: TypeAlias = tuple[tuple[int, ...], ...]
"""Entries are numbered as they are first met."""
Prospects: TypeAlias = tuple[frozenset[int], frozenset[Outcome | End], bool]


@dataclass(frozen=True)
class Coverage:
    states: int
    views: int
    endings: int
    """How many different ways for the epoch to end were met, over all states."""
    fault: str | None = None


def search(bounds: Bounds) -> Coverage:
    """Stops at the first state in which honest members reach two endings, or name one another."""
    scene = Scene(bounds)
    entries: list[Signed] = []
    numbers: dict[bytes, int] = {}
    shared: dict[Prospects, Prospects] = {}

    def number_of(signed: Signed) -> int:
        if signed.id not in numbers:
            numbers[signed.id] = len(entries)
            entries.append(signed)
        return numbers[signed.id]

    @cache
    def prospects(peer: int, view: State) -> Prospects:
        """What the peer may sign and conclude, on this view or any smaller one."""
        seen = scene.look(peer, [entries[each] for each in sorted(sum(view, ()))])
        moves, endings, names = frozenset(map(number_of, seen.moves)), seen.endings, seen.names_anyone
        for other, said in enumerate(view):
            if other != peer and said:
                more = prospects(peer, _with(view, other, said[:-1]))
                moves, endings, names = moves | more[0], endings | more[1], names or more[2]
        return shared.setdefault((moves, endings, names), (moves, endings, names))

    start: State = ((),) * len(scene.charter.members)
    states, frontier, fault = {start}, [start], None
    all_endings: set[Outcome | End] = set()
    while frontier and fault is None:
        state = frontier.pop()
        endings: set[Outcome | End] = set()
        for peer in range(len(state)):
            moves, seen, names = prospects(peer, state)
            endings |= seen
            fault = "an honest member is named" if names else fault
            fresh = {_with(state, peer, (*state[peer], move)) for move in moves} - states
            states |= fresh
            frontier += sorted(fresh)
        all_endings |= endings
        fault = "two results" if len(endings) > 1 else fault
    return Coverage(len(states), prospects.cache_info().currsize, len(all_endings), fault)


def _with(state: State, peer: int, said: tuple[int, ...]) -> State:
    return (*state[:peer], said, *state[peer + 1 :])
