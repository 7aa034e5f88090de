"""Seeded open-referee matches, as the sittings that a scene would be given."""

from dataclasses import replace
from random import Random

from p2pliar.bots import decide, strategy_of
from p2pliar.games import spec_of
from p2pliar.games.lair.texts import longest_pair
from p2pliar.games.requests import Departure
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.open import OpenReferee, SeededChance
from ui.window.scene import SceneInput, Sitter

NAMES = ("Ada", "Bartholomew", "Zoë", "李明", "Dev", "Esme", "Finn", "Greta", "Hugo", "Ines")
LONGEST_NAMES = ("W" * 64, "龍" * 64, "Wm " * 21, "🎲" * 64) * 3
VIEWPOINTS = {"player": Viewpoint(0), "spectator": Viewpoint(), "replay": Viewpoint(open_hands=True)}
LARGEST_LAIR = {
    "edition": "original",
    "hand": 8,
    "characters": "secret",
    "absolution": "on",
    "sudden-death": 3,
}


def random_table(game, seed):
    """Seats and options."""
    spec, random = spec_of(game), Random(seed)
    while True:
        options = {option.name: random.choice(option.values) for option in spec.options}
        if game == "lair":
            options |= {"sudden-death": random.choice((0, 1, 3)), "spare-pairs": random.choice((0, 0, 20))}
        if not spec.conflict(options):
            counts = spec.seat_counts(options)
            return random.choice((counts[0], counts[-1], random.choice(counts))), options


def sittings(
    game, seats, options, seed, role="player", *, longest=False, hints=True, level="casual", prompts=80
):
    """Each moment and each of seat 0's prompts. After so many prompts, seats resign one by one."""
    spec, random, viewpoint = spec_of(game), Random(seed), VIEWPOINTS[role]
    options = spec.defaults | options
    referee = OpenReferee(spec, seats, options, SeededChance(seed), viewpoint)
    names = LONGEST_NAMES if longest else NAMES
    sitters = tuple(Sitter(names[seat], bot=seat % 3 == 2) for seat in range(seats))
    shown = 0

    def sitting(view, **more):
        notes = {"0a": "Hugo flinched at this " * 4, "1b": "true?"} if role == "player" else {}
        view = _with_longest_texts(view) if longest and game == "lair" else view
        history = referee.moments[:shown]
        return SceneInput(
            view,
            sitters,
            options,
            viewpoint.seat,
            history,
            notes=notes,
            hints=hints,
            replay=role == "replay",
            **more,
        )

    run = referee.run()
    prompt, number = next(run), 0
    while True:
        while shown < len(referee.moments):
            shown += 1
            yield sitting(referee.moments[shown - 1].view)
        if prompt is None:
            return
        number += 1
        if prompt.seat == viewpoint.seat:
            yield sitting(prompt.view, moves=prompt.moves, prompt_number=number)
        try:
            if number > prompts:
                prompt = run.throw(Departure({prompt.seat: "resigned"}))
            else:
                prompt = run.send(decide(strategy_of(game, level), prompt, random))
        except StopIteration:
            prompt = None


def _with_longest_texts(view):
    longest = longest_pair()
    return replace(view, pairs=tuple(replace(longest, emblem=pair.emblem) for pair in view.pairs))


def first(game, seats, options, wanted, **how):
    matches = (sittings(game, seats, options, seed, **how) for seed in range(200))
    return next(sitting for match in matches for sitting in match if wanted(sitting))


def one_of_each_kind(match):
    """Skips a sitting with the same event, moves and amount on the table as an earlier one."""
    seen = set()
    for sitting in match:
        view = sitting.view
        load = (
            len(getattr(view, "table", ())),
            min(8, len(getattr(view, "bids", ()))),
            len(getattr(view, "bets", ())),
        )
        kind = (type(sitting.event), frozenset(map(type, sitting.moves)), getattr(view, "phase", None), load)
        if kind not in seen:
            seen.add(kind)
            yield sitting
