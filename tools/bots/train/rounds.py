"""Rounds of Poker by the thousand, between two teams of networks. Both bet middle, as `sharp` does.

The referee is far too slow for training, so a test replays these rounds on it. The last two axes of an array
are the seat and the round. No seat folds here, and every name is tried against every other: each choice
keeps its chances, from which `outcome` draws what happened, and training works out what was to be expected.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from p2pliar.bots.network import Number
from p2pliar.bots.poker.entry import share_played
from p2pliar.bots.poker.position import LIES_WEIGHED, PLAYING, STAYING, PokerPosition, holdings
from p2pliar.bots.poker.sharp import BET, RAREST
from p2pliar.games.poker.cards import DECK
from p2pliar.games.poker.moves import NAMING_TURN, SIZES, STAKES, SUSPECTING_TURN
from tools.bots.train.hands import BulkJudge, strengths
from tools.bots.train.perceptron import Array
from tools.bots.train.practice import Team


@dataclass(frozen=True)
class Stakes:
    chips: Array
    lures: Array
    """By seat. Both go by the second seat's in guessing what hands are played."""
    ante: Array
    bonus: Array

    def of(self, rounds: Array) -> "Stakes":
        return Stakes(self.chips[:, rounds], self.lures[:, rounds], self.ante[rounds], self.bonus[rounds])

    @property
    def share(self) -> Array:
        return np.asarray(share_played(self.ante, self.bonus, self.lures[1]), np.float32)

    def paid_by(self, turn: int) -> Array:
        """What each has paid once the bets of that turn are in. Turn 0 is the ante."""
        bets = sum(STAKES[each][SIZES.index(BET)] for each in range(1, turn + 1))
        return np.asarray(np.minimum(self.ante + bets, self.chips.min(0)))

    def prize(self, turn: int) -> Array:
        """What a fold in that turn gives up."""
        return np.asarray(2 * self.paid_by(turn - 1) + self.bonus)


@dataclass(frozen=True)
class Choice:
    """`features` is by seat, feature, row and then decision. The others are by move and decision."""

    network: str
    features: Array
    legal: Array
    chances: Array


@dataclass(frozen=True)
class Side:
    """A team in a seat. One that is learning keeps its rare moves, and makes a share of slips in showing."""

    team: Team
    slips: float = 0

    def chances(self, network: str, features: Array, legal: Array) -> Array:
        scores = self.team[network].scores_by_column(features.reshape(len(features), -1))
        scores = np.where(legal, scores.reshape(legal.shape), -np.inf)
        weights = np.exp(np.maximum(scores - scores.max(0), -30)) * legal
        if not self.slips:
            weights *= weights >= RAREST
        return np.asarray(weights / weights.sum(0))


Sides: TypeAlias = tuple[Side, Side]


def block_of(features: Sequence[Number], shape: Sequence[int]) -> Array:
    """From features that broadcast to the shape, which starts with the rows."""
    block = np.empty((2, len(features), *shape[:-2], shape[-1]), np.float32)
    for place, feature in zip(np.moveaxis(block, 0, -2), features, strict=True):
        place[...] = feature
    return block


def choice_of(sides: Sides, network: str, features: Sequence[Number], rows: int, legal: Array) -> Choice:
    block = block_of(features, (rows, *legal.shape[1:]))
    chances = [side.chances(network, block[seat], legal[..., seat, :]) for seat, side in enumerate(sides)]
    return Choice(network, block, legal, np.stack(chances, -2))


def other(by_seat: Array) -> Array:
    return by_seat[..., ::-1, :]


def picked(chances: Array, random: np.random.Generator) -> Array:
    sums = chances.cumsum(0)
    return np.asarray((sums[:-1] <= random.random(sums.shape[1:]) * sums[-1]).sum(0))


def at(values: Array, moves: Array) -> Array:
    return np.asarray(np.take_along_axis(values, moves[None], 0)[0])


def position_of(standings: Array, stakes: Stakes, board: Array, hands: Array, turn: int) -> PokerPosition:
    """Each hand starts with the cards shown."""
    shown, paid = (0, 3, 4)[turn - 1], stakes.paid_by(turn).astype(np.float32)
    chips = stakes.chips.astype(np.float32) - paid
    return PokerPosition(
        judge=BulkJudge(standings, list(board)),
        board=list(board),
        concealed=list(hands[shown:]),
        shown=[list(hands[:shown]), list(other(hands[:shown]).copy())],
        chips=[chips, other(chips)],
        pot=2 * paid,
        bonus=stakes.bonus,
        share=stakes.share,
    )


def staying(sides: Sides, stakes: Stakes, position: PokerPosition, turn: int) -> Choice:
    before = stakes.paid_by(turn - 1)
    legal = np.ones((2, *position.concealed[0].shape), bool)
    legal[0] = stakes.chips > before
    features = position.staying(stakes.paid_by(turn) - before, stakes.lures)
    return choice_of(sides, STAYING[turn], features, 1, legal)


