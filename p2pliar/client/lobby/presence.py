"""All that one person says of themselves at a table. It is signed, and the latest replaces the rest."""

from dataclasses import dataclass

from p2pliar.client.lobby.plan import Plan
from p2pliar.protocol.charter import MAX_NAME, Charter
from p2pliar.protocol.wire import Malformed

LABEL = "lobby presence"


@dataclass(frozen=True)
class Presence:
    key: bytes
    counter: int
    name: str
    nonce: bytes
    """Goes into the next charter, and is replaced when that match starts."""
    watching: bool = False
    ready: bytes = b""
    """The revision agreed to."""
    playing: Charter | None = None
    plan: Plan | None = None
    """Set by whoever leads."""
    gone: bool = False

    def check(self) -> None:
        if len(self.name) > MAX_NAME or len(self.nonce) != 32:
            raise Malformed("its name or nonce has the wrong size")
        if self.playing:
            self.playing.check()
        if self.plan:
            self.plan.check()
            if self.key not in self.plan.line:
                raise Malformed("its plan leaves out its author")
