"""Who is at the table now, and what this copy of the referee knows that is not public."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from p2pliar.protocol.charter import Charter
from p2pliar.referee.joint.steps import Place, Secrets


@dataclass(frozen=True)
class Insight:
    """A player has its own secrets and a spectator none. A replay has all that came out by the end."""

    secrets: Mapping[int, Secrets] = field(default_factory=dict)
    key_shares: Mapping[int, int] = field(default_factory=dict, repr=False)
    shown_dice: Mapping[bytes, Mapping[int, tuple[int, ...]]] = field(default_factory=dict)


class Circle:
    def __init__(self, charter: Charter, insight: Insight) -> None:
        self.charter = charter
        self.insight = insight
        self.roster = charter.seated
        self.place = Place(charter.match_id, 0, 0, charter.match_id)
        """Where the next step will stand. The log keeps it up to date."""

    def by_peer(self, seats: Iterable[int]) -> dict[int, list[int]]:
        """Groups seats under the peers that hold them, both in order."""
        held: dict[int, list[int]] = {}
        for seat in sorted(seats):
            held.setdefault(self.charter.seats[seat].peer, []).append(seat)
        return dict(sorted(held.items()))
