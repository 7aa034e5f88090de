from tests.browser import inside
from tests.browser.python import python_of
from tests.crypto.stored_vectors import STORED
from tests.vectors.test_records import VECTORS


def test_the_browser_passes_the_vectors_and_writes_the_same_records(party, new_phone):
    party.host("dice", 2)
    run = python_of(new_phone(), party.url)
    assert run("proof_vectors") == {
        "made": STORED,
        "values": [vector["value"] for vector in STORED["proofs"]],
        "refusals": [invalid["failure"] for vector in STORED["proofs"] for invalid in vector["invalid"]],
    }
    assert run("record_vectors") == {str(version): each for version, each in VECTORS.items()}
    assert run("records") == inside.records()
