"""Training plays by the thousand in numpy. These tests hold that to the game's rules and the shipped bots."""

from functools import partial
from random import Random
from types import SimpleNamespace

import pytest

pytest.importorskip("numpy", reason="training needs the `train` extra")

import numpy as np

from p2pliar.bots.dice import duels as stored_duels
from p2pliar.bots.dice.cups import hits_in
from p2pliar.bots.dice.position import BIDDING, WAYS, dice_dilemma
from p2pliar.bots.dice.simple import play_casual
from p2pliar.bots.lair.reading import READING, stored_readings
from p2pliar.bots.network import stored_network
from p2pliar.bots.poker.entry import lure_after
from p2pliar.bots.poker.judge import STANDINGS
from p2pliar.bots.poker.position import STAYING
from p2pliar.bots.poker.sharp import SharpTurn
from p2pliar.bots.stored import stored_table
from p2pliar.games.dice.moves import FACES, Bid, Call, SpotOn
from p2pliar.games.poker.cards import DECK, strength
from p2pliar.games.poker.moves import Fold, Name, Suspect, Trust
from tests.p2pliar.games.dice.test_rules import dice, loser
from tests.p2pliar.games.poker.rig import settled
from tests.p2pliar.games.scripted import Match
from tools.bots.arena import contest
from tools.bots.train import __main__ as command
from tools.bots.train import duels, hands, lair, poker
from tools.bots.train.dice import Seating, play_rounds
from tools.bots.train.optimisers import Adam, Soap
from tools.bots.train.perceptron import Perceptron, QuickNetwork, chances_of, drawn
from tools.bots.train.plain import plain_moves
from tools.bots.train.practice import Course, Decisions, practise
from tools.bots.train.pupil import Pace
from tools.bots.train.rounds import BulkRounds, Side, Stakes
from tools.bots.yardstick.duel import gain_over_value
from tools.bots.yardstick.poker import play_matches


def poker_standings():
    return hands.standings_of(stored_table("poker", STANDINGS))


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


def test_soap_finds_a_small_difference_between_features_that_adam_loses_in_the_noise():
    def error_of(optimiser):
        random, network = np.random.default_rng(0), Perceptron([np.zeros((3, 1))], optimiser)
        for _ in range(1500):
            common, rare, noise = random.normal(size=(3, 256)).astype("f")
            features = np.stack([common, common + rare / 50], 1)[:, None]
            network.climb(rare / 10 + noise - network.scores(features)[:, 0], 0.03)
        return abs(network.layers[0][1, 0] - 5)

    assert error_of(Soap) < error_of(Adam) / 2


def test_a_network_scores_alike_in_training_and_in_play():
    network = stored_network("dice", BIDDING)
    rows = dice_dilemma(dice("123", "456", "226").prompt.view).rows
    scores = Perceptron.of(network).scores(np.array([rows], "f"))
    assert list(scores[0]) == pytest.approx([each for row in rows for each in network.scores(row)], abs=1e-3)
    quick = QuickNetwork(Perceptron.of(network))
    assert np.allclose(quick.scores_by_row(rows), network.scores_by_row(rows), atol=1e-3)
    by_column = Perceptron.of(network).scores_by_column(np.array(rows, "f").T)
    assert np.allclose(by_column.T, network.scores_by_row(rows), atol=1e-3)
    assert Perceptron.of(network).table() == stored_table("dice", BIDDING)


@pytest.mark.parametrize(("wild", "spot_on"), [("on", "off"), ("off", "on")])
def test_rounds_of_dice_look_and_end_as_on_the_referee(wild, spot_on):
    rounds, notes = 25, []
    rules = (np.full(rounds, each == "on") for each in (wild, spot_on))
    seating = Seating(np.full((rounds, 3), 4), *rules, np.zeros((rounds, 3), bool))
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


@pytest.mark.parametrize("wild", [True, False])
@pytest.mark.parametrize("spot_on", [True, False])
def test_the_plain_player_of_training_is_casual(wild, spot_on):
    def compared(view, moves, random):
        held = np.array([[hits_in(view.own_dice, face, wild)] for face in FACES])
        own, (count, face) = len(view.own_dice), (view.bid.count, view.bid.face) if view.bid else (0, 0)
        (counts,), (mix,) = plain_moves(held, own, view.dice_in_play - own, count, face, wild, spot_on)
        options = [*map(Bid, counts.tolist(), FACES), Call(), SpotOn()]
        offered = []
        move = play_casual(view, moves, SimpleNamespace(choice=lambda bids: offered.extend(bids) or bids[0]))
        assert {option for option, chance in zip(options, mix, strict=True) if chance} == {move, *offered}
        return random.choice([move, *moves[:6]])

    options = {"dice": 4, "wild": "on" if wild else "off", "spot-on": "on" if spot_on else "off"}
    contest("dice", compared, compared, seats=3, options=options, matches=8)


