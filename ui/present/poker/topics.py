"""What an onlooker is asked to call."""

from collections.abc import Sequence

from p2pliar.games.topics import Topic
from p2pliar.games.values import Moment
from ui.present.language import _
from ui.present.poker.cards import card_words


def topic_words(topic: Topic, raised: Moment, names: Sequence[str]) -> str:
    said = _("True or false: {name} holds {card}?")
    return said.format(name=names[topic.seat or 0], card=card_words(str(topic.claim[0])))
