"""Where a match stands, for screens and reports."""

from collections.abc import Collection
from dataclasses import dataclass, field

from p2pliar.games.values import End
from p2pliar.protocol.electorate import Electorate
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
    """The peers of the roster whose seeds are still needed to open the hands."""
    countersignatures_missing: tuple[int, ...] = ()
    """The members who could still put their name to the end, with a seed or, at a sealed table, an empty one.
    Wait a little for those who can be reached, since they may make the result corroborated."""
    electorate: Electorate = field(default_factory=Electorate)
    voters: tuple[int, ...] = ()
    """Who may wish and vote now. It is empty before the first step is complete, after the end, and at a
    roster that holds no votes. It leaves out named cheats, and one of the last two that has given notice."""
    sole_decider: int | None = None
    """The peer that ends this epoch alone, once the other of two has given notice or is named."""
    wishes_wanted: tuple[int, ...] = ()
    """Whose wishes could still make a drop corroborated, when it has a quorum at this step but not over half
    of the charter. See `Player.wait_for_wishes`."""

    @property
    def has_vote(self) -> bool:
        """Whether a peer that vanishes now can be voted out at all, if enough members are there."""
        return self.begun and self.end is None and self.electorate.holds_votes

    def can_decide(self, reachable: Collection[int]) -> bool:
        """Whether these members could end the epoch among themselves. Count yourself in."""
        if self.sole_decider is not None:
            return self.sole_decider in reachable
        return self.has_vote and self.electorate.is_quorum(set(self.voters) & set(reachable))

    def can_drop(self, reachable: Collection[int], peer: int) -> bool:
        """Whether these members could vote that peer out, once a step waits for it. Count yourself in."""
        wishers = set(self.voters) & set(reachable) - {peer}
        return self.has_vote and peer in self.roster and self.electorate.can_drop(wishers)
