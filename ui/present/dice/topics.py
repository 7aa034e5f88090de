"""What an onlooker is asked to call."""

from collections.abc import Sequence

from p2pliar.games.topics import Topic
from p2pliar.games.values import Moment
from ui.present.dice.amounts import bid_words
from ui.present.language import _


def topic_words(topic: Topic, raised: Moment, names: Sequence[str]) -> str:
    return _("True or false: at least {bid}?").format(bid=bid_words(*map(int, topic.claim)))
