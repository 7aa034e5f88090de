import json

import pytest

from tests.vectors.make_records import EXPECTED, FOLDER, summary

VECTORS = json.loads(EXPECTED.read_text())


@pytest.mark.parametrize("name", VECTORS)
def test_a_stored_record_keeps_its_verdict_and_its_events(name):
    assert summary(FOLDER / name) == VECTORS[name]


def test_each_vector_has_the_verdict_that_its_name_promises():
    promised = {"cheat": "cheating", "cut": "incomplete", "damaged": "damaged"}
    for name, vector in VECTORS.items():
        assert vector["verdict"] == promised.get(name.split("-")[0], "valid")
    assert {path.name for path in FOLDER.glob("*.p2pliar")} == set(VECTORS)
