import json

import pytest

from tests.vectors.summary import FOLDERS, summary

VECTORS = {version: json.loads((folder / "expected.json").read_text()) for version, folder in FOLDERS.items()}


@pytest.mark.parametrize(("version", "name"), [(each, name) for each in VECTORS for name in VECTORS[each]])
def test_a_stored_record_keeps_its_verdict_and_its_events(version, name):
    assert summary(FOLDERS[version] / name, version) == VECTORS[version][name]


@pytest.mark.parametrize("version", VECTORS)
def test_each_vector_has_the_verdict_that_its_name_promises(version):
    promised = {"cheat": "cheating", "cut": "incomplete", "incomplete": "incomplete", "damaged": "damaged"}
    for name, vector in VECTORS[version].items():
        assert vector["verdict"] == promised.get(name.split("-")[0], "valid")
    assert {path.name for path in FOLDERS[version].glob("*.p2pliar")} == set(VECTORS[version])
