"""The Dice table as one onlooker knows it."""

from dataclasses import dataclass, replace

from p2pliar.games.values import View


def counts_for(die: int | None, face: int, wild: bool) -> bool:
    return die == face or (wild and die == 1)


@dataclass(frozen=True)
class PlacedBid:
    seat: int
    count: int
    face: int


@dataclass(frozen=True)
class Showing:
    """How a round ended. `dice` and `counted` are by seat, and line up die for die."""

    round: int
    bid: PlacedBid
    caller: int
    spot_on: bool
    dice: tuple[tuple[int, ...], ...]
    counted: tuple[tuple[bool, ...], ...]
    total: int
    winner: int
    loser: int


@dataclass(frozen=True)
class BiddingHabits:
    """A seat's conduct in the rounds whose dice were shown."""

    bids: int = 0
    bluffs: int = 0
    """Bids on a face for which none of the seat's own dice counted."""
    answers: int = 0
    """Turns on which the seat faced a bid."""
    calls: int = 0


@dataclass(frozen=True)
class DiceView(View):
    seat: int | None
    wild: bool
    spot_on: bool
    round: int
    """From 1; 0 before the first roll. A round that is rolled again gets a new number."""
    starter: int | None
    turn: int | None
    """The seat that must move, if any."""
    counts: tuple[int, ...]
    """Dice left by seat; 0 for a seat that is out."""
    dice: tuple[tuple[int | None, ...], ...]
    """This round's roll by seat, None for a die out of sight. It stays on the table until the next roll."""
    bids: tuple[PlacedBid, ...]
    """This round's bids, oldest first."""
    showing: Showing | None
    """The latest round whose dice were shown, which may be this one."""
    out: tuple[str | None, ...]
    """By seat, why it is out."""
    habits: tuple[BiddingHabits, ...]

    @property
    def bid(self) -> PlacedBid | None:
        return self.bids[-1] if self.bids else None

    @property
    def dice_in_play(self) -> int:
        return sum(map(len, self.dice))

    @property
    def own_dice(self) -> tuple[int, ...]:
        return () if self.seat is None else tuple(die for die in self.dice[self.seat] if die is not None)

    @property
    def shown(self) -> bool:
        """Whether the cups are off this round's dice."""
        return self.showing is not None and self.showing.round == self.round

    def as_seen_by(self, seat: int) -> "DiceView":
        """The same table with every other cup down."""
        dice = tuple(cup if each == seat else (None,) * len(cup) for each, cup in enumerate(self.dice))
        return replace(self, seat=seat, dice=dice)
