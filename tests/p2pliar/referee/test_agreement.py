"""Given the same chance outcomes and moves, the joint and the open referee yield the same events."""

from collections import defaultdict, deque
from contextlib import nullcontext
from random import Random
from unittest import mock

import pytest

from p2pliar.bots import decide, strategy_of
from p2pliar.games import GAME_NAMES, spec_of
from p2pliar.games import requests as ask
from p2pliar.log.local_table import LocalTable, local_charter
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.joint.referee import JointReferee
from p2pliar.referee.open import OpenReferee
from tests.crypto.stand_in import stand_in_group

SHORT = {"lair": {"sudden-death": 2}, "dice": {"dice": 2}, "poker": {"rounds": 3}}
OWNERS = {"lair": [0, 1, 2, 1], "dice": [0, 1, 2, 1], "poker": [0, 1]}


class RecordedTable(LocalTable):
    """Notes each prompt and the move made, by seat."""

    def __init__(self, charter, seed, prefer=None):
        super().__init__(charter, seed)
        self.moves = defaultdict(deque)
        self.random = Random(seed)
        self.prefer = prefer

    def turn(self, player):
        for prompt in player.prompts():
            wanted = [at for at, move in enumerate(prompt.moves) if getattr(move, "claim", 0) == self.prefer]
            level = self.random.choice(["casual", "random"])
            index = (
                wanted[0] if wanted else decide(strategy_of(self.charter.game, level), prompt, self.random)
            )
            self.moves[prompt.seat].append((prompt, index))
            player.choose(prompt.seat, index)
        return super().turn(player)

    def repeat(self, prompt):
        asked, index = self.moves[prompt.seat].popleft()
        assert prompt == asked, "a seat sees the same under both referees"
        return index


class RecordedChance:
    """What chance did under the joint referee, read with the revealed seeds."""

    def __init__(self):
        self.numbers, self.piles, self.requests = deque(), deque(), set()

    def note(self, referee, request, answer):
        def plain(pile):
            return [tuple(map(referee.open_sight, row)) for row in pile]

        self.requests.add(type(request))
        match request:
            case ask.Coin():
                self.numbers.append(answer)
            case ask.Roll():
                self.numbers += [int(die) - 1 for dice in plain(answer.values()) for die in dice]
            case ask.Flip():
                self.piles += [plain([(first,), (second,)]) for first, second in answer]
            case ask.Shuffle():
                self.piles += map(plain, answer)
            case ask.ShuffleOwn():
                self.piles += map(plain, answer.values())

    def below(self, bound):
        assert 0 <= self.numbers[0] < bound
        return self.numbers.popleft()

    def shuffled(self, rows):
        assert sorted(self.piles[0]) == sorted(rows), "a shuffle keeps every row whole"
        return self.piles.popleft()


def check_agreement(game, options, seed=0, prefer=None):
    table = RecordedTable(local_charter(game, OWNERS[game], options, seed=seed), seed, prefer)
    table.play()
    chance, serve = RecordedChance(), JointReferee.serve

    def serve_and_note(referee, request):
        answer = yield from serve(referee, request)
        chance.note(referee, request, answer)
        return answer

    with mock.patch.object(JointReferee, "serve", serve_and_note):
        joint = table.players[0].opened()
    charter = table.charter
    referee = OpenReferee(
        charter.spec, len(charter.seats), charter.options, chance, Viewpoint(open_hands=True)
    )
    assert {referee.play(table.repeat)} == {player.end for player in table.players}
    assert referee.moments == list(joint)
    assert not (chance.numbers or chance.piles or any(table.moves.values()))
    return chance.requests


def every_option_value():
    for game in GAME_NAMES:
        for option in spec_of(game).options:
            values = option.values
            tried = values if len(values) < 6 else {values[0], values[1], values[-1]}
            for value in sorted(set(tried) - {option.default}):
                if (option.name, value) != ("rounds", values[-1]):
                    yield pytest.param(game, {option.name: value}, id=f"{game}-{option.name}={value}")


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_referees_agree_in_the_real_group(game):
    check_agreement(game, SHORT[game] if game == "poker" else {})


@pytest.mark.parametrize(("game", "option"), list(every_option_value()))
def test_the_referees_agree_under_each_option(game, option):
    with stand_in_group():
        check_agreement(game, SHORT[game] | option, seed=1)


@pytest.mark.parametrize("real", [True, False])
@pytest.mark.parametrize(
    ("claim", "options", "settled_by"),
    [
        ("all-truth", {"edition": "original"}, ask.AllAre),
        ("stalemate", {"edition": "original"}, ask.CountEqual),
        ("absolution", {"absolution": "on"}, ask.CountEqual),
        ("identity", {"characters": "secret"}, ask.CountEqual),
    ],
)
def test_the_referees_agree_on_each_hidden_claim(claim, options, settled_by, real):
    with nullcontext() if real else stand_in_group():
        assert settled_by in check_agreement("lair", options, seed=2 + real, prefer=claim)
