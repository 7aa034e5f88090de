"""Onlookers call whether a card that has been laid is true."""

from collections.abc import Iterable, Sequence

from p2pliar.games.lair.cards import cards_of, pair_of, partner_of
from p2pliar.games.lair.events import Challenged, Contradiction, Dealt, HandShown, Played, RoundBegan
from p2pliar.games.lair.view import LairView
from p2pliar.games.topics import Topic
from p2pliar.games.values import Moment


def topics(moments: Sequence[Moment], opened: bool) -> Iterable[Topic]:
    cards: dict[str, Topic] = {}
    on_table: set[str] = set()
    exposed: set[int] = set()
    """The pairs whose truth is public, or may be about to be."""
    truths: Sequence[str | None] = ()

    def settle(truth: str, at: int) -> None:
        for card in cards.keys() & cards_of(pair_of(truth)):
            cards[card] = cards[card].answered(card == truth, at)

    for at, moment in enumerate(moments):
        match moment.event, moment.view:
            case Dealt(truths=truths), _:
                cards, exposed = {}, set()
            case RoundBegan(), _:
                on_table = set()
            case Played(seat, card), _:
                exposed.update([pair_of(card)] if partner_of(card) in on_table else ())
                on_table.add(card)
                if pair_of(card) not in exposed:
                    cards.setdefault(card, Topic(f"card {card}", at, seat, (card,)))
            case Contradiction(truth, _), _:
                settle(truth, at)
            case HandShown(_, shown), _:
                exposed.update(map(pair_of, shown))
            case Challenged(_, card), LairView(trial=trial) if trial:
                exposed.add(pair_of(card))
                settle(card if trial.shown[-1].truth else partner_of(card), at)
    for known in filter(None, truths if opened else ()):
        settle(known, 0)
    return (topic.closed() if pair_of(card) in exposed else topic for card, topic in cards.items())
