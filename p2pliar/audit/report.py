"""What an audit found."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from crypto import signing
from p2pliar.games.values import Event
from p2pliar.log.status import Finding
from p2pliar.protocol.charter import Charter


class Verdict(StrEnum):
    """The gravest first."""

    CHEATING = "cheating"
    DAMAGED = "damaged"
    INCOMPLETE = "incomplete"
    VALID = "valid"


@dataclass(frozen=True)
class Signer:
    """A peer. A witness has no seats. `signed` is false if the record holds nothing that this key signed."""

    name: str
    key: bytes
    seats: tuple[int, ...]
    signed: bool

    @property
    def fingerprint(self) -> str:
        return signing.fingerprint(self.key)


@dataclass(frozen=True)
class DropOut:
    peer: int
    why: str
    voters: tuple[int, ...]
    """The peers who voted for it, if it was dropped or timed out."""


@dataclass(frozen=True)
class Report:
    """One match, from one or more copies, or one damaged file. `winners` and `cheaters` are seats."""

    paths: tuple[Path, ...]
    verdict: Verdict
    why: str
    match: str | None = None
    winners: tuple[int, ...] = ()
    cheaters: tuple[int, ...] = ()
    charter: Charter | None = None
    signers: tuple[Signer, ...] = ()
    recorders: tuple[str, ...] = ()
    """The fingerprint that sealed each sealed copy."""
    findings: tuple[Finding, ...] = ()
    drop_outs: tuple[DropOut, ...] = ()
    signatures: int = 0
    checked: tuple[tuple[str, int], ...] = ()
    """How many messages were verified for each kind of step."""
    events: tuple[Event, ...] = ()
    corroborated: bool = False
    """Whether there is a result, and no minority of the table could have made it alone."""
    protocol: int | None = None
    disputed: bool = False
    """Whether the copies end with different winners."""

    @property
    def rests_on_minority(self) -> bool:
        """Whether there are winners or a draw to be wary of."""
        return not self.corroborated and (bool(self.winners) or self.verdict is Verdict.VALID)

    def signed_by(self, name: str, fingerprint: str) -> bool:
        return any(
            signer.signed and signer.name == name and signing.same_fingerprint(signer.key, fingerprint)
            for signer in self.signers
        )
