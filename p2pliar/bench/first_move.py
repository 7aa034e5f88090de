"""The wait from the last "ready" to the first move of Lair, as if each peer had a processor of its own.

Real players do all the work, one call at a time. Each call's CPU time is charged to its peer's own clock.
"""

import heapq
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from languages import N_
from p2pliar.log.local_table import LocalTable, local_charter
from p2pliar.log.player import Player

PHONE = 5.0
"""How many times longer a phone takes than this computer."""
ROOMS = {
    N_("8 desktops, 1 ms apart"): ([1.0] * 8, 0.001),
    N_("8 desktops, 150 ms apart"): ([1.0] * 8, 0.150),
    N_("1 desktop and 7 phones, 1 ms apart"): ([1.0, *[PHONE] * 7], 0.001),
}


@dataclass(frozen=True)
class FirstMoveWait:
    name: str
    seconds: float
    idle: float
    """The share of the wait in which a peer, on average, had nothing to do."""
    steps: dict[str, float]
    """The seconds that each kind of step took."""


class _Peer:
    def __init__(self, player: Player, slowness: float, now: float) -> None:
        self.player = player
        self.now = now
        self.worked = 0.0
        self.inbox: list[tuple[float, int, bytes]] = []
        self._slowness = slowness
        self._may_speak = True

    @property
    def due(self) -> float:
        if self._may_speak:
            return self.now
        return max(self.now, self.inbox[0][0]) if self.inbox else float("inf")

    def work(self) -> list[bytes]:
        """Signing comes before checking, as at a table. Returns what it signed."""
        self.now, speaking, start = self.due, self._may_speak, time.process_time()
        if speaking:
            self._may_speak = self.player.speak()
        else:
            self.player.receive(heapq.heappop(self.inbox)[2])
            self._may_speak = True
        spent = (time.process_time() - start) * self._slowness
        self.now += spent
        self.worked += spent
        fresh = self.player.take_fresh()
        return fresh if speaking else []


def waits() -> Iterator[FirstMoveWait]:
    for name, (slowness, delay) in ROOMS.items():
        yield simulate(name, slowness, delay)


def simulate(name: str, slowness: Sequence[float], delay: float) -> FirstMoveWait:
    players = LocalTable(local_charter("lair", range(len(slowness)), version=2)).players
    # The last "ready" goes to the leader, whose charter then goes to everyone.
    peers = [_Peer(player, each, 2 * delay) for player, each in zip(players, slowness, strict=True)]
    steps = defaultdict[str, float](float)
    step, doing, since = 0, peers[0].player.status.doing, 0.0
    while True:
        peer = min(peers, key=lambda each: each.due)
        for entry in peer.work():
            for other in peers:
                if other is not peer:
                    heapq.heappush(other.inbox, (peer.now + delay, peer.player.peer, entry))
        status, asked = peer.player.status, peer.player.prompts()
        if status.step > step or asked:
            steps[doing] += max(peer.now - since, 0)
            step, doing, since = status.step, status.doing, max(peer.now, since)
        if asked:
            return FirstMoveWait(
                name, peer.now, 1 - sum(each.worked for each in peers) / len(peers) / peer.now, dict(steps)
            )
