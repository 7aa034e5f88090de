"""Tables where something has gone wrong."""

from dataclasses import replace
from functools import partial
from random import Random

from p2pliar.bots import decide, strategy_of
from p2pliar.client.party_state import Sidelines
from p2pliar.client.state import Alert, DropVote, Result, Wait
from p2pliar.games import spec_of
from p2pliar.games.requests import Departure
from p2pliar.log.status import Finding
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.open import OpenReferee, SeededChance
from tests.ui.window.staging import FRIENDS, LONGEST, Visitor, home_state, match_state


def _with_seat(state, number, **changes):
    seats = tuple(
        replace(seat, **changes) if n == number else seat for n, seat in enumerate(state.match.seats)
    )
    return replace(state, match=replace(state.match, seats=seats))


def after_leaving(game, names, seat, why, **changes):
    """Just after the seat has left, early in a match."""
    spec, whim = spec_of(game), Random(1)
    referee = OpenReferee(spec, len(names), spec.defaults, SeededChance(1), Viewpoint(0))
    run = referee.run()
    prompt = next(run)
    for _ in range(len(names) + 1):
        prompt = run.send(decide(strategy_of(game, "casual"), prompt, whim))
    run.throw(Departure({seat: why}))
    moments = tuple(referee.moments)
    state = match_state(game, names, moments=moments, backlog=len(moments), question=None, **changes)
    return _with_seat(state, seat, left=why)


def out_among_bots(game):
    state = after_leaving(game, FRIENDS[:4], 0, "timed-out")
    match = replace(state.match, sidelines=Sidelines(yet_to_skip=(FRIENDS[0],)))
    return Visitor(replace(state, match=match, table=replace(state.table, invite="")))


def lost(game, names, deadline=1100, votes=()):
    wait = Wait("unreachable", 980, (1,), (1,), deadline, trouble=True)
    return Visitor(
        _with_seat(match_state(game, names, question=None, wait=wait, votes=votes), 1, unreachable=True)
    )


def vote(game, names):
    return lost(game, names, 995, (DropVote(1, tuple(range(2, 2 + len(names) // 2)), len(names) // 2 + 1),))


def cheat(game, names):
    finding = Finding(1, 0, 41, "the proof of a shuffle does not hold")
    return Visitor(after_leaving(game, names, 1, "cheated", findings=(finding,)))


def unreached_state():
    why = "abandoned: too few players could be reached to go on"
    result = Result((), why, "record", True, True, "undecided", unreached=True)
    return match_state(question=None, can_resign=False, result=result)


def out_with_a_vote():
    return after_leaving("dice", FRIENDS[:4], 0, "resigned", can_resign=False, breaks_ties=True)


def going_on_without(names=FRIENDS[:4]):
    return replace(match_state(names=names), alerts=(Alert("going-on-without", names[1:], number=1),))


def key_in_use():
    alert = Alert("key-in-use", exit_code=1, number=1)
    return home_state(alerts=(alert,), failure=alert)


def abandoned(game, names, resumable):
    result = Result(
        (), "abandoned: too few players could be reached to go on", "record", True, resumable, "undecided"
    )
    return Visitor(match_state(game, names, question=None, can_resign=False, result=result))


MISHAPS = {
    "unreached": lambda: Visitor(unreached_state()),
    "leaving-with-a-vote": lambda: Visitor(out_with_a_vote()).press("escape").click("menu/leave"),
    "going-on-without": lambda: Visitor(going_on_without()),
    "going-on-without-many": lambda: Visitor(going_on_without(LONGEST)),
    "key-in-use": lambda: Visitor(key_in_use()),
    "lost-poker": partial(lost, "poker", FRIENDS[:2]),
    "abandoned": partial(abandoned, "poker", FRIENDS[:2], False),
    "abandoned-resumable": partial(abandoned, "lair", LONGEST[:8], True),
}
for _game, _names in (("lair", FRIENDS[:5]), ("dice", LONGEST)):
    MISHAPS |= {
        f"lost-{_game}": partial(lost, _game, _names),
        f"vote-{_game}": partial(vote, _game, _names),
        f"dropped-{_game}": lambda game=_game, names=_names: Visitor(
            after_leaving(game, names, 1, "dropped")
        ),
        f"cheat-{_game}": partial(cheat, _game, _names),
        f"cheat-{_game}-table": lambda game=_game, names=_names: cheat(game, names).click("dialog/close"),
        f"out-{_game}": partial(out_among_bots, _game),
    }