class BulkRounds:
    """From the point where both have stayed in turn 1. `hands` is put in the order shown."""

    def __init__(
        self,
        standings: Array,
        stakes: Stakes,
        cards: tuple[Array, Array],
        sides: Sides,
        random: np.random.Generator,
        lies: int = LIES_WEIGHED,
    ) -> None:
        self.stakes, self._sides, self._random = stakes, sides, random
        self.board, self.hands = cards[0], cards[1].copy()
        self.stays: dict[int, Choice] = {}
        self.plays: dict[int, Choice] = {}
        self.shows: dict[int, tuple[Array, Array]] = {}
        """By turn, the move that was made and its chance, slips included."""
        for turn in STAKES:
            position = position_of(standings, stakes, self.board, self.hands, turn)
            if turn > 1:
                self.stays[turn] = staying(sides, stakes, position, turn)
            if turn < NAMING_TURN:
                self._show(position, turn)
        self._name_and_suspect(position, lies)

    def _show(self, position: PokerPosition, turn: int) -> None:
        shown, held = (np.stack(part, 1) for part in zip(*holdings(position.concealed), strict=True))
        legal = np.ones(shown.shape[1:], bool)
        features = position.showing(list(shown), list(held))
        self.plays[turn] = choice = choice_of(self._sides, PLAYING[turn], features, len(legal), legal)
        slips = np.array([[side.slips] for side in self._sides], np.float32)
        taken = (1 - slips) * choice.chances + slips / len(legal)
        moves = picked(taken, self._random)
        self.shows[turn] = moves, at(taken, moves)
        self.hands[-len(position.concealed) :] = [at(card, moves) for card in (*shown, *held)]

    def _name_and_suspect(self, position: PokerPosition, lies: int) -> None:
        held = self.hands[-1]
        noise = self._random.random((len(DECK), *held.shape), np.float32)
        appeal = np.array(position.appeal_of_lies(list(noise)), np.float32)
        likely = np.moveaxis(np.moveaxis(appeal, 0, -1).argsort()[..., -lies:], -1, 0).copy()
        usable = np.concatenate([[held >= 0], np.take_along_axis(appeal, likely, 0) > 0])
        self.names = names = np.where(usable, np.concatenate([[held], likely]), held)
        self.plays[NAMING_TURN] = choice_of(
            self._sides, PLAYING[NAMING_TURN], position.naming(names), len(names), usable
        )
        # From here on, two axes are for one's own name and the other's.
        legal = np.ones((2, len(names), *names.shape), bool)
        legal[0] = other(names) != held
        features = position.suspecting([names[:, None], other(names)[None]])
        self.plays[SUSPECTING_TURN] = choice_of(self._sides, PLAYING[SUSPECTING_TURN], features, 1, legal)

    def showdowns(self) -> Array:
        """The chips afterwards, by whether one suspects, whether the other does, and by the two names."""

        def mirrored(values: Array) -> Array:
            return other(values.transpose(1, 0, 3, 2, 4, 5))

        def widened(values: Array) -> Array:
            return values.reshape((1,) * (6 - values.ndim) + values.shape).astype(np.float32)

        cost = self.stakes.paid_by(NAMING_TURN).astype(np.float32)
        chips = widened(self.stakes.chips - cost)
        claimed = widened(strengths([*self.board, *self.hands[:-1], self.names])[:, None])
        suspects = np.array([0, 1], np.float32).reshape(2, 1, 1, 1, 1, 1)
        caught = mirrored(suspects) * widened((self.names != self.hands[-1])[:, None])
        after = chips + cost * (1 + np.sign(claimed - mirrored(claimed))) * (1 - caught)
        fine = np.minimum(cost, after) * (caught * (1 - mirrored(caught)))
        after = after + mirrored(fine) - fine
        after -= np.minimum(cost, after) * (suspects * (1 - mirrored(caught)))
        gains = after - chips
        return np.asarray(after + (gains > mirrored(gains)) * self.stakes.bonus.astype(np.float32))

    def outcome(self) -> tuple[Array, dict[str, Array]]:
        """The chips afterwards, and by network the moves that were drawn."""
        seats, rounds = np.indices(self.hands.shape[1:])
        naming, suspecting = self.plays[NAMING_TURN], self.plays[SUSPECTING_TURN]
        named = picked(naming.chances, self._random)
        suspects = picked(suspecting.chances[:, named, other(named), seats, rounds], self._random)
        chips = self.showdowns()[suspects, other(suspects), named, other(named), seats, rounds].astype(int)
        moves = {naming.network: named, suspecting.network: suspects}
        for turn in sorted(self.stays, reverse=True):
            moves[STAYING[turn]] = stays = picked(self.stays[turn].chances, self._random)
            chips = np.where(stays.all(0), chips, after_folding(self.stakes, turn, stays))
        return chips, moves


def after_folding(stakes: Stakes, turn: int, stays: Array) -> Array:
    """The chips, for the rounds in which somebody has folded."""
    return np.asarray(stakes.chips - stakes.paid_by(turn - 1) + stays * stakes.prize(turn))
