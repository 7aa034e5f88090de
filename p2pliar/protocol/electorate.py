"""Who may vote, and how many are enough. This is where the versions of the protocol differ."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar

from p2pliar.protocol.charter import Charter

FEWEST_VOTERS = 3


@dataclass(frozen=True)
class Electorate:
    """Version 1, for one epoch: only the roster votes, and only while it has three peers."""

    roster: tuple[int, ...] = ()
    members: int = 0
    """How many the charter has."""

    countersigns_when_sealed: ClassVar[bool] = False
    """Whether members send an empty seed at the end of a sealed match."""
    cites_notices: ClassVar[bool] = False
    """Whether a leaver names its notice by id."""

    @property
    def holds_votes(self) -> bool:
        """If not, the one who stays decides, on signed grounds alone."""
        return len(self.roster) >= FEWEST_VOTERS

    @property
    def voters(self) -> tuple[int, ...]:
        return self.roster

    @property
    def is_voting_pair(self) -> bool:
        return self.holds_votes and len(self.roster) == 2

    def is_quorum(self, peers: Collection[int]) -> bool:
        """Any two quorums have a member in common."""
        return 2 * self._on_roster(peers) > len(self.roster)

    def can_drop(self, wishers: Collection[int]) -> bool:
        return self.is_quorum(wishers)

    def is_most_of_charter(self, peers: Collection[int]) -> bool:
        return 2 * len(set(peers)) > self.members

    def _on_roster(self, peers: Collection[int]) -> int:
        return sum(peer in peers for peer in self.roster)


@dataclass(frozen=True)
class WholeElectorate(Electorate):
    """Version 2: every member votes. Those who do not play only break ties, so they may go home."""

    full_quorum: bool = False

    countersigns_when_sealed: ClassVar[bool] = True
    cites_notices: ClassVar[bool] = True

    @property
    def holds_votes(self) -> bool:
        return len(self.roster) >= 2

    @property
    def voters(self) -> tuple[int, ...]:
        return tuple(range(self.members)) if self.holds_votes else self.roster

    def is_quorum(self, peers: Collection[int]) -> bool:
        tied = 2 * self._on_roster(peers) == len(self.roster)
        return self.is_most_of_charter(peers) if tied else super().is_quorum(peers)

    def can_drop(self, wishers: Collection[int]) -> bool:
        return self.is_quorum(wishers) and (self.is_most_of_charter(wishers) or not self.full_quorum)


def electorate_of(charter: Charter, roster: tuple[int, ...]) -> Electorate:
    """Two members have nobody to break a tie, so they keep the rules of version 1."""
    members = len(charter.members)
    if charter.version == 1 or members < FEWEST_VOTERS:
        return Electorate(roster, members)
    return WholeElectorate(roster, members, charter.full_quorum)
