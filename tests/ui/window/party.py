"""Screens of a full room: the queue, the sidelines and the projector."""

from dataclasses import replace
from functools import cache, partial
from random import Random

from p2pliar.bots import decide, strategy_of
from p2pliar.client.house_rules import HouseRules
from p2pliar.client.party_state import IdleWait, ShownReaction, Sidelines, SidePoints
from p2pliar.client.state import Person, Score, TableTerms, Wait
from p2pliar.games import spec_of
from p2pliar.games.topics import topics_of
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.open import OpenReferee, SeededChance
from tests.ui.window import staging
from tests.ui.window.staging import FINGERPRINTS, FRIENDS, LONGEST, Visitor
from tests.ui.window.tournaments import TOURNAMENT_STATES

NOW = 1001.0
GUESTS = ("Hana", "Ibrahim", "Lucía", "Pavel")


def room(names, **changes):
    table = staging.table_of(names)
    waiting = (Person(f"w{n}", name, FINGERPRINTS[n], waiting=n + 1) for n, name in enumerate(GUESTS))
    return replace(
        table,
        people=(*table.people, *waiting),
        scores=tuple(Score(name, max(0, 3 - n), 4) for n, name in enumerate(names)),
        side_points=tuple(SidePoints(f"w{n}", name, 7 - 2 * n) for n, name in enumerate(GUESTS)),
        reactions=(ShownReaction(1, GUESTS[0], "gasp", NOW - 1), ShownReaction(2, names[1], "laugh", NOW)),
        **changes,
    )


def party_lobby(game="lair", names=FRIENDS[:8], **changes):
    spec = spec_of(game)
    options, terms = spec.defaults | dict(spec.pace.party(len(names))), TableTerms(turn_clock=30)
    changes = {"options": options, "terms": terms, "party": True, "unready": ("0", "3")} | changes
    state = staging.lobby_state(game, names, 0, 0, room(names), **changes)
    kept = tuple(HouseRules(name, game) for name in ("Friday night", LONGEST[0], "Speedy", "Slow"))
    return replace(state, settings=replace(state.settings, house_rules=kept))


@cache
def public_moments(game, seats, seed):
    """As a spectator is sent them."""
    spec, whim = spec_of(game), Random(seed)
    options = (
        spec.defaults
        | dict(spec.pace.party(seats))
        | ({"edition": "original"} if game == "lair" and seats > 8 else {})
    )
    referee = OpenReferee(spec, seats, options, SeededChance(seed), Viewpoint())
    referee.play(lambda prompt: decide(strategy_of(game, "casual"), prompt, whim))
    return tuple(referee.moments), options


def onlooking(game, names, when, seed=2):
    """At the first moment that `when` picks."""
    moments, options = public_moments(game, len(names), seed)
    moments = moments[: 1 + next(n for n, each in enumerate(moments) if when(each))]
    topics = topics_of(spec_of(game).topics, len(names), moments, ()).values()
    turn = getattr(moments[-1].view, "turn", None)
    seats = (0, 1) if game == "poker" and turn else () if turn is None else (turn,)
    state = staging.watching(staging.match_state("dice", FRIENDS[:2]))
    match = replace(
        state.match,
        game=game,
        options=options,
        seats=tuple(replace(state.match.seats[0], name=name) for name in names),
        peers=names,
        moments=moments,
        backlog=len(moments),
        question=None,
        wait=Wait("choice", NOW - 12, (), seats, NOW + 18) if seats else None,
        sidelines=Sidelines(True, tuple(each for each in topics if each.open)),
    )
    return replace(state, table=room(names), match=match)


def projected(state):
    others = (replace(person, me=False) for person in state.table.people)
    screen = Person("screen", "Wall", FINGERPRINTS[0], me=True, watching=True, screen=True)
    lobby = state.lobby and replace(state.lobby, leading=False, seated=False)
    return replace(state, table=replace(state.table, people=(*others, screen)), lobby=lobby)


def beside(state, **changes):
    return replace(state, match=replace(state.match, sidelines=replace(state.match.sidelines, **changes)))


MOMENTS = {
    "dice-bid": ("dice", 8, lambda it: it.event.kind == "bid" and len(it.view.bids) == 3),
    "dice-show": ("dice", 8, lambda it: it.event.kind == "show"),
    "lair-table": ("lair", 8, lambda it: it.event.kind == "play" and len(it.view.table) >= 5),
    "lair-clash": ("lair", 8, lambda it: it.event.kind == "contradiction"),
    "lair-claim": ("lair", 4, lambda it: it.event.kind == "show-hand"),
    "poker-named": ("poker", 2, lambda it: it.event.kind == "turn" and it.view.hands[0].named),
    "poker-exposed": ("poker", 2, lambda it: it.event.kind == "expose"),
}


def at(name, names=FRIENDS):
    game, seats, when = MOMENTS[name]
    return onlooking(game, names[:seats], when)


def _visit(make, *arguments):
    return Visitor(make(*arguments))


PARTY = {
    "lobby-party": lambda: Visitor(party_lobby()),
    "lobby-party-guest": lambda: Visitor(party_lobby("poker", LONGEST[:2], leading=False, ready=True)),
    "lobby-settings": lambda: Visitor(party_lobby()).click("house-rules"),
    "lobby-settings-guest": lambda: Visitor(party_lobby("dice", leading=False)).click("house-rules"),
    "people-banned": lambda: Visitor(
        replace(party_lobby(), table=room(FRIENDS[:3], banned=(Person("b", "Oskar", FINGERPRINTS[5]),)))
    ).click("people"),
    "side-dialog": lambda: Visitor(at("dice-bid", LONGEST)).click("side/sidelines"),
    "side-idle": lambda: Visitor(beside(at("lair-table", LONGEST), idle=IdleWait(NOW - 40, False, NOW - 10))),
    "side-still-there": lambda: Visitor(
        beside(staging.match_state(), idle=IdleWait(NOW - 40, True, None, NOW + 14))
    ),
    "side-away": lambda: Visitor(beside(staging.match_state(question=None), away=(0,))),
    "result-party": lambda: Visitor(
        replace(
            beside(staging.result_state("dice", FRIENDS[:8]), in_lobby=FRIENDS[1:3]), table=room(FRIENDS[:8])
        )
    ),
    "screen-lobby": lambda: Visitor(projected(party_lobby())),
    "screen-result": lambda: Visitor(
        projected(
            replace(staging.watching(staging.result_state("lair", FRIENDS[:5])), table=room(FRIENDS[:5]))
        )
    ),
    "screen-longest": lambda: Visitor(projected(onlooking("dice", LONGEST, MOMENTS["dice-show"][2]))),
}
for _name in ("playing", "over-full", "waiting"):
    PARTY[f"wall-tournament-{_name}"] = partial(
        _visit, lambda make: projected(make()), TOURNAMENT_STATES[f"tournament-{_name}"]
    )
for _name in MOMENTS:
    PARTY[f"screen-{_name}"] = partial(_visit, lambda name: projected(at(name)), _name)
for _name in ("dice-bid", "lair-table", "poker-named"):
    PARTY[f"side-{_name}"] = partial(_visit, at, _name)
