from argparse import ArgumentParser

import pytest

from p2pliar.table.setup import PARTY_CLOCK
from ui.cli import host
from ui.cli.main import main


def setup_of(words):
    host.add_arguments(parser := ArgumentParser())
    return host.setup_from(parser.parse_args(words.split()))


@pytest.mark.parametrize(
    ("words", "dice", "clock", "follows"),
    [
        ("dice --seats 8", 5, 0, False),
        ("dice --seats 8 --preset classic", 5, 0, False),
        ("dice --seats 8 --preset Party", 2, PARTY_CLOCK, True),
        ("dice --bots 7 --preset party", 2, PARTY_CLOCK, True),
        ("dice --preset party --turn-clock 0 --option wild=off", 4, 0, True),
        ("dice --seats 8 --preset party --option dice=6", 6, PARTY_CLOCK, False),
    ],
)
def test_classic_is_the_default_and_other_flags_override_a_preset(words, dice, clock, follows):
    setup = setup_of(words)
    assert (setup.options["dice"], setup.terms.turn_clock, setup.party) == (dice, clock, follows)


def test_a_preset_gives_way_to_an_option_that_it_cannot_go_with():
    options = setup_of("lair --preset party --option characters=secret").options
    assert (options["spare-pairs"], options["sudden-death"]) == (0, 2)


def test_a_screen_needs_the_window(capsys):
    assert main(["join", "--screen", "--play", "json", "--bind", "127.0.0.1", "--no-mdns"]) == 2
    assert "--watch" in capsys.readouterr().err
