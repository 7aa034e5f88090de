"""Liar Poker in words."""

from ui.present.poker import moments, pacing, prompts, topics
from ui.present.wording import Wording

WORDING = Wording(
    moments.narrate,
    prompts.ask,
    prompts.describe,
    prompts.warning,
    moments.bluff,
    topics.topic_words,
    pacing.pause,
)
