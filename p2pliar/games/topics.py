"""What onlookers can call: the winner, and whether a bid or a card is true. It needs public events only."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from p2pliar.games.values import End, Moment, Out, is_abandoned

FALSE, TRUE = 0, 1
WINNER = "winner"
WINNER_POINTS = 3


@dataclass(frozen=True)
class Topic:
    name: str
    """The same at every peer."""
    raised_at: int
    """An index into the moments, as `answered_at` is."""
    seat: int | None = None
    """Whose bid or card it is."""
    claim: tuple[str | int, ...] = ()
    """The bid's count and face, or the card."""
    choices: tuple[int, ...] = (TRUE, FALSE)
    open: bool = True
    """Whether a call still counts. It closes before anything is revealed."""
    answer: tuple[int, ...] | None = None
    """The right choices, once they are public."""
    answered_at: int = 0
    points: int = 1

    def closed(self) -> "Topic":
        return replace(self, open=False) if self.open else self

    def answered(self, true: bool, at: int) -> "Topic":
        return (
            self
            if self.answer is not None
            else replace(self, open=False, answer=(int(true),), answered_at=at)
        )


Topics: TypeAlias = dict[str, Topic]
TopicReader: TypeAlias = Callable[[Sequence[Moment], bool], Iterable[Topic]]
"""Given the moments, and whether they are those with every hand open, after the end."""


def out_seats(moments: Iterable[Moment]) -> set[int]:
    return {each.event.seat for each in moments if isinstance(each.event, Out)}


def topics_of(read: TopicReader, seats: int, moments: Sequence[Moment], opened: Sequence[Moment]) -> Topics:
    """What play never revealed is answered when the hands are opened."""
    topics = {topic.name: topic for topic in (*_winner(seats, moments), *read(moments, False))}
    for late in read(opened, True):
        if late.name in topics and late.answer is not None:
            topics[late.name] = topics[late.name].answered(late.answer == (TRUE,), len(moments) - 1)
    return topics


def _winner(seats: int, moments: Sequence[Moment]) -> Iterator[Topic]:
    out = out_seats(moments)
    topic = Topic(WINNER, 0, choices=tuple(n for n in range(seats) if n not in out), points=WINNER_POINTS)
    end = moments[-1].event if moments else None
    if not isinstance(end, End):
        yield topic
    elif not is_abandoned(end.why):
        yield replace(topic, open=False, answer=end.winners, answered_at=len(moments) - 1)
