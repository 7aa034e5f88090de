"""All that one person says of themselves at a table. It is signed, and the latest replaces the rest."""

from dataclasses import dataclass, field

from p2pliar.protocol.charter import MAX_NAME, Charter, Clause, speaks_version_2
from p2pliar.protocol.wire import OPTIONAL, Malformed
from p2pliar.table.lobby.plan import Plan

LABEL = "lobby presence"  # Not translated: it is signed.
WITNESSING = Clause("witness")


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
    offers: tuple[Clause, ...] = field(default=(), metadata=OPTIONAL)
    """Roles that only version 2 knows. One that this version does not know is ignored."""

    @property
    def older(self) -> bool:
        """Whether its author speaks only version 1."""
        return not speaks_version_2(self.nonce)

    @property
    def fits_version_1(self) -> bool:
        clauses = self.offers or (self.plan and self.plan.clauses)
        return not clauses and (self.playing is None or self.playing.fits_version_1)

    def check(self) -> None:
        if len(self.name) > MAX_NAME or len(self.nonce) != 32:
            raise Malformed("its name or nonce has the wrong size")
        if self.playing:
            self.playing.check()
        if self.plan:
            self.plan.check()
            if self.key not in self.plan.line:
                raise Malformed("its plan leaves out its author")
