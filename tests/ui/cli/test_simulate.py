import json
import re
import subprocess
import sys
from argparse import ArgumentParser
from random import Random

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


def outside(line):
    command = [sys.executable, "-m", "ui.cli", "simulate", *line.split()]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, text=True, **pipes)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_an_outside_seat_is_asked_before_any_hand_is_shown(game):
    seats = spec_of(game).default_seats
    levels = ",".join(["casual", "json", *["casual"] * (seats - 2)])
    random, kinds = Random(0), ""
    with outside(f"{game} --matches 2 --seed 1 --bots {levels}") as process:
        for event in map(json.loads, process.stdout):
            kinds += {"start": "s", "ask": "a", "end": "e"}.get(event["event"], "-")
            if event["event"] == "start":
                assert event["you"] == 1
            if event["event"] == "ask":
                assert event["seat"] == event["view"]["you" if game == "lair" else "seat"] == 1
                print(json.dumps(random.choice(event["moves"])), file=process.stdin, flush=True)
        assert (process.wait(), process.stderr.read()) == (0, "")
    assert re.fullmatch("(sa+-+e){2}", kinds)


def test_a_wrong_answer_is_asked_again_and_the_end_of_input_is_explained():
    overlong = json.dumps({"move": "bid", "count": 9, "face": 6}) + " " * 2**20
    with outside("dice --seats 2 --bots json") as process:
        printed, said = process.communicate(f"nonsense\n{overlong}\n")
    start, *asks = map(json.loads, printed.splitlines())
    assert "you" not in start and asks == [asks[0]] * 3
    assert asks[0]["view"]["dice"][1 - asks[0]["seat"]] == [None] * 5
    reasons = ("not JSON", "longer than 1 MiB", "input ended")
    assert all(words in line for words, line in zip(reasons, said.splitlines(), strict=True))
    assert process.returncode == 2
