"""What an onlooker is asked to call."""

from collections.abc import Sequence

from p2pliar.games.lair.view import LairView
from p2pliar.games.topics import Topic
from p2pliar.games.values import Moment
from ui.present.lair.cards import quoted


def topic_words(topic: Topic, raised: Moment, names: Sequence[str]) -> str:
    """The card itself is the statement to judge."""
    assert isinstance(raised.view, LairView)
    return quoted(raised.view.text(str(topic.claim[0])))
