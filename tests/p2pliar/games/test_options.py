import pytest

from p2pliar.errors import UserError
from p2pliar.games import GAME_NAMES, spec_of
from p2pliar.games.options import check_seats, find_game, options_help, parse_option_flags, resolve_options


def refusal(action, *arguments):
    with pytest.raises(UserError) as caught:
        action(*arguments)
    assert caught.value.exit_code == 2
    return str(caught.value)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_declared_value_is_taken_as_typed_and_appears_in_the_help(game):
    spec = spec_of(game)
    for option in spec.options:
        assert f"{option.name}: " in options_help(spec)
        for value in (*option.values[:5], option.values[-1]):
            resolved = resolve_options(spec, {option.name: str(value)})
            assert list(resolved.items()) == list((spec.defaults | {option.name: value}).items())


@pytest.mark.parametrize(
    ("game", "name", "typed", "declared", "value"),
    [
        ("lair", "Spare_Pairs", " 06 ", "spare-pairs", 6),
        ("lair", "suddenDeath", "never", "sudden-death", 0),
        ("lair", "hand", 6.0, "hand", 6),
        ("lair", "hand", "Eight", "hand", 8),
        ("lair", "absolution", True, "absolution", "on"),
        ("lair", "characters", "Own Truths", "characters", "own-truths"),
        ("lair", "characters", "YES", "characters", "on"),
        ("lair", "spoils", "Gift.", "spoils", "gift"),
        ("dice", "wild", 0, "wild", "off"),
        ("poker", "chips", "10,000", "chips", 10000),
        ("poker", "chips", "２\u00a0000", "chips", 2000),
    ],
)
def test_usual_spellings_mean_the_declared_value(game, name, typed, declared, value):
    assert resolve_options(spec_of(game), {name: typed})[declared] == value


@pytest.mark.parametrize(
    ("game", "given", "words"),
    [
        ("lair", {"spoil": "gift"}, "Did you mean spoils?"),
        ("lair", {"spoils": "gfit"}, "Did you mean gift?"),
        ("lair", {"hand": 5}, "The nearest is 4 or 6."),
        ("lair", {"spare-pairs": True}, "whole number"),
        ("lair", {"seats": 4}, "--seats"),
        ("lair", {"hand": 4, "HAND": 6}, "given twice"),
        ("lair", {"characters": "secret", "mix": "random"}, "fixes who is dealt which cards"),
        ("dice", {"wild": "-1"}, "Choose on or off."),
        ("poker", {"rounds": "1.000"}, "plain digits"),
        ("poker", {"chips": "9" * 5000}, "100 to 10000"),
        ("poker", {"ante": -1}, "The nearest is 0."),
    ],
)
def test_wrong_options_are_refused_with_a_way_forward(game, given, words):
    message = refusal(resolve_options, spec_of(game), given)
    assert words in message
    assert len(message) < 300


def test_flags_become_names_and_values():
    assert parse_option_flags(["hand=6", " mix = 'random'", "hand=6"]) == {"hand": "6", "mix": "random"}


@pytest.mark.parametrize("flags", [["hand"], ["=6"], ["hand="], ["hand=4", "hand=6"], ["ante=1", "ante=-1"]])
def test_broken_or_contradictory_flags_are_refused(flags):
    assert refusal(parse_option_flags, flags)


def test_a_wrong_seat_count_names_the_option_that_would_allow_it():
    lair = spec_of("lair")
    check_seats(lair, lair.defaults, 8)
    assert "--option edition=original" in refusal(check_seats, lair, lair.defaults, 9)
    assert "--option" not in refusal(check_seats, lair, lair.defaults, 11)
    assert "exactly 2" in refusal(check_seats, spec_of("poker"), spec_of("poker").defaults, 3)


def test_games_are_found_by_name_or_title():
    assert [find_game(name).name for name in ("LAIR", "Liar’s Dice", "liar-poker")] == [
        "lair",
        "dice",
        "poker",
    ]
    assert "Did you mean lair?" in refusal(find_game, "liar")
    assert "\x1b" not in refusal(find_game, "\x1b[2J")
