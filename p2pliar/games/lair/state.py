"""The public state of a match, and the ways of asking the referee that outlast a departure."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from p2pliar.games.base import Game, tell
from p2pliar.games.lair.events import Discarded
from p2pliar.games.lair.ledger import Ledger
from p2pliar.games.lair.moves import CardMove
from p2pliar.games.lair.notes import Action, Sighting
from p2pliar.games.lair.options import ClaimKind, Rules
from p2pliar.games.lair.rows import CardRow, faces
from p2pliar.games.lair.texts import Texts
from p2pliar.games.lair.view import Phase, Trial
from p2pliar.games.requests import Ask, Departure, Request, Reveal, Script
from p2pliar.games.values import End, Hidden, Options, Sight

T = TypeVar("T")


class MatchOver(Exception):
    def __init__(self, end: End) -> None:
        super().__init__(end)
        self.end = end


class SeatLeft(Exception):
    """A seat that the open request could not do without has left."""


class Laid(NamedTuple):
    card: str
    row: CardRow
    seat: int | None


@dataclass
class OpenClash:
    truth: str
    lie: str
    victor: int
    liar: int
    offered: tuple[Hidden, ...] = ()
    """The liar's faces, once shuffled for the chooser of the spoils."""


class LairState(Game):
    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.rules = Rules.of(options)
        self.phase = Phase.DEAL
        self.texts: Texts | None = None
        self.true_faces: tuple[Hidden, ...] = ()
        self.dealt: dict[int, tuple[CardRow, ...]] = {}
        self.characters: dict[int, int] = {}
        self.secret_characters: dict[int, Hidden] = {}
        self.hands: list[list[CardRow]] = [[] for _ in range(seats)]
        self.table: list[Laid] = []
        self.ledger = Ledger()
        self.round = 0
        self.starter: int | None = None
        self.turn: int | None = None
        self.quiet_rounds = 0
        self.laying_order: list[int] = []
        self.to_lay: list[int] = []
        self.not_due: set[int] = set()
        """The victors who have their card for this round."""
        self.reclaimed: set[int] = set()
        self.clash: OpenClash | None = None
        self.owing: int | None = None
        """The liar who has yet to choose the spoils."""
        self.declared: dict[int, ClaimKind | None] = {}
        self.trial: Trial | None = None

    def retired(self, seat: int) -> bool:
        return seat in self.out and seat != self.owing

    @property
    def sudden_death(self) -> bool:
        return 0 < self.rules.sudden_death <= self.quiet_rounds

    @property
    def reclaim_order(self) -> list[int]:
        due = [seat for seat in self.laying_order if seat not in self.out and seat not in self.not_due]
        return due[::-1] if self.rules.edition == "standard" else due

    @property
    def to_reclaim(self) -> list[int]:
        return [seat for seat in self.reclaim_order if seat not in self.reclaimed]

    def record(self, seat: int, action: Action, card: str, followers: Sequence[int] = ()) -> None:
        self.ledger.record(Sighting(self.round, seat, action, card, tuple(followers)))

    def discard_hand(self, seat: int) -> None:
        self.ledger.discards += faces(self.hands[seat])
        self.hands[seat] = []

    def discard_from_table(self, leaving: Sequence[Laid]) -> Script[None]:
        if leaving:
            self.clear_from_table(leaving)
            yield from tell(Discarded(tuple(laid.card for laid in leaving)))

    def clear_from_table(self, leaving: Sequence[Laid]) -> None:
        self.ledger.discards += faces(laid.row for laid in leaving)
        self.table = [laid for laid in self.table if laid not in leaving]

    def put_out(self, seat: int, why: str) -> Script[None]:
        if seat in self.out:
            return
        self.quiet_rounds = 0
        if seat == self.turn:
            self.turn = None
        if seat in self.to_lay:
            self.to_lay.remove(seat)
        if self.clash is None or seat != self.clash.liar:
            self.discard_hand(seat)
        yield from super().put_out(seat, why)
        if self.phase is not Phase.RECLAIM:
            yield from self.discard_from_table([laid for laid in self.table if laid.seat == seat])

    def see_off(self, departure: Departure) -> Script[None]:
        if self.owing in departure.seats:
            self.owing = None
        yield from super().see_off(departure)
        self.stop_at_last_seat()

    def stop_at_last_seat(self) -> None:
        if end := self.last_seat_in():
            raise MatchOver(end)

    def insist(self, request: Request[T], *needed: int) -> Script[T]:
        """Repeats a request after each departure. Raises `SeatLeft` if a needed seat is among the leavers."""
        return self.insist_afresh(lambda: request, *needed)

    def insist_afresh(self, request: Callable[[], Request[T]], *needed: int) -> Script[T]:
        """As `insist`, for a request that depends on who is still in."""
        while True:
            try:
                return (yield from request())
            except Departure as departure:
                yield from self.see_off(departure)
                if any(seat in departure.seats for seat in needed):
                    raise SeatLeft from None

    def pick(self, seat: int, rows: Sequence[CardRow], move: type[CardMove], *needed: int) -> Script[CardRow]:
        """The others learn the position picked, which a shuffle has cut loose from all that they know."""
        self.turn = seat
        return self.insist(Ask(seat, tuple(rows), card_label(move)), seat, *needed)

    def show(self, seat: int, rows: Iterable[CardRow], *needed: int) -> Script[list[Laid]]:
        """Turns cards of a hand face up where they are."""
        hand = self.hands[seat]
        places = [hand.index(row) for row in rows]
        if unseen := [place for place in places if hand[place].public is None]:
            cards = yield from self.insist(Reveal([hand[place].face for place in unseen]), *needed)
            for place, card in zip(unseen, cards, strict=True):
                hand[place] = hand[place].revealed(card)
        return [Laid(str(hand[place].public), hand[place], seat) for place in places]


def card_label(move: type[CardMove]) -> Callable[[CardRow, Sight], CardMove]:
    """A referee may word choices for onlookers too, to whom an unseen card is "?"."""
    return lambda row, sight: move(sight(row.face) or "?")
