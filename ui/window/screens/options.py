"""Controls for a game's options and a table's terms, made from their declarations."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from p2pliar.client.state import TableTerms
from p2pliar.games.base import GameSpec, Option
from p2pliar.games.values import Options
from p2pliar.protocol.charter import MAX_WITNESSES
from ui.present.table.rules import meaning, option_label, value_label
from ui.present.table.terms import TermMeaning
from ui.window.kit import theme
from ui.window.kit.elements import Control, Elements, Text
from ui.window.kit.forms import stepper, switch
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face

Value = str | int
_STRIDES = ((10, 1), (50, 5), (100, 25), (1000, 100), (5000, 500))
_CLOCKS = (0, 15, 30, 45, 60, 90, 120, 300)
_SWITCH = ("off", "on")
ROW_PITCH = 32


@dataclass(frozen=True)
class SettingRow:
    """One setting. Without `change`, it is only shown."""

    option: Option
    value: Value
    change: Callable[[Value], object] | None
    steps: Sequence[Value] = ()
    """In place of the option's own values."""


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


def option_settings(
    spec: GameSpec, options: Options, change: Callable[[Options], object] | None
) -> list[SettingRow]:
    def set_one(name: str, value: Value) -> None:
        if change:
            change({name: value})

    return [
        SettingRow(
            each, options.get(each.name, each.default), partial(set_one, each.name) if change else None
        )
        for each in spec.options
    ]


def term_settings(
    terms: TableTerms, change: Callable[[TableTerms], object] | None, *, alone: bool
) -> list[SettingRow]:
    """Nobody can come to witness or vote in a match against bots."""

    def setting(name: str, said: TermMeaning, steps: Sequence[int] = ()) -> SettingRow:
        def shown(of: TableTerms) -> Value:
            value: int = getattr(of, name)
            return value if steps else _SWITCH[value]

        def set_one(value: Value) -> None:
            changed: dict[str, Any] = {name: value if steps else value == "on"}
            if change:
                change(replace(terms, **changed))

        values = range(steps[-1] + 1) if steps else _SWITCH
        option = Option(name.replace("_", "-"), values, shown(TableTerms()), said.value)
        return SettingRow(option, shown(terms), set_one if change else None, steps)

    return [
        setting("hints", TermMeaning.HINTS),
        setting("turn_clock", TermMeaning.TURN_CLOCK, sorted({*_CLOCKS, terms.turn_clock})),
        setting("sealed", TermMeaning.SEALED),
        setting("strict", TermMeaning.STRICT),
        setting("full_quorum", TermMeaning.FULL_QUORUM),
        setting("witnesses", TermMeaning.WITNESSES, range(MAX_WITNESSES + 1)),
    ][: 4 if alone else None]


def setting_row(rect: Rect, setting: SettingRow, width: float = 150) -> Elements:
    """A value that is not the default is marked."""
    option, value, change = setting.option, setting.value, setting.change
    key, tip = f"option/{option.name}", meaning(option)
    place, room = rect.cut_right(width, 4)
    usual = value == option.default
    ink = theme.TEXT if usual else theme.BRASS
    name = option_label(option.name) + ("" if usual else " •")
    label = Control(
        key, room, (Text(room, name, theme.SMALL, ink, Face.STRONG, smallest=theme.TINY),), None, tip=tip
    )
    shown = value_label(option.name, value)
    if change is None:
        return label, Text(place, shown, theme.SMALL, ink, Face.STRONG, "right")
    if not isinstance(option.values, range) and set(option.values) == set(_SWITCH):
        return label, switch(
            f"{key}/switch", place, value == "on", partial(change, _SWITCH[value == "off"]), tip
        )
    steps = setting.steps or ladder(option.values, value)
    at = steps.index(value)
    # Words go round and numbers stop, so that the focus is not lost at the end of a short list.
    endless = not isinstance(option.values, range)
    less, more = (
        partial(change, steps[to % len(steps)]) if endless or 0 <= to < len(steps) else None
        for to in (at - 1, at + 1)
    )
    return label, *stepper(key, place, shown, less, more, ink)


def explained_rows(rect: Rect, settings: Sequence[SettingRow], pitch: float) -> Elements:
    """Each with its meaning under it."""
    rows = (row.cut_top(30, 1) for row in rect.stack(pitch))
    return tuple(
        part
        for setting, (above, below) in zip(settings, rows, strict=False)
        for part in (
            *setting_row(above, setting, 190),
            Text(below, meaning(setting.option), theme.TINY, theme.MUTED, anchor="top", leading=1.1),
        )
    )
