"""Controls for a game's options and a table's terms, made from their declarations."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from p2pliar.client.state import TableTerms
from p2pliar.games.base import GameSpec, Option
from p2pliar.games.values import Options
from p2pliar.protocol.charter import MAX_WITNESSES
from ui.present.table.terms import TermMeaning
from ui.window.kit import theme
from ui.window.kit.elements import Control, Element, Elements, Text
from ui.window.kit.forms import stepper, switch
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face

Value = str | int
_STRIDES = ((10, 1), (50, 5), (100, 25), (1000, 100), (5000, 500))
_CLOCKS = (0, 15, 30, 45, 60, 90, 120, 300)
_FOR_ZERO = {"rounds": "no limit", "sudden-death": "off"}
ROW_PITCH = 32


def option_grid(rect: Rect) -> list[Rect]:
    return [cell for row in rect.stack(ROW_PITCH) for cell in row.inset(0, 1).columns(2, 24)]


def ladder(values: Sequence[Value], present: Value) -> list[Value]:
    """The values to step through: all of a short list, and round numbers from a long range."""
    if not isinstance(values, range):
        return [*values] if present in values else [*values, present]
    return [
        value
        for value in values
        if len(values) <= 21
        or value in (present, values[0], values[-1])
        or value % next((stride for limit, stride in _STRIDES if value <= limit), 1000) == 0
    ]


def option_row(
    rect: Rect, option: Option, value: Value, change: Callable[[Value], object] | None
) -> Elements:
    """Without `change`, it only shows the value. One that is not the default is marked."""
    key = f"option/{option.name}"
    place, room = rect.cut_right(134, 4)
    usual = value == option.default
    ink = theme.TEXT if usual else theme.BRASS
    name = option.name.replace("-", " ").capitalize() + ("" if usual else " •")
    meaning = option.meaning[:1].upper() + option.meaning[1:]
    label = Control(key, room, (Text(room, name, theme.SMALL, ink, smallest=theme.TINY),), None, tip=meaning)
    shown = str(value or _FOR_ZERO.get(option.name, value))
    if change is None:
        return label, Text(place.cut_left(16)[1], shown, theme.SMALL, ink, Face.STRONG)
    if len(option.values) == 2 and set(option.values) == {"on", "off"}:
        flip = partial(change, "off" if value == "on" else "on")
        return label, switch(f"{key}/switch", place, value == "on", flip, meaning)
    steps = ladder(option.values, value)
    at = steps.index(value)
    # Words go round and numbers stop, so that the focus is not lost at the end of a short list.
    endless = not isinstance(option.values, range)
    less, more = (
        partial(change, steps[to % len(steps)]) if endless or 0 <= to < len(steps) else None
        for to in (at - 1, at + 1)
    )
    parts = stepper(key, place, shown, less, more, ink)
    return label, *(replace(part, tip=meaning) if isinstance(part, Control) else part for part in parts)


def option_rows(
    rows: Sequence[Rect], spec: GameSpec, options: Options, change: Callable[[Options], object] | None
) -> Elements:
    def set_one(name: str, value: Value) -> None:
        if change:
            change({name: value})

    parts: list[Element] = []
    for option, row in zip(spec.options, rows, strict=False):
        value = options.get(option.name, option.default)
        parts += option_row(row, option, value, partial(set_one, option.name) if change else None)
    return tuple(parts)


def term_count(*, alone: bool) -> int:
    """Nobody can come to witness or vote in a match against bots."""
    return 4 if alone else 6


def term_rows(
    rows: Sequence[Rect], terms: TableTerms, change: Callable[[TableTerms], object] | None
) -> Elements:
    """As many of the terms as there are rows, those that matter when playing alone first."""
    flag: dict[str, int] = {"off": False, "on": True}
    clocks: dict[str, int] = {f"{n} s" if n else "off": n for n in sorted({*_CLOCKS, terms.turn_clock})}
    counts: dict[str, int] = {str(n or "none"): n for n in range(MAX_WITNESSES + 1)}
    offered = (
        ("hints", flag, TermMeaning.HINTS),
        ("turn_clock", clocks, TermMeaning.TURN_CLOCK),
        ("sealed", flag, TermMeaning.SEALED),
        ("strict", flag, TermMeaning.STRICT),
        ("full_quorum", flag, TermMeaning.FULL_QUORUM),
        ("witnesses", counts, TermMeaning.WITNESSES),
    )

    def set_one(name: str, values: dict[str, int], shown: Value) -> None:
        changed: dict[str, Any] = {name: values[str(shown)]}
        if change:
            change(replace(terms, **changed))

    parts: list[Element] = []
    for (name, values, meaning), row in zip(offered, rows, strict=False):
        shown = {value: words for words, value in values.items()}
        term = Option(name.replace("_", "-"), tuple(values), shown[getattr(TableTerms(), name)], meaning.text)
        parts += option_row(
            row, term, shown[getattr(terms, name)], partial(set_one, name, values) if change else None
        )
    return tuple(parts)
