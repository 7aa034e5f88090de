"""Rounds of Dice by the thousand, and the self-play that trains `sharp` for three seats or more."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import numpy as np

from p2pliar.bots.dice.position import BIDDING, CALL_WAY, MEMORY, RAISES, SPOT_ON_WAY, WAYS, DicePosition
from p2pliar.bots.stored import Table
from p2pliar.games.dice.moves import FACES
from tools.bots.train import duels
from tools.bots.train.perceptron import Array, stacked
from tools.bots.train.practice import Chooser, Course, Decisions, practise

COURSE = Course(lessons=800, entropy=(0.04, 0.008))
FACE_ROWS = np.array(FACES, np.float32)[:, None]


@dataclass(frozen=True)
class Seating:
    """For each round, the dice by seat with the empty seats last, and the rules."""

    dice: Array
    wild: Array
    spot_on: Array


Seater: TypeAlias = Callable[[int, np.random.Generator], Seating]


def rows_of(position: DicePosition) -> tuple[Array, Array, Array]:
    """The features, and then for each move whether it is legal and the count that it bids."""
    size = len(position.cup[0])
    counts = stacked([*position.raises(FACE_ROWS), 0, 0], len(FACES), size)
    legal = counts <= np.reshape(position.dice_in_play, (-1, 1, 1))
    legal[..., CALL_WAY] = (position.faces[0] == FACE_ROWS).T
    legal[..., SPOT_ON_WAY] = legal[..., CALL_WAY] & (np.reshape(position.spot_on, (-1, 1)) > 0)
    features = stacked(position.features(FACE_ROWS), len(FACES), size)
    return features, legal.reshape(size, -1), counts.reshape(size, -1)


def play_rounds(seater: Seater, rounds: int, choose: Chooser, random: np.random.Generator) -> Array:
    """The seat that loses a die gains -1/2, and the others 1/2."""
    seating = seater(rounds, random)
    dice, wild = seating.dice.astype(np.float32), seating.wild.astype(np.float32)
    cups = random.multinomial(seating.dice, [1 / len(FACES)] * len(FACES)).astype(np.float32)
    hits = cups + wild[:, None, None] * cups[..., :1] * (FACE_ROWS.T > 1)
    totals, seats, in_play = hits.sum(1), (dice > 0).sum(1), dice.sum(1)
    counts, faces = np.zeros((2, MEMORY, rounds), np.float32)
    gains = np.full(dice.shape, 0.5)
    live, mover = np.arange(rounds), random.integers(seats)
    while len(live):
        after, before = (mover + 1) % seats[live], (mover - 1) % seats[live]
        position = DicePosition(
            cup=list(cups[live, mover].T.copy()),
            next_dice=dice[live, after],
            previous_dice=dice[live, before],
            dice_in_play=in_play[live],
            seats=seats[live].astype(np.float32),
            wild=wild[live],
            spot_on=seating.spot_on[live],
            counts=list(counts),
            faces=list(faces),
        )
        features, legal, bids = rows_of(position)
        standing = faces[0].astype(int) - 1
        spare = totals[live, standing] - counts[0]
        lowest, jump, *_ = position.raises(FACE_ROWS)
        above, next_hits = totals[live].T - jump, hits[live, after].T
        secrets = [lowest <= totals[live].T, *(above >= step for step in range(RAISES - 1)), next_hits / 2]
        secrets += [next_hits.max(0) / 2, spare >= 0, spare == 0, np.clip(above / 3, -1, 1)]
        moves = choose(
            Decisions(BIDDING, live, mover, features, stacked(secrets, len(FACES), len(live)), legal)
        )
        face, way = np.divmod(moves, WAYS)
        right, going = np.where(way == CALL_WAY, spare < 0, spare == 0), way < RAISES
        gains[live[~going], np.where(right, before, mover)[~going]] = -0.5
        counts = np.vstack([bids[np.arange(len(live)), moves], counts[:-1]])[:, going]
        faces = np.vstack([face + 1, faces[:-1]], dtype=np.float32)[:, going]
        live, mover = live[going], after[going]
    return gains


def any_crowd(rounds: int, random: np.random.Generator) -> Seating:
    """Small tables and the default options come up most."""
    seats = 3 + random.choice(8, (rounds, 1), p=[0.36, 0.4, 0.09, 0.06, 0.03, 0.02, 0.02, 0.02])
    most = 1 + random.choice(6, (rounds, 1), p=[0.04, 0.1, 0.16, 0.2, 0.4, 0.1])
    dice = 1 + random.binomial(most - 1, random.uniform(0.3, 1, (rounds, 1)), (rounds, 10))
    return Seating(dice * (np.arange(10) < seats), random.random(rounds) < 0.8, random.random(rounds) < 0.15)


def networks(course: Course = COURSE) -> dict[str, Table]:
    team = practise({}, partial(play_rounds, any_crowd), course, seed=1)
    return {BIDDING: team[BIDDING].table()}


def tables() -> dict[str, Table]:
    return duels.tables() | networks()
