"""The public memory of a match, from which each notebook is filled. It does not grow with the rounds."""

from dataclasses import dataclass, field

from p2pliar.games.lair.cards import pair_of, partner_of
from p2pliar.games.lair.notes import Action, Sighting, Source
from p2pliar.games.lair.trail import Shift
from p2pliar.games.values import Hidden

ROUNDS_KEPT = 3
LATEST_STEPS_KEPT = 4


@dataclass(frozen=True)
class UnseenSpoils:
    """Spoils that passed unseen from a liar's hand to the victor's."""

    liar: int
    victor: int
    before: tuple[Hidden, ...]
    after: tuple[Hidden, ...]
    """The faces of the liar's hand, before and after it was shuffled for the choice."""
    taken: Hidden
    victor_was_open: bool
    """Whether all had seen every card that the victor held until then."""
    origins: frozenset[int]
    """The seats to which the liar's unseen cards could have been dealt."""
    seen_before: frozenset[str]


@dataclass
class Ledger:
    origins: dict[int, frozenset[int]] = field(default_factory=dict)
    """By seat, the seats to which its unseen cards could have been dealt."""
    dealt_to: dict[str, frozenset[int]] = field(default_factory=dict)
    steps: dict[str, tuple[Sighting, ...]] = field(default_factory=dict)
    history: tuple[Sighting, ...] = ()
    proven: dict[int, tuple[str, Source]] = field(default_factory=dict)
    """By pair, the card that all know to be true."""
    handovers: list[UnseenSpoils] = field(default_factory=list)
    discards: list[Hidden] = field(default_factory=list)
    """The faces that have left the game, other than in a handover."""
    shifts: dict[tuple[str, int], Shift] = field(default_factory=dict)
    """By card, and by the number of handovers before it moved."""

    def record(self, step: Sighting) -> None:
        earlier = self.steps.get(step.card, ())
        if not earlier:
            self.dealt_to[step.card] = self.origins[step.seat]
        self.steps[step.card] = (*earlier[:1], *(*earlier[1:], step)[-LATEST_STEPS_KEPT:])
        self.history += (step,)
        stretch = step.card, len(self.handovers)
        first = self.shifts.get(stretch, (None if step.action is Action.RECLAIMED else step.seat,))[0]
        self.shifts[stretch] = first, step.seat if step.action in (Action.RECLAIMED, Action.SHOWN) else None

    def begin_round(self, number: int) -> None:
        self.history = tuple(step for step in self.history if step.round > number - ROUNDS_KEPT)

    def prove(self, card: str, truth: bool, source: Source) -> None:
        self.proven.setdefault(pair_of(card), (card if truth else partner_of(card), source))

    def truth_of(self, card: str) -> bool | None:
        proof = self.proven.get(pair_of(card))
        return None if proof is None else proof[0] == card

    def hand_over(self, handover: UnseenSpoils) -> None:
        self.handovers.append(handover)
        kept = frozenset[int]() if handover.victor_was_open else self.origins[handover.victor]
        self.origins[handover.victor] = kept | handover.origins
