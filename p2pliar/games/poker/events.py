"""What happens at a Poker table."""

from dataclasses import dataclass

from p2pliar.games.values import Event


@dataclass(frozen=True)
class HandsDealt(Event):
    kind = "deal"
    hands: tuple[tuple[str | None, ...], ...]
    board: tuple[str, ...]


@dataclass(frozen=True)
class TurnPlayed(Event):
    kind = "turn"
    turn: int
    bets: tuple[str, ...]
    shown: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class TurnFolded(Event):
    kind = "turn"
    turn: int
    bets: tuple[str, ...]


@dataclass(frozen=True)
class Suspected(Event):
    kind = "suspect"
    suspects: tuple[bool, ...]


@dataclass(frozen=True)
class Exposed(Event):
    kind = "expose"
    streamed = False
    seat: int
    named: str
    card: str


@dataclass(frozen=True)
class Settled(Event):
    kind = "settle"
    chips: tuple[int, ...]
    bonus: int
