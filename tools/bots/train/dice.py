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
from tools.bots.train.perceptron import Array, drawn, stacked
from tools.bots.train.plain import plain_moves
from tools.bots.train.practice import Chooser, Course, Decisions, practise

COURSE = Course(lessons=1200, entropy=(0.04, 0.008))
FACE_ROWS = np.array(FACES, np.float32)[:, None]
_PLAIN_TABLES, _PLAIN_SEATS = 0.6, 0.75
"""The share of tables at which `casual` plays, and of their seats that it takes."""


@dataclass(frozen=True)
class Seating:
    """For each round, the dice by seat with the empty seats last, and the rules."""

    dice: Array
    wild: Array
    spot_on: Array
    plain: Array
    """By round and seat, whether `casual` sits there."""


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

    def plain_turns(live: Array, mover: Array) -> tuple[Array, Array, Array]:
        own, face = seating.dice[live, mover], faces[0, live].astype(int)
        bids, chances = plain_moves(
            hits[live, mover].T.astype(int),
            own,
            in_play[live].astype(int) - own,
            counts[0, live].astype(int),
            face,
            seating.wild[live],
            seating.spot_on[live],
        )
        moves = drawn(chances, random)
        row = moves % len(FACES)
        return bids[np.arange(len(live)), row], row, np.where(moves < len(FACES), 0, CALL_WAY + row)

    def chosen_turns(live: Array, mover: Array) -> tuple[Array, Array, Array]:
        after, before = (mover + 1) % seats[live], (mover - 1) % seats[live]
        position = DicePosition(
            cup=list(cups[live, mover].T.copy()),
            next_dice=dice[live, after],
            previous_dice=dice[live, before],
            dice_in_play=in_play[live],
            seats=seats[live].astype(np.float32),
            wild=wild[live],
            spot_on=seating.spot_on[live],
            counts=list(counts.take(live, 1)),
            faces=list(faces.take(live, 1)),
        )
        features, legal, bids = rows_of(position)
        secrets = _secrets(position, totals[live].T, hits[live, after].T)
        moves = choose(Decisions(BIDDING, live, mover, features, secrets, legal))
        return bids[np.arange(len(live)), moves], *np.divmod(moves, WAYS)

    live, mover = np.arange(rounds), random.integers(seats)
    while len(live):
        count, row, way = turns = np.zeros((3, len(live)), int)
        plain = seating.plain[live, mover]
        for these, play in ((plain, plain_turns), (~plain, chosen_turns)):
            if these.any():
                turns[:, these] = play(live[these], mover[these])
        spare = totals[live, faces[0, live].astype(int) - 1] - counts[0, live]
        right, going = np.where(way == CALL_WAY, spare < 0, spare == 0), way < RAISES
        gains[live[~going], ((mover - right) % seats[live])[~going]] = -0.5
        counts[:, live] = np.vstack([count, counts[:-1, live]])
        faces[:, live] = np.vstack([row + 1, faces[:-1, live]])
        live, mover = live[going], ((mover + 1) % seats[live])[going]
    return gains


def _secrets(position: DicePosition, totals: Array, next_hits: Array) -> Array:
    """From the hits of the whole table and of the next seat, by face and turn."""
    size = totals.shape[1]
    spare = totals[position.faces[0].astype(int) - 1, np.arange(size)] - position.counts[0]
    lowest, jump, *_ = position.raises(FACE_ROWS)
    above = totals - jump
    secrets = [lowest <= totals, *(above >= step for step in range(RAISES - 1)), next_hits / 2]
    secrets += [next_hits.max(0) / 2, spare >= 0, spare == 0, np.clip(above / 3, -1, 1)]
    return stacked(secrets, len(FACES), size)


def any_crowd(rounds: int, random: np.random.Generator) -> Seating:
    """Small tables and the default options come up most."""
    seats = 3 + random.choice(8, (rounds, 1), p=[0.36, 0.4, 0.09, 0.06, 0.03, 0.02, 0.02, 0.02])
    most = 1 + random.choice(6, (rounds, 1), p=[0.04, 0.1, 0.16, 0.2, 0.4, 0.1])
    dice = 1 + random.binomial(most - 1, random.uniform(0.3, 1, (rounds, 1)), (rounds, 10))
    wild, spot_on = random.random((2, rounds)) < [[0.8], [0.15]]
    plain = (random.random((rounds, 1)) < _PLAIN_TABLES) & (random.random((rounds, 10)) < _PLAIN_SEATS)
    return Seating(dice * (np.arange(10) < seats), wild, spot_on, plain)


def networks(course: Course = COURSE) -> dict[str, Table]:
    team = practise({}, partial(play_rounds, any_crowd), course, seed=1)
    return {BIDDING: team[BIDDING].table()}


def tables() -> dict[str, Table]:
    return duels.tables() | networks()
