"""Liar's Dice in words."""

from ui.present.dice import moments, pacing, prompts
from ui.present.wording import Wording

WORDING = Wording(
    moments.narrate, prompts.ask, prompts.describe, prompts.warning, moments.bluff, pacing.pause
)
