"""Bots for Liar's Dice."""

from p2pliar.bots import Strategy
from p2pliar.bots.dice.sharp import play_sharp
from p2pliar.bots.dice.simple import play_casual, play_random

STRATEGIES: dict[str, Strategy] = {"random": play_random, "casual": play_casual, "sharp": play_sharp}
