"""What one person tells the table of their wishes. No match depends on it, and older clients ignore it."""

from dataclasses import dataclass

from p2pliar.games.decks import MOST_WRITTEN
from p2pliar.protocol.wire import Malformed
from p2pliar.table.lobby.house import House

LABEL = "lobby stance"  # Not translated: it is signed.


@dataclass(frozen=True)
class StepRef:
    """One step of one match."""

    match: bytes
    epoch: int
    step: int


@dataclass(frozen=True)
class Stance:
    screen: bool = False
    """A projector, with nobody at its keys."""
    seat_requests: int = 0
    away_in: bytes = b""
    """The id of the match in which a bot plays for this person. The next two name a match too."""
    would_skip: bytes = b""
    back_from: bytes = b""
    """They have left its result for the lobby."""
    moving_on: StepRef | None = None
    """They have waited long enough for this step."""
    still_here: int = 0
    """How often they have answered that by saying that they are still thinking."""
    pairs_written: int = 0
    """For a party's deck."""
    house: House | None = None
    """Set by whoever leads."""

    def check(self) -> None:
        if any(len(each) not in (0, 32) for each in (self.away_in, self.would_skip, self.back_from)):
            raise Malformed("a match id has the wrong size")
        if not 0 <= self.pairs_written <= MOST_WRITTEN:
            raise Malformed("its fields have the wrong size")
        if self.house:
            self.house.check()
