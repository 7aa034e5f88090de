"""Where a match stands, for screens and reports."""

from dataclasses import dataclass

from p2pliar.games.values import End
from p2pliar.protocol.entries import Leaver


@dataclass(frozen=True)
class Finding:
    """Signed proof, held in the log, that a peer broke a rule."""

    peer: int
    epoch: int
    step: int
    rule: str
    """Follows the peer's name to make a sentence."""


@dataclass(frozen=True)
class Status:
    epoch: int
    step: int
    begun: bool
    """Whether every member has signed the charter."""
    doing: str
    choosing: bool
    """Whether the step waits for a move, and not merely for a machine."""
    awaited: tuple[int, ...]
    roster: tuple[int, ...]
    voting: bool
    checked: int
    departed: tuple[Leaver, ...]
    wishes: tuple[tuple[int, int], ...]
    """Who has voted to drop whom at this step."""
    findings: tuple[Finding, ...]
    end: End | None
    seeds_missing: tuple[int, ...]
