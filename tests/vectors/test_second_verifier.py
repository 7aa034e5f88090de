"""A verifier written from the docs alone reaches the product's verdicts."""

import subprocess
import sys
from pathlib import Path

import pytest

from crypto import escrow
from p2pliar.audit import audit_files
from p2pliar.games.values import as_json
from p2pliar.log.local_table import LocalTable, local_charter, record_of
from p2pliar.referee.joint.steps import Task
from tests.p2pliar.audit.test_disputes import ANSWERS, disputed
from tests.ui.cli.test_audit import of_a_later_format, of_a_later_protocol
from tests.vectors.random_matches import all_answers, both_answers, drop, play_to, random_table, status
from tests.vectors.second_verifier.charter import Later
from tests.vectors.second_verifier.encoding import Stream, number
from tests.vectors.second_verifier.group import G
from tests.vectors.second_verifier.key import KEY_NAMES
from tests.vectors.second_verifier.record import replay, verify
from tests.vectors.summary import FOLDERS
from tests.vectors.test_records import VECTORS
from tools.record_vectors.decks import deck_table


def record(name, version=1):
    return (FOLDERS[version] / name).with_suffix(".p2pliar").read_bytes()


@pytest.mark.parametrize(("version", "name"), [(each, name) for each in VECTORS for name in VECTORS[each]])
def test_the_docs_are_enough_to_reach_the_expected_verdict(version, name):
    answer, expected = verify(record(name, version)), VECTORS[version][name]
    assert answer == {key: expected.get(key, found) for key, found in answer.items()}


@pytest.mark.parametrize(("names", "verdict", "winners", "cheaters", "corroborated"), ANSWERS)
def test_the_docs_are_enough_to_settle_each_dispute(names, verdict, winners, cheaters, corroborated):
    answer = verify(*(path.read_bytes() for path in disputed(*names.split())))
    found = answer["verdict"], tuple(answer["winners"]), tuple(answer["cheaters"]), answer["corroborated"]
    assert found == (verdict, winners, cheaters, corroborated)


@pytest.mark.parametrize("make", [of_a_later_format, of_a_later_protocol])
def test_it_gives_no_verdict_on_a_later_version(make):
    with pytest.raises(Later):
        verify(make())


def test_it_agrees_with_the_product_on_a_random_match():
    first, second = both_answers(random_table(0))
    assert first == second


@pytest.mark.parametrize(("version", "seed"), [(1, 0), *((2, seed) for seed in range(6))])
def test_it_agrees_with_the_product_on_forged_copies(version, seed):
    for first, second in all_answers(seed, version, ["dice"]):
        assert first == second


def test_it_follows_a_gift_whose_giver_vanishes_after_shuffling():
    for seed in range(20):  # Not every match has a contradiction.
        table = LocalTable(local_charter("lair", range(4), {"spoils": "gift"}, seed=seed), seed)
        play_to(table, 25, Task.SHUFFLE_OWN)
        if not status(table).end:
            break
    [liar] = status(table).awaited
    play_to(table, 25, Task.PEEK)
    drop(table, table.players[liar])
    first, second = both_answers(table)
    assert first == second and second["verdict"] == "valid"


def test_it_follows_a_deck_whose_reader_vanishes():
    table = deck_table(also=["fresh cards"])
    table.play(until=lambda: all(each.status.doing == Task.READ_DECK for each in table.players))
    drop(table, table.players[0])
    first, second = both_answers(table)
    assert first == second and second["verdict"] == "valid"


@pytest.mark.parametrize("seed", range(2))
def test_it_counts_poker_chips_as_the_product_does(seed, tmp_path):
    charter = local_charter("poker", [0, 0], {"chips": 150, "ante": 5, "rounds": 4}, seed=seed)
    table = LocalTable(charter, seed, "random")
    table.play()
    path = tmp_path / "match.p2pliar"
    path.write_bytes(record_of(table.players[0]))
    game = replay(path.read_bytes())[0].result.game
    [report] = audit_files([path], with_events=True)
    last = [event for event in map(as_json, report.events) if event["event"] == "settle"][-1]
    assert (game.chips, game.bonus) == (last["chips"], last["bonus"])


def test_it_names_the_dealer_of_a_false_escrow_piece(monkeypatch):
    table = LocalTable(local_charter("lair", range(4), {}))
    evaluate, errors = escrow._evaluate, iter([1])
    monkeypatch.setattr(escrow, "_evaluate", lambda *arguments: evaluate(*arguments) + next(errors, 0))
    first, second = both_answers(table)
    assert first == second and len(second["cheaters"]) == 1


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
    loaded = subprocess.check_output(
        [sys.executable, "-c", program], cwd=Path(__file__).parents[2], text=True
    )
    assert not {"p2pliar", "crypto", "net", "ui"} & set(loaded.split())
