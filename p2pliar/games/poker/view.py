"""The Poker table as one onlooker knows it."""

from dataclasses import dataclass

from p2pliar.games.poker.cards import Rank
from p2pliar.games.poker.habits import Habits
from p2pliar.games.poker.settlement import Settlement
from p2pliar.games.values import View


@dataclass(frozen=True)
class Hand:
    cards: tuple[str | None, ...]
    """In the order dealt, None for a card out of sight. Empty before the first deal."""
    face_up: tuple[bool, ...]
    """Card for card, whether everyone has seen it."""
    shown: tuple[str, ...]
    """The cards shown in turns 1 and 2, in that order."""
    named: str | None
    exposed: str | None
    """The last card, once a suspicion has turned it over."""
    rank: Rank | None
    """Of the real hand, if all of it is in sight."""
    public_rank: Rank | None
    """Of the board with the cards shown and named so far. A showdown goes by this."""

    @property
    def concealed(self) -> tuple[str, ...]:
        """The cards in sight that are still face down."""
        return tuple(card for card, up in zip(self.cards, self.face_up, strict=True) if card and not up)

    @property
    def caught(self) -> bool:
        return self.exposed is not None and self.exposed != self.named


@dataclass(frozen=True)
class PokerView(View):
    seat: int | None
    round: int
    """From 1; 0 before the first deal."""
    rounds: int
    """The limit on rounds, or 0."""
    ante: int
    turn: int | None
    """The turn being chosen, 1 to 4, if any."""
    stakes: tuple[int, ...]
    """What a large, middle and small bet come to in this turn, once capped. Empty if there is no betting."""
    chips: tuple[int, ...]
    pot: int
    bonus: int
    board: tuple[str, ...]
    hands: tuple[Hand, ...]
    """By seat. The cards stay on the table until the next deal."""
    bets: tuple[tuple[str, ...], ...]
    """This round's bets, by turn and then by seat."""
    suspects: tuple[bool, ...] | None
    settlement: Settlement | None
    """Of the latest round to end, which may be this one."""
    out: tuple[str | None, ...]
    """By seat, why it is out."""
    habits: tuple[Habits, ...]

    @property
    def settled(self) -> bool:
        return self.settlement is not None and self.settlement.round == self.round

    @property
    def cost(self) -> int:
        """What a caught lie or a wrong suspicion costs, before any cap."""
        return self.pot // 2
