"""What a mesh tells its owner."""

import asyncio
from collections.abc import Callable

_MOST_NOTICES = 32


class MeshEvents:
    """Called on the mesh's loop, and never from inside one of the mesh's plain methods."""

    def link_up(self, peer: bytes) -> None:
        """What was in flight on an earlier link is lost, so now is the time to catch the peer up."""

    def link_down(self, peer: bytes) -> None:
        """Alternates strictly with link_up."""

    def message(self, peer: bytes, data: bytes) -> None:
        """Comes only between link_up and link_down, in the order sent."""

    def reach_changed(self) -> None:
        """`reachable` or `carriers` gives another answer now."""

    def book_changed(self) -> None:
        """`address_book` is worth saving again, and `invite` may differ."""

    def notice(self, sentence: str) -> None:
        """Something for the user to know. No sentence comes twice."""


class Teller:
    """Holds the mesh to the promises above, and shields it from faults in its owner."""

    def __init__(self, events: MeshEvents) -> None:
        self.events = events
        self.silenced = False
        self._up: set[bytes] = set()
        self._noticed: set[str] = set()

    def up(self, peer: bytes) -> None:
        self.down(peer)
        self._up.add(peer)
        self.tell(self.events.link_up, peer)

    def down(self, peer: bytes) -> None:
        if peer in self._up:
            self._up.remove(peer)
            self.tell(self.events.link_down, peer)

    def notice(self, sentence: str) -> None:
        if sentence not in self._noticed and len(self._noticed) < _MOST_NOTICES:
            self._noticed.add(sentence)
            self.tell(self.events.notice, sentence)

    def tell(self, callback: Callable[..., None], *arguments: object) -> None:
        if self.silenced:
            return
        try:
            callback(*arguments)
        except Exception as error:
            # Not translated: for programmers.
            context = {"message": "A mesh callback failed", "exception": error}
            asyncio.get_running_loop().call_exception_handler(context)
