"""Turns what people type into a game, its options and its seat count, or says what is wrong with it."""

import re
from collections.abc import Mapping, Sequence

from languages import _, all_of, one_of, sentences
from languages.lines import in_columns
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
        raise UserError(
            sentences(_("There is no game {name}.").format(name=quoted(name)), hint, _choose(GAME_NAMES))
        )
    return spec_of(short)


def find_option(spec: GameSpec, name: str) -> Option:
    for option in spec.options:
        if bare(option.name) == bare(name):
            return option
    if bare(name) in ("seats", "players"):
        raise UserError(_("The number of seats is not an option of the game. Give it as --seats N."))
    names = [option.name for option in spec.options]
    raise UserError(
        sentences(
            _("{game} has no option {name}.").format(game=_(spec.title), name=quoted(name)),
            did_you_mean(name, names),
            _("Its options are {names}.").format(names=all_of(names)),
        )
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
    raise UserError(
        sentences(
            _("{name} cannot be {text}.").format(name=option.name, text=quoted(text)),
            hint,
            _choose(option.values),
        )
    )


def resolve_options(spec: GameSpec, given: Mapping[str, object]) -> dict[str, str | int]:
    """Every option's value, in declared order, with defaults for those not given."""
    options = spec.defaults | spelled_out(spec, given)
    if reason := spec.conflict(options):
        raise UserError(_("These options cannot go together: {value}.").format(value=reason.rstrip(".")))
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
            raise UserError(
                _("--option {flag} needs a name and a value. Write --option NAME=VALUE.").format(
                    flag=quoted(flag)
                )
            )
        if str(given.setdefault(name, value)).casefold() != value.casefold():
            raise _given_twice(quoted(name), given[name], value)
    return given


def check_seats(spec: GameSpec, options: Options, seats: int) -> None:
    allowed = spec.seat_counts(options)
    if seats in allowed:
        return
    if len(allowed) > 1:
        said = _("{game} takes {fewest} to {most} seats, not {seats}.")
    else:
        said = _("{game} takes exactly {most} seats, not {seats}.")
    ways = [
        _("Change --seats, or add --option {name}={value}.").format(name=option.name, value=value)
        for option in spec.options
        if not isinstance(option.values, range)
        for value in option.values
        if seats in spec.seat_counts({**options, option.name: value})
    ]
    fault = said.format(game=_(spec.title), fewest=allowed[0], most=allowed[-1], seats=seats)
    raise UserError(sentences(fault, ways[0] if ways else _("Change --seats.")))


def values_in_words(values: tuple[str, ...] | range) -> str:
    if isinstance(values, range) and values.step == 1 and len(values) > _MOST_LISTED_NUMBERS:
        return _("{lowest} to {highest}").format(lowest=values[0], highest=values[-1])
    return listed(values)


def options_help(spec: GameSpec) -> str:
    lines = [_("options of {name} ({title}):").format(name=spec.name, title=_(spec.title))]
    for option in spec.options:
        head = _("{name}: {values} (default {default})").format(
            name=option.name, values=values_in_words(option.values), default=option.default
        )
        for indent, text in (("  ", head), ("      ", _(option.meaning))):
            lines += in_columns(indent + text, _HELP_WIDTH, indent)
    return "\n".join(lines)


def _number_value(name: str, values: range, text: str) -> int:
    number = whole_number(text)
    if number is None and 0 in values and text.casefold() in OFF | {"unlimited"}:
        return 0
    if number is not None and number in values:
        return number
    if number is None:
        hint = _("Write a whole number in plain digits.")
    else:
        gap = min(abs(value - number) for value in values)
        nearest = listed([value for value in values if abs(value - number) == gap])
        hint = _("The nearest is {nearest}.").format(nearest=nearest)
    raise UserError(
        sentences(
            _("{name} cannot be {text}: it takes {values}.").format(
                name=name, text=quoted(text), values=values_in_words(values)
            ),
            hint,
        )
    )


def _choose(choices: Sequence[str]) -> str:
    return _("Choose {choices}.").format(choices=one_of(choices))


def _given_twice(name: str, first: object, second: object) -> UserError:
    return UserError(
        _("{name} is given twice, as {first} and as {second}. Keep one of them.").format(
            name=name, first=quoted(first), second=quoted(second)
        )
    )
