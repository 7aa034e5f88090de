"""Each kind of prompt and moment at the smallest and the fullest tables, inside the table's frame."""

from dataclasses import replace
from functools import cache, partial

from p2pliar.client.state import Question, TableTerms
from p2pliar.games.values import Prompt
from tests.ui.window.scenes.sittings import LARGEST_LAIR, sittings
from tests.ui.window.staging import Visitor, match_state, watching

_EVENTS = {
    "lair": ("play", "contradiction", "spoils", "declare", "show-hand", "challenge", "verdict"),
    "dice": ("roll", "call", "show", "lose-die"),
    "poker": ("suspect", "expose", "settle"),
}
_MOVES = {
    "lair": ("volunteer", "play", "reclaim", "take", "claim", "challenge"),
    "dice": ("bid", "call"),
    "poker": ("show", "fold", "suspect"),
}
_USUAL = (("lair", 4), ("dice", 4), ("poker", 2))
_TABLES = (
    ("lair", "fewest", 3, {}),
    ("lair", "hands", 3, {"hand": 8}),
    ("lair", "seven", 7, {}),
    ("lair", "eight", 8, {"hand": 8}),
    ("lair", "full", 10, LARGEST_LAIR),
    ("dice", "fewest", 2, {}),
    ("dice", "full", 10, {"dice": 6, "spot-on": "on"}),
    ("poker", "fewest", 2, {"rounds": 6}),
    ("poker", "full", 2, {"chips": 10_000, "ante": 50, "rounds": 1000}),
    ("lair", "gift", 3, {"spoils": "gift"}),
    ("lair", "table", 3, {"spoils": "table", "hand": 8}),
    *((game, size, seats, {}) for game, seats in _USUAL for size in ("watched", "unhinted")),
)
_LONGEST = ("hands", "eight", "full", "table")
_LEVELS = ("casual", "random")


@cache
def _match(table, seed):
    game, size, seats, options = _TABLES[table]
    role, longest = "spectator" if size == "watched" else "player", size in _LONGEST
    return tuple(sittings(game, seats, options, seed, role, longest=longest, level=_LEVELS[seed % 2]))


def _asks(kind, sitting):
    return any(move.kind == kind for move in sitting.moves)


def _shows(kind, sitting):
    return not sitting.moves and sitting.event.kind == kind


def _visit(table, wanted, *keys):
    """At the sitting with the most on the table, in the first match that has one."""
    found = next(filter(None, (list(filter(wanted, _match(table, seed))) for seed in range(40))))
    sitting = max(
        found, key=lambda each: sum(len(getattr(each.view, part, ())) for part in ("table", "bids", "bets"))
    )
    moments = (*sitting.history[:-1], replace(sitting.history[-1], view=sitting.view))
    state = match_state(
        _TABLES[table][0],
        sitting.names,
        options=(("edition", "original"),) if _TABLES[table][3] is LARGEST_LAIR else (),
        moments=moments,
        backlog=len(moments),
        question=Question(1, Prompt(0, sitting.view, sitting.moves)) if sitting.moves else None,
    )
    terms = TableTerms(hints=_TABLES[table][1] != "unhinted")
    state = replace(
        state, match=replace(state.match, options=sitting.options, notes=sitting.notes, terms=terms)
    )
    visitor = Visitor(watching(state) if sitting.seat is None else state)
    for key in keys:
        visitor.click(key(visitor) if callable(key) else key)
    return visitor


def _pencil(visitor):
    return next(stop.key for stop in visitor.app.steering.reach.stops if stop.key.startswith("note-hand"))


SITUATIONS = {}
for _table, (_game, _size, _, _) in enumerate(_TABLES):
    for _kind in {"gift": ("give",), "table": ("put",), "watched": ()}.get(_size, _MOVES[_game]):
        SITUATIONS[f"{_game}-{_size}-asks-{_kind}"] = partial(_visit, _table, partial(_asks, _kind))
    for _kind in ("spoils",) if _size in ("gift", "table") else _EVENTS[_game]:
        SITUATIONS[f"{_game}-{_size}-shows-{_kind}"] = partial(_visit, _table, partial(_shows, _kind))
    if _game == "lair" and _size in ("watched", "unhinted"):
        SITUATIONS[f"lair-{_size}-notebook"] = partial(_visit, _table, partial(_shows, "declare"), "notebook")
    elif _game == "lair" and _size not in ("gift", "table"):
        _claiming = partial(_visit, _table, partial(_asks, "claim"))
        SITUATIONS[f"lair-{_size}-note"] = partial(_claiming, _pencil)
        for _tab in ("Cards", "Rounds", "Claims"):
            SITUATIONS[f"lair-{_size}-notebook-{_tab.lower()}"] = partial(
                _claiming, "notebook", f"tab-{_tab}"
            )
# The original edition, which alone seats ten, shows no hands.
for _absent in ("asks-challenge", "shows-show-hand", "shows-challenge"):
    del SITUATIONS[f"lair-full-{_absent}"]
# Too rare to search for, and three large hands offer as many spoils.
del SITUATIONS["lair-eight-asks-take"], SITUATIONS["lair-full-asks-take"]