def test_leaning_on_casual_wins_more_rounds_against_it(monkeypatch):
    def wins_with(lean):
        monkeypatch.setattr(duels, "effort_for", lambda *_: duels.Effort(30, 1e-2, 250, lean))
        tables = duels.solved((1, 1), wild=True, spot_on=False)
        monkeypatch.setattr(stored_duels, "stored_table", lambda _, name: tables[name])
        return contest("dice", "sharp", "casual", options={"dice": 1}, matches=600).interval

    assert wins_with(0)[1] < wins_with(5)[0]


def sample_stakes(rounds, chips, ante):
    lures = np.full((2, rounds), 0 if ante else lure_after(0))
    return Stakes(np.full((2, rounds), chips), lures, np.full(rounds, ante), np.zeros(rounds, int))


@pytest.mark.parametrize(("chips", "ante"), [(500, 0), (100, 15), (100, 45)])
def test_rounds_of_poker_look_and_end_as_on_the_referee(chips, ante):
    rounds, random = 40, np.random.default_rng(0)
    # Untrained networks try everything.
    sides = (Side(poker.fresh_team(random)),) * 2
    stakes, (board, dealt) = sample_stakes(rounds, chips, ante), hands.deal(rounds, 1, random)
    played = BulkRounds(poker_standings(), stakes, (board, dealt[:, 0]), sides, random)
    after, moves = played.outcome()
    for round in range(rounds):
        top = [(DECK[card],) for card in (*dealt[:, 0, :, round].T.ravel(), *board[:, round])]
        deck = SimpleNamespace(shuffled=partial(lambda top, rows: list(dict.fromkeys([*top, *rows])), top))
        match = Match("poker", 2, {"chips": chips, "ante": ante}, deck)
        while not match.events("settle"):
            match.play(replayed(match.prompt, played, moves, round))
        assert settled(match) == (*after[:, round], 2 * chips - after[:, round].sum())


def replayed(prompt, played, moves, round):
    """The move that was drawn in bulk, once the features there are found to be the shipped bot's."""
    seat, turn, shipped = prompt.seat, prompt.view.turn, SharpTurn(prompt.view, Random(0))
    picks, features = moves["name"][[seat, 1 - seat], round], played.plays[turn].features[seat, ..., round]
    if turn == 4:
        assert np.allclose(features[:, 0, *picks], shipped.playing().rows[0], atol=1e-4)
        return Suspect() if moves["suspect"][seat, round] else Trust()
    if turn > 1:
        assert np.allclose(played.stays[turn].features[seat, ..., round].T, shipped.staying().rows, atol=1e-4)
        if not moves[STAYING[turn]][seat, round]:
            return Fold()
    if turn == 3:
        card = int(played.names[picks[0], seat, round])
        assert np.allclose(features[:, picks[0]], shipped.position.naming(card), atol=1e-4)
        return Name("middle", DECK[card])
    assert np.allclose(features.T, shipped.playing().rows, atol=1e-4)
    return shipped.playing().moves[played.shows[turn][0][seat, round], 0]


def test_a_few_lessons_of_poker_beat_a_rival_that_has_had_none():
    random, standings = np.random.default_rng(0), poker_standings()
    team, rival = poker.fresh_team(random), poker.fresh_team(random)
    pace = Pace(0.03, 1, 1, 0.1)
    school = poker.School(standings, poker.any_stakes, team, rival, seed=0)
    team = school.train(poker.Schooling(8, pace, pace))
    assert play_matches(standings, (Side(team), Side(rival)), np.zeros((2, 100)), 10, random).mean() > 0.8


def test_a_reading_of_lair_tells_truths_from_lies_better_than_the_beliefs_that_it_corrects():
    examples = [each for seed in range(8) for each in lair.watch(stored_readings, 4, f"test {seed}")]
    reading, errors = stored_network("lair", READING), np.zeros(2)
    for dilemma, truth in examples:
        (first,), (second,) = reading.scores_by_row(dilemma.rows)
        odds = np.array([first - second, 2 * dilemma.rows[0][0]])
        errors += np.logaddexp(0, -odds if truth == dilemma.moves[0, 0] else odds)
    assert errors[0] < errors[1]


def test_an_unknown_game_is_refused():
    with pytest.raises(SystemExit, match="lair, dice, poker"):
        command.main(["chess"])
