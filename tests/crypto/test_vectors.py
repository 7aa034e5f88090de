import pytest

from crypto.errors import Invalid
from tests.crypto import second_verifier, slow_curve
from tests.crypto.stored_vectors import STORED, from_json, our_verdict
from tools import make_proof_vectors as vectors

VALID = [pytest.param(vector, id=vector["proof"]) for vector in STORED["proofs"]]
INVALID = [
    pytest.param(vector | invalid, id=f"{vector['proof']}: {invalid['change']}")
    for vector in STORED["proofs"]
    for invalid in vector["invalid"]
]


def second_verdict(vector):
    statement = from_json(vector["statement"], slow_curve.decode)
    return vectors.to_json(
        getattr(second_verifier, vector["proof"])(bytes.fromhex(vector["data"]), **statement)
    )


def test_todays_provers_and_hashes_still_give_the_stored_vectors():
    assert vectors.build() == STORED


@pytest.mark.parametrize("vector", VALID)
def test_both_verifiers_accept_a_valid_vector_with_its_value(vector):
    assert our_verdict(vector) == second_verdict(vector) == vector["value"]


@pytest.mark.parametrize("vector", INVALID)
def test_both_verifiers_refuse_an_invalid_vector_and_ours_gives_its_reason(vector):
    with pytest.raises(Invalid) as refusal:
        our_verdict(vector)
    assert str(refusal.value) == vector["failure"]
    with pytest.raises(slow_curve.RefusedError):
        second_verdict(vector)


def test_the_documented_map_gives_the_stored_generators():
    generators = [slow_curve.hash_to_point("shuffle/generator", index) for index in range(1, 9)]
    assert vectors.to_json(generators) == STORED["primitives"]["generators from 1"]
