"""The yardstick for Dice: a network trained on the rival, and a search once two seats are left."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, partial
from random import Random

import numpy as np

from p2pliar.bots.dice.cups import cups
from p2pliar.bots.dice.duels import lowest_bid, table_name
from p2pliar.bots.dice.position import BIDDING, MEMORY, RAISES, WAYS, DicePosition, dice_dilemma
from p2pliar.bots.dice.sharp import play_sharp, sharp_mix
from p2pliar.bots.dice.simple import lowest_raises, play_casual
from p2pliar.bots.network import Network, draw
from p2pliar.bots.stored import stored_table
from p2pliar.games.dice.moves import FACES, DiceMove, rank_of
from p2pliar.games.dice.odds import odds
from p2pliar.games.dice.view import DiceView
from tools.bots.train.dice import Seating, play_rounds, rows_of
from tools.bots.train.perceptron import Array, Perceptron, chances_of, without_rare_moves
from tools.bots.train.practice import Course, Team, practise
from tools.bots.yardstick.duel import Duel, DuelModel, DuelSearch
from tools.bots.yardstick.rival import Rival, stored_team

_WATCHED, _LESSONS = 10_000, 400


class StoredLines(DuelModel):
    """Off its stored lines `sharp` calls, unless that must lose. So this can only flatter the searcher."""

    def __init__(self, duel: Duel) -> None:
        super().__init__(duel, sharp_mix)
        self._raises: dict[bytes, list[int]] = {}
        name = table_name(duel.rival_dice, duel.own_dice, not duel.opens, duel.wild, duel.spot_on)
        for line in filter(None, stored_table("dice", name)):
            self._raises.setdefault(line[:-1], []).append(line[-1])

    def lowest_opening(self) -> int:
        return max(0, lowest_bid(self.duel.own_dice + self.duel.rival_dice, self.duel.wild) - 1)

    def raises_to_search(self, line: bytes) -> Iterable[int]:
        return self._raises.get(line, ())


class ImitatedLines(DuelModel):
    least = 0.08

    def __init__(self, duel: Duel, network: Perceptron) -> None:
        self.duel, self._network = duel, network

    def raises_to_search(self, line: bytes) -> Iterable[int]:
        lowest = line[-1] + 1 if line else 0
        return range(lowest, min(self.duel.bids, max(lowest + len(FACES) + 1, self.duel.bids // 3 + 3)))

    def answers(self, line: bytes, held: Array) -> Array:
        duel, latest = self.duel, [*line[::-1], *[-1] * MEMORY][:MEMORY]
        shown = (np.array(cups(duel.rival_dice))[held] == np.reshape(FACES, (-1, 1, 1))).sum(2, dtype="f")
        position = DicePosition(
            cup=list(shown),
            next_dice=duel.own_dice,
            previous_dice=duel.own_dice,
            dice_in_play=duel.own_dice + duel.rival_dice,
            seats=2,
            wild=int(duel.wild),
            spot_on=int(duel.spot_on),
            counts=[rank // 6 + 1 for rank in latest],
            faces=[(rank % 6 + 1) * (rank >= 0) for rank in latest],
        )
        features, legal, counts = rows_of(position)
        face, way = np.divmod(np.arange(legal.shape[1]), WAYS)
        numbers = np.where(way < RAISES, (counts.astype(int) - 1) * 6 + face, duel.bids + way - RAISES)
        chances = without_rare_moves(chances_of(self._network.scores(features), legal))
        mix = np.zeros((duel.bids + 2, len(held)))
        mix[numbers[legal], legal.nonzero()[0]] = chances[legal]
        return mix


class DiceYardstick:
    def __init__(self, rival: Rival) -> None:
        self._rival = rival
        self.search = cache(self._search)

    def __call__(self, view: DiceView, moves: Sequence[DiceMove], random: Random) -> DiceMove:
        if sum(map(bool, view.dice)) > 2:
            return draw(self._network.mix(dice_dilemma(view)), random)
        line, own = bytes(rank_of(bid.count, bid.face) for bid in view.bids), len(view.own_dice)
        duel = Duel(own, view.dice_in_play - own, len(line) % 2 == 0, view.wild, view.spot_on)
        return self.search(duel).best_move(line, view.own_dice)

    def chance_of_the_match(self, dice: int) -> float:
        """What the search expects of two seats, when a round's winner opens the next."""

        @cache
        def chance(own: int, rival: int, opens: bool) -> float:
            if not own or not rival:
                return bool(own)
            won = self.search(Duel(own, rival, opens)).chance_of_winning
            return won * chance(own, rival - 1, True) + (1 - won) * chance(own - 1, rival, False)

        return (chance(dice, dice, True) + chance(dice, dice, False)) / 2

    def _search(self, duel: Duel) -> DuelSearch:
        return DuelSearch(ImitatedLines(duel, self._duellist) if self._rival.released else StoredLines(duel))

    @cached_property
    def _duellist(self) -> Perceptron:
        return self._imitation(seats=2)[BIDDING]

    @cached_property
    def _network(self) -> Network:
        rival = self._rival
        model = self._imitation(seats=4) if rival.released else stored_team("dice", [BIDDING])
        course = Course(rival.scaled(_LESSONS), rate=(2e-3, 1e-4), entropy=(0.03, 0.002), slips=(0.15, 0.05))
        rounds = partial(play_rounds, _three_or_four)
        team = practise(stored_team("dice", [BIDDING]), rounds, course, rival.seed, model)
        return Network(team[BIDDING].table())

    def _imitation(self, seats: int) -> Team:
        others = [_exploring] * (seats - 1)
        return self._rival.imitation(
            "dice", others, _WATCHED, lambda view, move, _: [(dice_dilemma(view), move)]
        )


def _exploring(view: DiceView, moves: Sequence[DiceMove], random: Random) -> DiceMove:
    if random.random() < 0.4 and (
        likely := [b for b in lowest_raises(moves) if odds(view, b.count, b.face) > 0.2]
    ):
        return random.choice(likely)
    return random.choice([play_sharp, play_casual])(view, moves, random)


def _three_or_four(rounds: int, random: np.random.Generator) -> Seating:
    dice = 1 + random.binomial(4, random.uniform(0.15, 1, (rounds, 1)), (rounds, 4))
    dice[:, 3] *= random.random(rounds) < 0.75
    return Seating(dice, np.ones(rounds, bool), np.zeros(rounds, bool), np.zeros(dice.shape, bool))
