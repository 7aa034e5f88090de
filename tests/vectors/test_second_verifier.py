"""A verifier written from the docs alone reaches the product's verdicts."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.vectors.random_matches import both_answers
from tests.vectors.second_verifier.encoding import Stream, number
from tests.vectors.second_verifier.group import G
from tests.vectors.second_verifier.key import KEY_NAMES
from tests.vectors.second_verifier.record import replay, verify

RECORDS = Path(__file__).parent / "records"
EXPECTED = json.loads((RECORDS / "expected.json").read_text(encoding="utf-8"))


def record(name):
    return (RECORDS / name).with_suffix(".p2pliar").read_bytes()


@pytest.mark.parametrize("name", EXPECTED)
def test_the_docs_are_enough_to_reach_the_expected_verdict(name):
    keys = ("verdict", "match", "winners", "cheaters")
    assert verify(record(name)) == {key: EXPECTED[name][key] for key in keys}


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_it_agrees_with_the_product_on_options_and_departures_that_no_sample_has(seed):
    first, second = both_answers(seed)
    assert first == second


@pytest.mark.parametrize("name", ["lair", "poker", "cheat-swapped-cards"])
def test_revealed_seeds_give_the_keys_that_were_used(name):
    match, _ = replay(record(name))
    game = match.result.game
    assert set(match.seeds) >= set(game.roster) > set()
    for peer in game.roster:
        streams = [Stream(key, match.seeds[peer], match.id, number(game.key_epoch)) for key in KEY_NAMES]
        assert game.keys[peer] == tuple(stream.scalar() * G for stream in streams)


def test_a_record_without_its_seal_is_incomplete():
    assert verify(record("dice")[:-1])["verdict"] == "incomplete"


def test_a_byte_after_the_seal_is_damage():
    assert verify(record("dice") + b"\x01")["verdict"] == "damaged"


def test_it_loads_nothing_from_the_product():
    program = "import sys, tests.vectors.second_verifier.record; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=RECORDS.parents[2], text=True)
    assert not {"p2pliar", "crypto", "net", "ui"} & set(loaded.split())
