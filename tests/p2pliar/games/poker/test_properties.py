"""Seeded matches over random options and departures, followed by a second reading of the rules."""

import json
import re
from itertools import combinations
from random import Random

import pytest
from phevaluator import evaluate_cards

from p2pliar.games.poker import SPEC
from p2pliar.games.requests import AskSealed, Hide, Peek, Reveal, Shuffle, Unseal
from p2pliar.games.values import as_json
from p2pliar.referee.open import SeededChance
from tests.p2pliar.games.scripted import Match, check_words, leaving_at_random, random_options
from ui.present.poker import WORDING

DECK = {rank + suit for rank in "23456789TJQKA" for suit in "shdc"}
STAKES = {"large": (30, 40, 50), "middle": (20, 20, 30), "small": (10, 10, 20)}


class Judge:
    """Reads only the event stream."""

    def __init__(self, options):
        self.options = options
        self.chips = [options["chips"]] * 2
        self.pot = self.bonus = self.rounds = self.turn = 0
        self.hands = self.shown = [[], []]
        self.board, self.exposed, self.out = [], [], set()

    def hidden(self, seat):
        return [card for card in self.hands[seat] if card not in self.shown[seat][:4]]

    def legal(self, seat):
        if self.turn == 4:
            return {("suspect", None, None), ("trust", None, None)}
        if self.turn == 3:
            cards = DECK - {*self.board, *self.shown[0], *self.shown[1]}
            return {("fold", None, None)} | {("name", bet, card) for bet in STAKES for card in cards}
        ways = combinations(self.hidden(seat), 3 if self.turn == 1 else 1)
        return {("fold", None, None)} | {("show", bet, way) for way in ways for bet in STAKES}

    def may_know(self, seat):
        public = {*self.board, *self.shown[0], *self.shown[1], *self.exposed}
        return public if seat is None else public | set(self.hands[seat])

    def read(self, event):
        match event["event"]:
            case "deal":
                assert min(self.chips) > 0 and not self.rounds == self.options["rounds"] > 0
                self.hands, self.board, self.shown, self.exposed = (
                    event["hands"],
                    event["board"],
                    [[], []],
                    [],
                )
                assert len(DECK & {*self.board, *self.hands[0], *self.hands[1]}) == 12
                self.turn, self.rounds = 1, self.rounds + 1
                self.pay(self.options["ante"])
            case "turn" if "fold" in event["bets"]:
                assert "shown" not in event
                stayers = [seat for seat in (0, 1) if event["bets"][seat] != "fold"]
                for seat in stayers:
                    self.chips[seat] += self.pot + self.bonus
                self.bonus = 0 if stayers else self.bonus + self.pot
            case "turn":
                assert event["turn"] == self.turn
                self.pay(
                    STAKES[event["bets"][0] if len(set(event["bets"])) == 1 else "middle"][self.turn - 1]
                )
                self.shown = [self.shown[seat] + event["shown"][seat] for seat in (0, 1)]
                self.turn += 1
            case "suspect":
                self.showdown(event["suspects"])
            case "settle":
                assert (event["chips"], event["bonus"]) == (self.chips, self.bonus)
                self.pot = 0
            case "out":
                assert event["why"] != "no-chips" or self.chips[event["seat"]] == 0
                self.out.add(event["seat"])
            case "end":
                ahead = [seat for seat in (0, 1) if self.chips[seat] > self.chips[1 - seat]]
                assert self.out or self.rounds == self.options["rounds"]
                assert event["winners"] == (sorted({0, 1} - self.out) if self.out else ahead)

    def pay(self, stake):
        stake = min(stake, *self.chips)
        self.chips, self.pot = [chips - stake for chips in self.chips], self.pot + 2 * stake

    def showdown(self, suspects):
        before, cost = list(self.chips), self.pot // 2
        self.exposed = [self.hidden(seat)[0] for seat in (0, 1) if suspects[1 - seat]]
        caught = [suspects[1 - seat] and self.hidden(seat) != self.shown[seat][4:] for seat in (0, 1)]
        places = [evaluate_cards(*self.board, *shown) for shown in self.shown]
        for seat in (0, 1):
            if places[seat] == min(places) and not caught[seat]:
                self.chips[seat] += self.pot // places.count(min(places))
        if sum(caught) == 1:
            liar = caught.index(True)
            fine = min(cost, self.chips[liar])
            self.chips[liar] -= fine
            self.chips[1 - liar] += fine
        for seat in (0, 1):
            if suspects[seat] and not caught[1 - seat]:
                self.chips[seat] = max(0, self.chips[seat] - cost)
        gains = [self.chips[seat] - before[seat] for seat in (0, 1)]
        if gains[0] != gains[1]:
            self.chips[gains.index(max(gains))] += self.bonus
        self.bonus = 2 * self.options["chips"] - sum(self.chips)


def check_secrecy(judge, seen):
    for seat, (event, view) in seen.items():
        assert set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(as_json((event, view))))) <= judge.may_know(
            seat
        )
        for owner, hand in enumerate(view.hands):
            assert hand.rank is None or owner == seat or hand.exposed in judge.exposed


@pytest.mark.parametrize("seed", range(24))
def test_a_match_keeps_to_the_rules_and_keeps_its_secrets(seed):
    random = Random(seed)
    options = random_options(SPEC, random) | {"rounds": random.randint(1, 6)}
    if seed % 2:
        options |= {"chips": random.randint(100, 200), "rounds": 0}
    match = Match("poker", 2, options, SeededChance(seed), leaving_at_random(random, 0.02 * (seed % 3 == 0)))
    judge, read = Judge(options), 0
    for _ in range(2000):
        for moment, seen in zip(match.referee.moments[read:], match.referee.seen[read:], strict=True):
            judge.read(as_json(moment.event))
            check_secrecy(judge, seen)
            assert sum(moment.view.chips) + moment.view.pot + moment.view.bonus == 2 * options["chips"]
            assert min(moment.view.chips) >= 0
        read = len(match.referee.moments)
        if match.end:
            break
        seat, view, moves = match.prompt.seat, match.prompt.view, match.prompt.moves
        offered = [(m.kind, vars(m).get("bet"), vars(m).get("card") or vars(m).get("cards")) for m in moves]
        assert len(offered) == len(set(offered)) and set(offered) == judge.legal(seat)
        truths = [move for move in moves if move.kind == "name" and move.card in judge.hands[seat]]
        move = random.choice(random.choice([moves, truths or moves]))
        assert WORDING.ask(view, moves) and WORDING.describe(move, view)
        match.play(move)
    assert match.end
    assert {type(request) for request in match.referee.requests} <= {
        Hide,
        Shuffle,
        Peek,
        Reveal,
        AskSealed,
        Unseal,
    }
    check_words(match)
