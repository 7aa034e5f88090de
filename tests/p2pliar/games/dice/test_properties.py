"""Seeded matches over random options, seats and departures, followed by a second reading of the rules."""

from random import Random

import pytest

from p2pliar.bots import strategy_of
from p2pliar.games.dice import SPEC
from p2pliar.games.requests import Ask, Coin, Roll, ShowDice
from p2pliar.games.values import as_json
from p2pliar.referee.open import SeededChance
from tests.p2pliar.games.scripted import Match, check_words, leaving_at_random, random_options
from ui.present.dice import WORDING


class Judge:
    """Reads only the event stream."""

    def __init__(self, seats, options):
        self.options = options
        self.dice = [options["dice"]] * seats
        self.starter = self.turn = self.bid = self.cups = self.loser = self.winner = self.due_out = None
        self.may_roll = True

    def first_in(self, seat):
        return next(
            each % len(self.dice) for each in range(seat, seat + 20) if self.dice[each % len(self.dice)]
        )

    def legal(self):
        standing = (self.bid["count"], self.bid["face"]) if self.bid else (0, 0)
        moves = [
            ("bid", n, face)
            for n in range(1, sum(self.dice) + 1)
            for face in range(1, 7)
            if (n, face) > standing
        ]
        if self.bid:
            moves += [("call",), ("spot-on",)] if self.options["spot-on"] == "on" else [("call",)]
        return sorted(moves)

    def read(self, event):
        kind, seat = event["event"], event.get("seat")
        if self.due_out is not None:
            assert event == {"event": "out", "seat": self.due_out, "why": "no-dice"}
            self.due_out = None
        elif kind == "out":
            assert self.dice[seat] and event["why"] != "no-dice"
            self.dice[seat], self.may_roll = 0, True
        elif kind == "roll":
            assert self.may_roll and [len(cup) for cup in event["dice"]] == self.dice
            assert event["starter"] == self.first_in(
                event["starter"] if self.starter is None else self.starter
            )
            self.starter = self.turn = event["starter"]
            self.cups, self.bid, self.may_roll = event["dice"], None, False
        elif kind == "bid":
            assert seat == self.turn
            self.bid, self.turn = event, self.first_in(seat + 1)
        elif kind in ("call", "spot-on"):
            assert seat == self.turn
            faces = {self.bid["face"], 1} if self.options["wild"] == "on" else {self.bid["face"]}
            surplus = sum(die in faces for cup in self.cups for die in cup) - self.bid["count"]
            right = surplus < 0 if kind == "call" else surplus == 0
            self.winner, self.loser = (seat, self.bid["seat"]) if right else (self.bid["seat"], seat)
        elif kind == "lose-die":
            assert seat == self.loser
            self.dice[seat] -= 1
            self.due_out = None if self.dice[seat] else seat
            self.starter = self.winner if self.options["next-starter"] == "winner" else self.loser
            self.loser, self.may_roll = None, True
        elif kind == "end":
            assert event["winners"] == [seat for seat, dice in enumerate(self.dice) if dice]
            assert len(event["winners"]) <= 1


def check_secrecy(match):
    lifted = False
    for moment, seen in zip(match.referee.moments, match.referee.seen, strict=True):
        lifted = {"roll": False, "show": True}.get(moment.event.kind, lifted)
        for seat, (event, view) in seen.items():
            allowed = tuple(
                cup if lifted or owner == seat else (None,) * len(cup)
                for owner, cup in enumerate(moment.view.dice)
            )
            assert view.dice == allowed
            assert event.dice == allowed if event.kind == "roll" else event == moment.event
            assert view.shown == lifted


@pytest.mark.parametrize("seed", range(30))
def test_a_match_keeps_to_the_rules_and_keeps_its_secrets(seed):
    random = Random(seed)
    seats, options = random.choice([2, 2, 3, 3, 4, 5, 7, 10]), random_options(SPEC, random)
    match = Match("dice", seats, options, SeededChance(seed), leaving_at_random(random, seed % 3 * 0.03))
    judge, read = Judge(seats, options), 0
    for _ in range(2000):
        for moment in match.referee.moments[read:]:
            if moment.event.streamed:
                judge.read(as_json(moment.event))
        read = len(match.referee.moments)
        if match.end:
            break
        view, moves = match.prompt.view, match.prompt.moves
        offered = [
            (move.kind, move.count, move.face) if move.kind == "bid" else (move.kind,) for move in moves
        ]
        assert (match.prompt.seat, sorted(offered)) == (judge.turn, judge.legal())
        assert (view.turn, list(view.counts), list(view.own_dice)) == (
            judge.turn,
            judge.dice,
            judge.cups[judge.turn],
        )
        move = random.choice([random.choice(moves), strategy_of("dice", "random")(view, moves, random)])
        assert WORDING.ask(view, moves) and WORDING.describe(move, view)
        match.play(move)
    assert match.end
    assert {type(request) for request in match.referee.requests} <= {Coin, Roll, Ask, ShowDice}
    check_secrecy(match)
    check_words(match)
