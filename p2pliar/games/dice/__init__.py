"""Liar's Dice."""

from languages import N_
from p2pliar.games.base import GameSpec, Option
from p2pliar.games.dice.bluffs import bluff, catch
from p2pliar.games.dice.pace import PACE
from p2pliar.games.dice.rules import Dice
from p2pliar.games.dice.topics import topics

SPEC = GameSpec(
    name="dice",
    menu_place=2,
    title=N_("Liar’s Dice"),
    blurb=N_("Bid on dice that you cannot see, and call the bid that goes too far."),
    summary=(
        (
            N_("Goal"),
            N_("Be the last player with dice. You see only your own, and how many the others have."),
        ),
        (
            N_("Bid"),
            N_(
                "A bid such as “three 4s” says that at least three of all the dice on the table show a 4. "
                "Ones are wild and count for every face, unless the table turns that off."
            ),
        ),
        (
            N_("Raise or call"),
            N_(
                "On your turn, raise to a higher count of any face, or to the same count of a higher "
                "face. If you doubt the last bid, call it instead."
            ),
        ),
        (
            N_("Cups off"),
            N_(
                "A call shows every die. If the bid holds, the caller loses a die; if not, the bidder "
                "does. Then everyone rolls again, and the winner usually opens the bidding."
            ),
        ),
        (
            N_("Spot on"),
            N_(
                "If the table allows it, you may say that the last bid is exact. If it is, the bidder "
                "loses a die; if not, you do."
            ),
        ),
    ),
    options=(
        Option("dice", range(1, 7), 5, N_("How many dice each seat starts with")),
        Option("wild", ("on", "off"), "on", N_("Whether ones count for every face")),
        Option("next-starter", ("winner", "loser"), "winner", N_("Who opens the bidding in the next round")),
        Option("spot-on", ("off", "on"), "off", N_("Adds a move: saying that the last bid is exact")),
    ),
    default_seats=4,
    seat_counts=lambda _: range(2, 11),
    conflict=lambda _: None,
    begin=Dice,
    bluff=bluff,
    catch=catch,
    pace=PACE,
    topics=topics,
)
