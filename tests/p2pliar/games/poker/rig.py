"""Poker rounds with a stacked deck. Each player shows its cards in the order dealt."""

from p2pliar.games.poker.moves import Name, Show, Suspect, Trust
from tests.p2pliar.games.scripted import Match

BOARD = "2c 7d"
ACES = "As Ah 9c 4d Jh"
KINGS = "Ks Kh 9d 4c Js"
ACES_TOO = "Ac Ad 9d 4c Js"


class Stacked:
    def __init__(self, first, second):
        self._top = [(card,) for card in f"{first} {second} {BOARD}".split()]

    def shuffled(self, rows):
        return self._top + [row for row in rows if row not in self._top]


def poker(first=ACES, second=KINGS, options=None, **more):
    return Match("poker", 2, options or {}, Stacked(first, second), **more)


def bet(match, *bets, names=(None, None)):
    """Plays one betting turn. A name of None tells the truth."""
    for size, name in zip(bets, names, strict=True):
        view = match.prompt.view
        cards = view.hands[view.seat].concealed
        if size == "fold":
            match.play(match.prompt.moves[-1])
        elif view.turn == 3:
            match.play(Name(size, name or cards[0]))
        else:
            match.play(Show(size, cards[: 3 if view.turn == 1 else 1]))
    return match


def showdown(match, names=(None, None), suspects=(False, False), size="middle"):
    bet(bet(bet(match, size, size), size, size), size, size, names=names)
    return match.play(*(Suspect() if suspect else Trust() for suspect in suspects))


def settled(match):
    event = match.events("settle")[-1]
    return (*event["chips"], event["bonus"])


def with_bonus_of_60(match):
    """Leaves each with 30 chips fewer."""
    return bet(bet(match, "large", "large"), "fold", "fold")
