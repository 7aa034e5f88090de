"""Onlookers call whether the standing bid holds."""

from collections.abc import Iterator, Sequence

from p2pliar.games.dice.events import BidMade, Called, CupsLifted, Rolled, SaidSpotOn
from p2pliar.games.dice.view import DiceView, counts_for
from p2pliar.games.topics import Topic
from p2pliar.games.values import Moment


def topics(moments: Sequence[Moment], opened: bool) -> Iterator[Topic]:
    rolls, bids = 0, list[Topic]()
    for at, moment in enumerate(moments):
        match moment.event:
            case Rolled():
                yield from (bid.closed() for bid in bids)
                rolls, bids = rolls + 1, []
            case BidMade(seat, count, face):
                bids.append(Topic(f"bid {rolls}.{len(bids) + 1}", at, seat, (count, face)))
            case Called() | SaidSpotOn():
                bids = [bid.closed() for bid in bids]
            case CupsLifted(showing) if isinstance(moment.view, DiceView):
                dice, wild = [die for cup in showing.dice for die in cup], moment.view.wild
                for bid in bids:
                    count, face = map(int, bid.claim)
                    yield bid.answered(sum(counts_for(die, face, wild) for die in dice) >= count, at)
                bids = []
    yield from bids
