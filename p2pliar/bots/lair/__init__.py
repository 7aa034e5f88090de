"""Bots for Liar's Lair."""

from p2pliar.bots import Strategy
from p2pliar.bots.lair.casual import casual
from p2pliar.bots.lair.haphazard import haphazard
from p2pliar.bots.lair.sharp import sharp

STRATEGIES: dict[str, Strategy] = {"random": haphazard, "casual": casual, "sharp": sharp}
