"""Liar Poker."""

from languages import N_
from p2pliar.games.base import GameSpec, Option
from p2pliar.games.poker.bluffs import bluff, catch
from p2pliar.games.poker.pace import PACE
from p2pliar.games.poker.rules import Poker
from p2pliar.games.poker.topics import topics

SPEC = GameSpec(
    name="poker",
    menu_place=3,
    title=N_("Liar Poker"),
    blurb=N_("Show four cards, name the fifth, and hope to be believed."),
    summary=(
        (
            N_("Goal"),
            N_(
                "Take all of the other player’s chips. Your hand is the best five of your own five cards "
                "and the two on the board, ranked as in hold’em."
            ),
        ),
        (
            N_("Show and bet"),
            N_(
                "Both choose at once: a bet and three cards to show, then a bet and a fourth card. Both "
                "pay large if both chose large, small if both chose small, and middle otherwise. Folding "
                "gives up the pot."
            ),
        ),
        (
            N_("Name the last card"),
            N_(
                "With the third bet you say what your last card is, and you may lie. Hands are ranked "
                "with the named cards."
            ),
        ),
        (
            N_("Suspect"),
            N_(
                "A suspected card is turned over. A caught liar cannot take the pot, and pays the other "
                "player half its size. A wrong suspicion costs as much, paid to the bonus."
            ),
        ),
        (
            N_("Bonus"),
            N_(
                "Pots that nobody takes, and fines for wrong suspicions, wait in the bonus. Whoever comes "
                "off better in a later round collects it."
            ),
        ),
    ),
    options=(
        Option("chips", range(100, 10_001), 500, N_("How many chips each player starts with")),
        Option("ante", range(51), 0, N_("What both pay into the pot before the first turn")),
        Option("rounds", range(1001), 0, N_("After this many rounds the larger stack wins; 0 sets no limit")),
    ),
    default_seats=2,
    seat_counts=lambda _: range(2, 3),
    conflict=lambda _: None,
    begin=Poker,
    bluff=bluff,
    catch=catch,
    pace=PACE,
    topics=topics,
)
