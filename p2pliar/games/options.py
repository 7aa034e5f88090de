"""Turns what people type into a game, its options and its seat count, or says what is wrong with it."""

import re
import textwrap
from collections.abc import Mapping, Sequence

from p2pliar.errors import UserError
from p2pliar.games import GAME_NAMES, spec_of
from p2pliar.games.base import GameSpec, Option
from p2pliar.games.spelling import OFF, ON, bare, did_you_mean, listed, quoted, whole_number
from p2pliar.games.values import Options

_MOST_LISTED_NUMBERS = 3
_HELP_WIDTH = 78


def game_named(name: str) -> str | None:
    """The short name of a game, given that or its title."""
    short = re.sub("^liars?", "", bare(name))
    return short if short in GAME_NAMES else None


def find_game(name: str) -> GameSpec:
    short = game_named(name)
    if short is None:
        hint = did_you_mean(name, GAME_NAMES)
        raise UserError(f"There is no game {quoted(name)}.{hint} Choose {listed(GAME_NAMES)}.")
    return spec_of(short)


def find_option(spec: GameSpec, name: str) -> Option:
    for option in spec.options:
        if bare(option.name) == bare(name):
            return option
    if bare(name) in ("seats", "players"):
        raise UserError("The number of seats is not an option of the game. Give it as --seats N.")
    names = [option.name for option in spec.options]
    raise UserError(
        f"{spec.title} has no option {quoted(name)}.{did_you_mean(name, names)} "
        f"Its options are {listed(names, 'and')}."
    )


def option_value(option: Option, given: object) -> str | int:
    """The declared value that `given` spells."""
    text = str(given).strip().removesuffix(".")
    if isinstance(option.values, range):
        return _number_value(option.name, option.values, text)
    word = bare(text) if text[:1] != "-" else text
    word = "on" if word in ON else "off" if word in OFF else word
    for value in option.values:
        if word == bare(value) or text == value:
            return value
    hint = did_you_mean(text, option.values)
    raise UserError(f"{option.name} cannot be {quoted(text)}.{hint} Choose {listed(option.values)}.")


def resolve_options(spec: GameSpec, given: Mapping[str, object]) -> dict[str, str | int]:
    """Every option's value, in declared order, with defaults for those not given."""
    options = spec.defaults | spelled_out(spec, given)
    if reason := spec.conflict(options):
        raise UserError(f"These options cannot go together: {reason.rstrip('.')}.")
    return options


def spelled_out(spec: GameSpec, given: Mapping[str, object]) -> dict[str, str | int]:
    """The given options alone, under their declared names and values."""
    chosen: dict[str, str | int] = {}
    for name, typed in given.items():
        option = find_option(spec, name)
        value = option_value(option, typed)
        if chosen.setdefault(option.name, value) != value:
            raise _given_twice(option.name, chosen[option.name], value)
    return chosen


def parse_option_flags(flags: Sequence[str]) -> dict[str, object]:
    given: dict[str, object] = {}
    for flag in flags:
        name, equals, value = (part.strip().strip("\"'‘’“”") for part in flag.partition("="))
        if not (name and equals and value):
            raise UserError(f"--option {quoted(flag)} needs a name and a value. Write --option NAME=VALUE.")
        if str(given.setdefault(name, value)).casefold() != value.casefold():
            raise _given_twice(quoted(name), given[name], value)
    return given


def check_seats(spec: GameSpec, options: Options, seats: int) -> None:
    allowed = spec.seat_counts(options)
    if seats in allowed:
        return
    counts = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else f"exactly {allowed[0]}"
    ways = [
        f", or add --option {option.name}={value}"
        for option in spec.options
        if not isinstance(option.values, range)
        for value in option.values
        if seats in spec.seat_counts({**options, option.name: value})
    ]
    raise UserError(f"{spec.title} takes {counts} seats, not {seats}. Change --seats{''.join(ways[:1])}.")


def values_in_words(values: tuple[str, ...] | range) -> str:
    if isinstance(values, range) and values.step == 1 and len(values) > _MOST_LISTED_NUMBERS:
        return f"{values[0]} to {values[-1]}"
    return listed(values)


def options_help(spec: GameSpec) -> str:
    lines = [f"options of {spec.name} ({spec.title}):"]
    for option in spec.options:
        head = f"{option.name}: {values_in_words(option.values)} (default {option.default})"
        for indent, text in (("  ", head), ("      ", option.meaning)):
            lines += textwrap.wrap(
                text, _HELP_WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
            )
    return "\n".join(lines)


def _number_value(name: str, values: range, text: str) -> int:
    number = whole_number(text)
    if number is None and 0 in values and text.casefold() in OFF | {"unlimited"}:
        return 0
    if number is not None and number in values:
        return number
    if number is None:
        hint = " Write a whole number in plain digits."
    else:
        gap = min(abs(value - number) for value in values)
        hint = f" The nearest is {listed([value for value in values if abs(value - number) == gap])}."
    raise UserError(f"{name} cannot be {quoted(text)}: it takes {values_in_words(values)}.{hint}")


def _given_twice(name: str, first: object, second: object) -> UserError:
    return UserError(f"{name} is given twice, as {quoted(first)} and as {quoted(second)}. Keep one of them.")
