"""A turn of Dice as a network sees it: one row of features for each face."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

from p2pliar.bots.network import Dilemma, Number, larger, squashed
from p2pliar.games.dice.moves import FACES, Bid, Call, DiceMove, SpotOn
from p2pliar.games.dice.view import DiceView

BIDDING = "bidding"
"""The name of the stored network."""
MEMORY = 6
"""How many of the latest bids are read."""
RAISES = 5
"""A row scores this many counts of its face. The row of the standing face also scores the challenges."""
CALL_WAY, SPOT_ON_WAY = RAISES, RAISES + 1
WAYS = RAISES + 2


@dataclass(frozen=True)
class DicePosition:
    cup: Sequence[Number]
    """How many of the mover's dice show each face."""
    next_dice: Number
    previous_dice: Number
    dice_in_play: Number
    seats: Number
    wild: Number
    spot_on: Number
    counts: Sequence[Number]
    faces: Sequence[Number]
    """The latest bids, newest first, and zeros where the round has had no more."""

    def hits(self, face: Number) -> Number:
        shown = sum(dice * (face == each) for each, dice in zip(FACES, self.cup, strict=True))
        return shown + self.cup[0] * self.wild * (face > 1)

    def raises(self, face: Number) -> list[Number]:
        """The lowest count that raises, and then a run of counts from about the lowest worth saying."""
        lowest = self.counts[0] + (face <= self.faces[0]) + (self.counts[0] == 0)
        mean, spread = self._expected(self.dice_in_play, face)
        start = larger(lowest + 1, (mean - 1.5 * spread + 1) // 1)
        return [lowest, *(start + step for step in range(RAISES - 1))]

    def features(self, face: Number) -> list[Number]:
        hits, (lowest, jump, *_) = self.hits(face), self.raises(face)
        others = [self._hits[each - 1] * (face != each) for each in FACES]
        return [
            *self._of_any_face,
            *(hits >= least for least in (1, 2, 3, 4)),
            hits / self._own_dice,
            face / 3 - 1,
            face == 6,
            (face == 1) * self.wild,
            face > self.faces[0],
            *(face == each for each in self.faces),
            *self._backing(face),
            *self._prospects(lowest, face, hits),
            self._margin(jump, face, hits),
            squashed((jump - lowest - 1) / 2),
            (reduce(larger, others) - hits) / 2,
            sum(each > hits for each in others) / 3,
        ]

    @cached_property
    def _of_any_face(self) -> list[Number]:
        counts, faces, own = self.counts, self.faces, self._own_dice
        opened, hits = counts[0] > 0, self.hits(faces[0])
        return [
            *(each for dice in (own, self.previous_dice) for each in (dice / 3 - 1, 2 / dice - 1)),
            self.next_dice / 3 - 1,
            8 / (self.dice_in_play + 2) - 1,
            self.dice_in_play**0.5 / 2 - 2,
            4 / self.seats - 1,
            self.wild,
            self.spot_on,
            self.cup[0] * self.wild / 2,
            *(count > 0 for count in counts[:4]),
            *(each * opened for each in self._prospects(counts[0], faces[0], hits)),
            *self._backing(faces[0]),
            hits / 2,
            faces[0] / 3 - opened,
            (faces[0] == 1) * self.wild,
            *(
                self._margin(counts[ago], faces[ago], 0, self.dice_in_play) * (counts[ago] > 0)
                for ago in (1, 2)
            ),
            *(
                squashed(counts[ago] - counts[ago + 1] + (faces[ago] - faces[ago + 1]) / 6 - 1)
                for ago in (0, 1)
            ),
            self.hits(faces[1]) / 2,
        ]

    @cached_property
    def _own_dice(self) -> Number:
        return sum(self.cup)

    @cached_property
    def _hits(self) -> list[Number]:
        return [self.hits(face) for face in FACES]

    @cached_property
    def _bidders(self) -> list[tuple[Number, Number]]:
        """For each bid, whether the mover made it, and whether the next seat did."""
        return [(ago % self.seats == 0, (ago + 1) % self.seats == 0) for ago in range(1, MEMORY + 1)]

    def _backing(self, face: Number) -> list[Number]:
        """How often the face was named by the mover, by the next seat and by anybody."""
        named = [(each == face) * (each > 0) for each in self.faces]
        own, following = (
            sum(was * bidders[who] for was, bidders in zip(named, self._bidders, strict=True))
            for who in (0, 1)
        )
        return [own, following, sum(named) / 2]

    def _prospects(self, count: Number, face: Number, hits: Number) -> list[Number]:
        """How a bid looks to the mover, and to somebody who sees no dice."""
        lacking = count - hits
        return [
            *(lacking <= most for most in (0, 1, 2, 3)),
            lacking > self.dice_in_play - self._own_dice,
            self._margin(count, face, hits),
            self._margin(count, face, 0, self.dice_in_play),
        ]

    def _margin(self, count: Number, face: Number, hits: Number, unseen: Number = None) -> Number:
        mean, spread = self._expected(self.dice_in_play - self._own_dice if unseen is None else unseen, face)
        return 2 * squashed((hits + mean + 0.5 - count) / spread / 2)

    def _expected(self, dice: Number, face: Number) -> tuple[Number, Number]:
        chance = (1 + self.wild * (face > 1)) / 6
        return dice * chance, (dice * chance * (1 - chance)) ** 0.5


def _position_of(view: DiceView) -> DicePosition:
    assert view.seat is not None
    others = [len(cup) for cup in view.dice[view.seat + 1 :] + view.dice[: view.seat] if cup]
    latest = view.bids[::-1][:MEMORY]
    blanks = [0] * (MEMORY - len(latest))
    return DicePosition(
        cup=[view.own_dice.count(face) for face in FACES],
        next_dice=others[0],
        previous_dice=others[-1],
        dice_in_play=view.dice_in_play,
        seats=len(others) + 1,
        wild=int(view.wild),
        spot_on=int(view.spot_on),
        counts=[bid.count for bid in latest] + blanks,
        faces=[bid.face for bid in latest] + blanks,
    )


def dice_dilemma(view: DiceView) -> Dilemma[DiceMove]:
    position = _position_of(view)
    moves: dict[tuple[int, int], DiceMove] = {
        (face - 1, way): Bid(int(count), face)
        for face in FACES
        for way, count in enumerate(position.raises(face))
        if count <= position.dice_in_play
    }
    if view.bid:
        moves[view.bid.face - 1, CALL_WAY] = Call()
        if view.spot_on:
            moves[view.bid.face - 1, SPOT_ON_WAY] = SpotOn()
    return Dilemma(BIDDING, [position.features(face) for face in FACES], WAYS, moves)
