"""The Poker figures of docs/bots.md: `python -m tools.bots.poker`.

Each simple opponent is `casual` with one habit taken to its extreme.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from p2pliar.bots import Strategy
from p2pliar.bots.poker.judge import BoardJudge
from p2pliar.bots.poker.simple import play_casual
from p2pliar.games.poker.cards import CARD_NUMBERS, strength
from p2pliar.games.poker.moves import Fold, Name, PokerMove, Show, Suspect, Trust
from p2pliar.games.poker.view import PokerView
from tools.bots.arena import Figure, report


def naming(lie: bool) -> Strategy:
    def strategy(view: PokerView, moves: Sequence[PokerMove], random: Random) -> PokerMove:
        move = play_casual(view, moves, random)
        if not isinstance(move, Name):
            return move
        hand = view.hands[view.seat or 0]
        cards = [m.card for m in moves if isinstance(m, Name) and (m.card not in hand.concealed) == lie]
        return replace(
            move, card=max(dict.fromkeys(cards), key=lambda card: strength((*view.board, *hand.shown, card)))
        )

    return strategy


def answering(answer: PokerMove) -> Strategy:
    return lambda view, moves, random: answer if view.turn == 4 else play_casual(view, moves, random)


def betting(resize: Callable[[str], str]) -> Strategy:
    def strategy(view: PokerView, moves: Sequence[PokerMove], random: Random) -> PokerMove:
        move = play_casual(view, moves, random)
        return replace(move, bet=resize(move.bet)) if isinstance(move, Show | Name) else move

    return strategy


def playing_the_best(share: float) -> Strategy:
    def strategy(view: PokerView, moves: Sequence[PokerMove], random: Random) -> PokerMove:
        if view.turn == 1 and all(view.chips) and (rank := view.hands[view.seat or 0].rank):
            judge = BoardJudge([CARD_NUMBERS[card] for card in view.board])
            if judge.standing(rank.strength) ** 2 > share:
                return Fold()
        return play_casual(view, moves, random)

    return strategy


FIGURES = [
    Figure("casual", "casual", 0.65),
    Figure("always lies", naming(lie=True), 0.5),
    Figure("never lies", naming(lie=False), 0.5),
    Figure("always suspects", answering(Suspect()), 0.5),
    Figure("never suspects", answering(Trust()), 0.5),
    Figure("always bets large", betting(lambda _: "large"), 0.5),
    Figure("never bets large", betting(lambda bet: "middle" if bet == "large" else bet), 0.5),
    Figure("folds the worse half", playing_the_best(1 / 2), 0.5),
    Figure("folds five hands in six", playing_the_best(1 / 6), 0.5),
    Figure("casual, a short match", "casual", options={"ante": 20, "rounds": 10}),
    Figure("casual, every option changed", "casual", options={"chips": 300, "ante": 20, "rounds": 8}),
    Figure("casual against random", "random", hero="casual"),
]

if __name__ == "__main__":
    sys.exit(report("poker", FIGURES))
