"""Solves one round between two seats. It has two outcomes, so the best play for it is best for the match."""

from itertools import chain, product

import numpy as np

from p2pliar.bots.dice.cups import chances, cups, hits, hits_in
from p2pliar.bots.dice.endgame import MOST_DICE, remembered, row_key, table_name
from p2pliar.bots.stored import CERTAIN
from p2pliar.games.dice.moves import all_bids
from tools.bots.train.regret import Learner

ITERATIONS = 600
SLIP = 1e-4
RAREST_MOVE = 0.01
PLAYERS = (0, 1)


class Stage:
    """All decisions of one player against one standing bid, or against none (-1).

    Memories that are alike after a raise form a group. Arrays run over the group, the mover's cup, the
    memory within the group, and then either the move or the other's cup.
    """

    def __init__(self, game, player, standing, memories):
        self.player = player
        self.raises = list(range(standing + 1, len(game.bids)))
        self.challenges = game.challenges(player, standing)
        self.moves = self.raises + [len(game.bids) + number for number in range(len(self.challenges))]
        groups = {}
        for memory in sorted(memories):
            groups.setdefault(game.after(memory, 0), []).append(memory)
        self.groups = list(groups.values())
        self.nodes = np.array([[game.node(player, memory) for memory in group] for group in self.groups])
        self.children = np.array(
            [
                [game.node(1 - player, game.after(group[0], bid)) for bid in self.raises]
                for group in self.groups
            ],
            dtype=int,
        )
        shape = (len(groups), len(cups(game.dice[player])), self.nodes.shape[1], len(self.moves))
        self.learner = Learner(np.ones(shape))


class Endgame:
    """Player 0 opens. Bids only rise, so one pass over the stages stands for a walk of the whole tree."""

    def __init__(self, dice, wild, spot_on):
        self.dice, self.wild, self.spot_on = dice, wild, spot_on
        self.bids = all_bids(sum(dice))
        self._nodes = [{}, {}]
        self.stages = [Stage(self, 0, -1, [()])]
        for standing, player in product(range(len(self.bids)), PLAYERS):
            if memories := [memory for memory in self._nodes[player] if memory[-1:] == (standing,)]:
                self.stages.append(Stage(self, player, standing, memories))

    def node(self, player, memory):
        return self._nodes[player].setdefault(memory, len(self._nodes[player]))

    def after(self, memory, bid):
        return remembered((*memory, bid), sum(self.dice))

    def challenges(self, player, standing):
        """What calling and spot on pay the mover, by its cup and the other's."""
        bid = self.bids[standing]
        total = np.add.outer(*(hits(self.dice[each], bid.face, self.wild) for each in (player, 1 - player)))
        right = np.array([total < bid.count, total == bid.count])
        return np.where(right, 1.0, -1.0)[: 0 if standing < 0 else 1 + self.spot_on]

    def _by_node(self, *whose_cups):
        """For each player's nodes, zeros by the cups of the mover (0) or the other (1)."""
        return [
            np.zeros((len(self._nodes[player]), *(len(cups(self.dice[player ^ who])) for who in whose_cups)))
            for player in PLAYERS
        ]

    def _reaches(self):
        """The chance of each node with each pair of cups, and the mover's own part in getting there."""
        joint, mover, other = self._by_node(0, 1), self._by_node(0), self._by_node(1)
        joint[0][0] = np.outer(*map(chances, self.dice))
        mover[0][0] = other[0][0] = 1
        for stage in self.stages:
            player, nodes, children = stage.player, stage.nodes, stage.children
            raises = stage.learner.trembling(SLIP)[..., : len(stage.raises)]
            onward = raises.swapaxes(2, 3) @ joint[player][nodes].swapaxes(1, 2)
            joint[1 - player][children] = onward.transpose(0, 2, 3, 1)
            other[1 - player][children] = np.einsum("gmc,gcmr->grc", mover[player][nodes], raises)
            mover[1 - player][children] = other[player][nodes].sum(1, keepdims=True)
        return joint, mover

    def improve(self, learning, iteration):
        joint, mover = self._reaches()
        values = self._by_node(0, 1)
        for stage in reversed(self.stages):
            player, nodes = stage.player, stage.nodes
            raises = -values[1 - player][stage.children].swapaxes(2, 3)
            challenges = np.broadcast_to(stage.challenges, (len(nodes), *stage.challenges.shape))
            payoffs = np.concatenate([raises, challenges], axis=1).swapaxes(1, 2)
            values[player][nodes] = (stage.learner.current @ payoffs).swapaxes(1, 2)
            if player == learning:
                reach = mover[player][nodes].swapaxes(1, 2)
                belief = joint[player][nodes].swapaxes(1, 2) / reach[..., None]
                stage.learner.learn(belief @ payoffs.swapaxes(2, 3), reach, iteration)

    def table(self, player):
        averages = [stage.learner.average for stage in self.stages]
        return {
            row_key(cup, memory): row
            for number, cup in enumerate(cups(self.dice[player]))
            for memory, row in self._rows(player, number, averages)
        }

    def _rows(self, player, cup_number, averages):
        """Only the rows that the player's own moves can lead to, with a bid that may hold."""
        cup = cups(self.dice[player])[cup_number]
        reached = {(0, ())}
        for stage, average in zip(self.stages, averages, strict=True):
            mixes = average.swapaxes(0, 1).reshape(average.shape[1], -1, len(stage.moves))
            for place, memory in enumerate(chain.from_iterable(stage.groups)):
                if (stage.player, memory) not in reached:
                    continue
                moves = stage.raises
                if stage.player == player:
                    if memory and not self._may_hold(self.bids[memory[-1]], player, cup):
                        continue
                    shares = zip(stage.moves, mixes[cup_number, place], strict=True)
                    moves = {move: round(share * CERTAIN) for move, share in shares if share >= RAREST_MOVE}
                    yield memory, bytes(chain.from_iterable(moves.items()))
                reached |= {(1 - stage.player, self.after(memory, move)) for move in moves}

    def _may_hold(self, bid, player, cup):
        return hits_in(cup, bid.face, self.wild) + self.dice[1 - player] >= bid.count


def solve(dice, wild, spot_on, iterations=ITERATIONS):
    """The two players' tables, by name."""
    game = Endgame(dice, wild, spot_on)
    for iteration, player in product(range(1, iterations + 1), PLAYERS):
        game.improve(player, iteration)
    return {
        table_name(dice[player], dice[1 - player], player == 0, wild, spot_on): game.table(player)
        for player in PLAYERS
    }


def tables():
    sizes = [dice for dice in product(range(1, MOST_DICE), repeat=2) if sum(dice) <= MOST_DICE]
    games = product(sizes, (True, False), (False, True))
    return {name: table for game in games for name, table in solve(*game).items()}
