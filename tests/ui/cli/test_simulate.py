import json
import subprocess
import sys
from argparse import ArgumentParser

import pytest

from p2pliar.errors import UserError
from p2pliar.games import GAME_NAMES, spec_of
from p2pliar.simulation import levels_by_seat
from ui.cli import simulate

EVENTS = {
    "lair": {"deal", "round", "play", "reclaim", "contradiction", "spoils", "claim", "challenge"},
    "dice": {"roll", "bid", "call", "spot-on", "lose-die"},
    "poker": {"deal", "turn", "suspect", "settle"},
}


def parser():
    parser = ArgumentParser()
    simulate.add_arguments(parser)
    return parser


@pytest.fixture
def stream(capsys):
    def stream(line, *more):
        assert simulate.run(parser().parse_args([*line.split(), *more])) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return stream


@pytest.mark.parametrize("game", GAME_NAMES)
def test_matches_run_from_start_to_end_in_the_documented_events(stream, game):
    spec = spec_of(game)
    events = stream(f"{game} --matches 2 --seed 1 --bots casual,random")
    kinds = [event["event"] for event in events]
    assert events[0] == {
        "event": "start",
        "game": game,
        "seats": spec.default_seats,
        "options": spec.defaults,
    }
    assert [kind for kind in kinds if kind in ("start", "end")] == ["start", "end"] * 2
    assert kinds[-1] == "end"
    assert set(kinds) <= EVENTS[game] | {"start", "out", "end"}
    assert "null" not in json.dumps(events)


def test_the_seed_alone_decides_a_match(stream):
    first = stream("dice --seed 7")
    longer = stream("dice --seed 7 --matches 2")
    assert longer[: len(first)] == first != longer[len(first) :]
    assert stream("dice --seed 8") != first
    assert stream("dice") != stream("dice")


def test_a_flag_overrides_the_rules_file_however_each_is_spelled(stream, tmp_path):
    (tmp_path / "house.toml").write_text("spot_on = true\nDice = 2\n")
    start = stream("dice --seats 3 --option Spot-On=no --rules", str(tmp_path / "house.toml"))[0]
    assert (start["seats"], start["options"]["dice"], start["options"]["spot-on"]) == (3, 2, "off")


def test_bot_levels_repeat_round_the_table():
    assert levels_by_seat("Sharp, random", 3) == ("sharp", "random", "sharp")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("dice --bots sharpe", "Did you mean sharp"),
        ("dice --matches 0", "1 or more"),
        ("dice --seats 0", "2 to 10"),
    ],
)
def test_a_wrong_call_is_explained(stream, line, words):
    with pytest.raises(UserError, match=words):
        stream(line)


def test_the_help_lists_every_games_options():
    text = parser().format_help()
    assert all(f"  {option.name}: " in text for game in GAME_NAMES for option in spec_of(game).options)


def test_a_closed_pipe_is_quiet():
    command = [sys.executable, "-m", "ui.cli", "simulate", "dice", "--matches", "100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["event"] == "start"
        process.stdout.close()
        assert process.stderr.read() == b""
