"""The second verifier reads docs/proofs.md as the product does."""

import json
from pathlib import Path

import pytest

from tests.vectors.second_verifier import proofs
from tests.vectors.second_verifier.encoding import Refused, Stream, check_signature, digest, number
from tests.vectors.second_verifier.group import Point, Vector, hash_to_point
from tests.vectors.second_verifier.shuffle import shuffle

VECTORS = json.loads(Path(__file__).with_name("proofs.json").read_text(encoding="utf-8"))
INVALID = [{**valid, **invalid} for valid in VECTORS["proofs"] for invalid in valid["invalid"]]


def parsed(value):
    match value:
        case str():
            return Point.fromhex(value)
        case list():
            return Vector(map(parsed, value))
        case {"context": _}:
            return [parsed(each) for each in value.values()]
        case dict():
            return tuple((int(holder), parsed(key)) for holder, key in value.items())
    return value


def check(vector):
    name, statement, data = vector["proof"], parsed(vector["statement"]), bytes.fromhex(vector["data"])
    if name == "complaint":
        context, holder, dealt = statement
        return proofs.escrow(*dealt).complaint_holds(context, holder, data)
    if name == "escrow":
        return proofs.escrow(*statement, data).coefficients[1:]
    return (shuffle if name == "shuffle" else getattr(proofs, name))(*statement, data)


@pytest.mark.parametrize("vector", VECTORS["proofs"], ids=lambda vector: vector["proof"])
def test_a_valid_proof_yields_its_value(vector):
    assert check(vector) == parsed(vector["value"])


@pytest.mark.parametrize("vector", INVALID, ids=lambda vector: f"{vector['proof']}: {vector['change']}")
def test_an_invalid_proof_is_refused(vector):
    with pytest.raises(Refused):
        check(vector)


def test_the_primitives_give_the_listed_values():
    hashed, drawn, generators, committed, signed = VECTORS["primitives"].values()
    assert digest(hashed["label"], parsed(hashed["parts"])).hex() == hashed["value"]
    stream = Stream(drawn["label"], parsed(drawn["parts"]))
    assert stream.integer(5).to_bytes(5, "little").hex() == drawn["5 bytes"]
    assert stream.scalar().to_bytes(32, "little").hex() == drawn["scalar"]
    assert [stream.below(6) for _ in range(10)] == drawn["below(6), ten times"]
    assert stream.below(1000) == drawn["below(1000)"]
    for at, generator in enumerate(generators, 1):
        assert hash_to_point("shuffle/generator", number(at)).hex() == generator
    parts = [parsed(committed[key]) for key in ("context", "committed", "salt")]
    assert digest("commitment", parts).hex() == committed["value"]
    public, data, signature = (bytes.fromhex(signed[key]) for key in ("public", "data", "value"))
    check_signature(public, signed["label"], data, signature)
