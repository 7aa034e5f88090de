"""Training plays by the thousand in numpy. These tests hold that to the game's rules and the shipped bots."""

from functools import partial
from random import Random
from types import SimpleNamespace

import pytest

pytest.importorskip("numpy", reason="training needs the `train` extra")

import numpy as np

from p2pliar.bots.dice import duels as stored_duels
from p2pliar.bots.dice.position import BIDDING, WAYS, dice_dilemma
from p2pliar.bots.network import stored_network
from p2pliar.bots.poker.judge import STANDINGS
from p2pliar.bots.poker.position import FOLD_WAY, NETWORKS
from p2pliar.bots.poker.sharp import position_of
from p2pliar.bots.stored import stored_table
from p2pliar.games.poker.cards import DECK, strength
from p2pliar.games.poker.moves import SIZES, Name, Show, Suspect, Trust
from tests.p2pliar.games.dice.test_rules import dice, loser
from tests.p2pliar.games.poker.rig import settled
from tests.p2pliar.games.scripted import Match
from tools.bots.train import __main__ as command
from tools.bots.train import duels, hands
from tools.bots.train.dice import Seating, play_rounds
from tools.bots.train.perceptron import Perceptron, chances_of, drawn
from tools.bots.train.poker import BulkRounds, Stakes
from tools.bots.train.practice import Course, Decisions, practise
from tools.bots.yardstick.duel import gain_over_value


def choosing_at_random(notes, random):
    def choose(decisions):
        notes.append((decisions, drawn(decisions.legal, random)))
        return notes[-1][1]

    return choose


def turns_of(round, notes):
    for decisions, moves in notes:
        for place in np.flatnonzero(decisions.rounds == round):
            yield decisions.seats[place], decisions.features[place], moves[place]


def test_the_solver_nears_an_equilibrium_as_it_works(monkeypatch):
    def gain_after(passes):
        monkeypatch.setattr(duels, "effort_for", lambda *_: duels.Effort(passes, 1e-2, 250))
        tables = duels.solved((1, 1), wild=True, spot_on=False)
        monkeypatch.setattr(stored_duels, "stored_table", lambda _, name: tables[name])
        return gain_over_value(lambda view, _: stored_duels.duel_mix(view), dice=1)

    assert 0 <= gain_after(60) < 0.04 < gain_after(4)


def test_self_play_finds_the_equilibrium_of_a_lopsided_game_of_pennies():
    def pennies(rounds, choose, random):
        blank, legal = np.ones((rounds, 1, 1), "f"), np.ones((rounds, 2), bool)
        first, second = (
            choose(Decisions(str(seat), np.arange(rounds), np.full(rounds, seat), blank, blank, legal))
            for seat in (0, 1)
        )
        return np.array([[1, 0], [0, 0.25]])[first, second][:, None] * [1, -1]

    team = practise({}, pennies, Course(lessons=400, rounds=512, batch=512, entropy=(0.1, 0.02)), seed=0)
    for network in team.values():
        chances = chances_of(network.scores(np.ones((1, 1, 1), "f")), np.ones((1, 2), bool))
        assert chances[0, 0] == pytest.approx(0.2, abs=0.07)


def test_a_network_scores_alike_in_training_and_in_play():
    network = stored_network("dice", BIDDING)
    rows = dice_dilemma(dice("123", "456", "226").prompt.view).rows
    scores = Perceptron.of(network).scores(np.array([rows], "f"))
    assert list(scores[0]) == pytest.approx([each for row in rows for each in network.scores(row)], abs=1e-3)
    assert Perceptron.of(network).table() == stored_table("dice", BIDDING)


@pytest.mark.parametrize(("wild", "spot_on"), [("on", "off"), ("off", "on")])
def test_rounds_of_dice_look_and_end_as_on_the_referee(wild, spot_on):
    rounds, notes = 25, []
    seating = Seating(
        np.full((rounds, 3), 4), np.full(rounds, wild == "on"), np.full(rounds, spot_on == "on")
    )
    choose = choosing_at_random(notes, np.random.default_rng(0))
    gains = play_rounds(lambda *_: seating, rounds, choose, np.random.default_rng(1))
    cups = np.random.default_rng(1).multinomial(seating.dice, [1 / 6] * 6)
    for round in range(rounds):
        turns = list(turns_of(round, notes))
        rolled = ["".join(map(str, np.repeat(range(1, 7), cup))) for cup in cups[round]]
        match = dice(*rolled, starter=int(turns[0][0]), options={"wild": wild, "spot-on": spot_on})
        for _, features, move in turns:
            dilemma = dice_dilemma(match.prompt.view)
            assert np.allclose(features, dilemma.rows, atol=1e-4)
            match.play(dilemma.moves[divmod(move, WAYS)])
        assert loser(match) == gains[round].argmin()


def test_hands_rank_as_in_the_game():
    cards = np.random.default_rng(0).random((400, len(DECK))).argsort(1)[:, :7]
    assert list(hands.strengths(cards.T)) == [strength(DECK[card] for card in hand) for hand in cards]


@pytest.mark.parametrize(("chips", "ante"), [(500, 0), (100, 15)])
def test_rounds_of_poker_look_and_end_as_on_the_referee(chips, ante):
    rounds, notes, random = 40, [], np.random.default_rng(0)
    any_hand = np.ones((rounds, 2))
    stakes = Stakes(
        np.full((rounds, 2), chips), np.full(rounds, ante), np.zeros(rounds, int), *[any_hand] * 3
    )
    played = BulkRounds(hands.standings_of(stored_table("poker", STANDINGS)), stakes, random)
    played.play(choosing_at_random(notes, random))
    for round in range(rounds):
        top = [(DECK[card],) for card in (*played.hands[round].ravel(), *played.board[round])]
        deck = SimpleNamespace(shuffled=partial(lambda top, rows: list(dict.fromkeys([*top, *rows])), top))
        match = Match("poker", 2, {"chips": chips, "ante": ante}, deck)
        for seat, features, move in turns_of(round, notes):
            view, way = match.prompt.view, move % (FOLD_WAY + 1)
            if NETWORKS[view.turn] == "suspect":
                row = position_of(view, (1, 1), Random(0)).suspecting(played.named[round, [seat, 1 - seat]])
                assert np.allclose(features[0], row, atol=1e-4)
                match.play(Suspect(0 < view.chips[seat] <= view.pot // 2) if move else Trust())
            elif way == FOLD_WAY:
                match.play(match.prompt.moves[-1])
            elif NETWORKS[view.turn] == "name":
                match.play(Name(SIZES[way], DECK[played.named[round, seat]]))
            else:
                match.play(Show(SIZES[way], view.hands[seat].concealed[: 3 if view.turn == 1 else 1]))
        assert settled(match) == (*played.chips[round], played.bonus[round])


def test_a_game_with_nothing_to_train_is_refused():
    with pytest.raises(SystemExit, match="dice, poker"):
        command.main(["lair"])
