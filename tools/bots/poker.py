"""The Poker figures of docs/bots.md: `python -m tools.bots.poker`.

Each simple opponent is `casual` with one habit taken to its extreme.
"""

import sys
from dataclasses import replace

from p2pliar.bots.poker.ranges import percentile
from p2pliar.bots.poker.simple import play_casual
from p2pliar.games.poker.cards import strength
from p2pliar.games.poker.moves import Fold, Name, Show, Suspect, Trust
from tools.bots.arena import Figure, report


def naming(lie):
    def strategy(view, moves, random):
        move = play_casual(view, moves, random)
        if not isinstance(move, Name):
            return move
        hand = view.hands[view.seat]
        cards = [m.card for m in moves if isinstance(m, Name) and (m.card not in hand.concealed) == lie]
        return replace(
            move, card=max(dict.fromkeys(cards), key=lambda card: strength((*view.board, *hand.shown, card)))
        )

    return strategy


def answering(answer):
    return lambda view, moves, random: answer if view.turn == 4 else play_casual(view, moves, random)


def betting(resize):
    def strategy(view, moves, random):
        move = play_casual(view, moves, random)
        return replace(move, bet=resize(move.bet)) if isinstance(move, Show | Name) else move

    return strategy


def folds_the_worse_half(view, moves, random):
    weak = percentile(view.hands[view.seat].rank.strength) < 0.5
    return Fold() if view.turn == 1 and weak and view.chips[view.seat] else play_casual(view, moves, random)


FIGURES = [
    Figure("casual", "casual", 0.65),
    Figure("always lies", naming(lie=True), 0.5),
    Figure("never lies", naming(lie=False), 0.5),
    Figure("always suspects", answering(Suspect()), 0.5),
    Figure("never suspects", answering(Trust()), 0.5),
    Figure("always bets large", betting(lambda _: "large"), 0.5),
    Figure("never bets large", betting(lambda bet: "middle" if bet == "large" else bet), 0.5),
    Figure("folds the worse half", folds_the_worse_half),
    Figure("casual, every option changed", "casual", options={"chips": 300, "ante": 20, "rounds": 8}),
    Figure("casual against random", "random", hero="casual"),
]

if __name__ == "__main__":
    sys.exit(report("poker", FIGURES))
