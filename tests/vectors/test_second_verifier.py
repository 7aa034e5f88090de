"""A verifier written from the docs alone reaches the product's verdicts on the Dice records."""

import json
from pathlib import Path

import pytest

from tests.vectors.second_verifier.record import replay, verify

RECORDS = Path(__file__).parent / "records"
DICE = ["dice", "cheat-changed-dice", "cheat-two-moves", "cut-short", "damaged-bit", "damaged-signature"]


def record(name):
    return (RECORDS / f"{name}.p2pliar").read_bytes()


@pytest.mark.parametrize("name", DICE)
def test_the_docs_are_enough_to_reach_the_expected_verdict(name):
    expected = json.loads((RECORDS / "expected.json").read_text(encoding="utf-8"))[f"{name}.p2pliar"]
    assert verify(record(name)) == {key: expected[key] for key in ("verdict", "match", "winners", "cheaters")}


def test_revealed_seeds_open_their_commitments():
    match, _ = replay(record("dice"))
    assert set(match.seeds) >= set(match.result.game.roster)


def test_a_record_without_its_seal_is_incomplete():
    assert verify(record("dice")[:-1])["verdict"] == "incomplete"


def test_a_byte_after_the_seal_is_damage():
    assert verify(record("dice") + b"\x01")["verdict"] == "damaged"
