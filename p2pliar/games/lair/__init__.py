"""Liar's Lair: lay absurd statements, and hope that yours is not the lie when its opposite turns up."""

from languages import N_
from p2pliar.games.base import GameSpec
from p2pliar.games.lair.bluffs import bluff, catch
from p2pliar.games.lair.game import LairGame
from p2pliar.games.lair.options import OPTIONS, conflict, seat_counts
from p2pliar.games.lair.pace import PACE
from p2pliar.games.lair.topics import topics

SUMMARY = (
    (
        N_("The cards"),
        N_(
            "Cards come in pairs that say opposite things. A secret coin makes one of each pair true "
            "and the other a lie. You are told which of your first cards are true, and nothing about "
            "any that you gain."
        ),
    ),
    (
        N_("Laying"),
        N_(
            "Each round, every seat lays one card face up. When a card meets its partner, whoever "
            "laid the lie is out, and whoever laid the truth gets a card from the liar's hand."
        ),
    ),
    (
        N_("Reclaiming"),
        N_(
            "Then the seats refill their hands from the table, in sight of all. In the standard "
            "edition the last to lay picks first, and in the original edition the starter does."
        ),
    ),
    (
        N_("Claiming"),
        N_(
            "After each round you may claim the match, and are out if you are wrong. To claim "
            "unprovable, show your hand: you win unless it holds a whole pair, or somebody shows the "
            "true partner of one of your cards. Anyone who shows a lie is out. The original edition "
            "has other claims instead: all-truth, that your hand holds no lie, and stalemate, that no "
            "pair is left whole among the hands."
        ),
    ),
    (N_("Winning"), N_("Make a claim that holds, or be the last seat in.")),
)

SPEC = GameSpec(
    name="lair",
    menu_place=1,
    title=N_("Liar’s Lair"),
    blurb=N_("Half of these absurd statements are lies. Be rid of yours before their opposites turn up."),
    summary=SUMMARY,
    options=OPTIONS,
    default_seats=4,
    seat_counts=seat_counts,
    conflict=conflict,
    begin=LairGame,
    bluff=bluff,
    catch=catch,
    pace=PACE,
    topics=topics,
)
