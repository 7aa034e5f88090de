"""Writes tests/vectors/proofs.json: python -m tools.make_proof_vectors"""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from crypto import commitment
from crypto.escrow import SplitSecret
from crypto.group import IDENTITY, hash_to_point, write_scalar
from crypto.hashing import Stream, digest, number
from crypto.signing import SigningKey, fingerprint
from tests.crypto import cheating_shufflers
from tests.crypto.bad_points import NON_CANONICAL, ORDER_2, ORDER_8, curve_add
from tests.crypto.cases import (
    CASES,
    CONTEXT,
    SEED,
    Case,
    card,
    field,
    lying_prover,
    next_scalar,
    pile,
    replaced,
    unreduced,
)

PATH = Path(__file__).parents[1] / "tests" / "vectors" / "proofs.json"

Vector: TypeAlias = dict[str, object]

_SUBJECTS = {"reveal": "shares", "blind": "blinding", "flip": "flips", "peek": "encrypted shares"}
_OTHER_ROWS = "the shuffled rows are not the rows that went in"


def to_json(value: Any) -> object:
    if isinstance(value, SplitSecret):
        return to_json(value.coefficients)
    if isinstance(value, dict):
        return {str(name): to_json(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    return value if isinstance(value, int | str) else bytes(value).hex()


def _primitives() -> Vector:
    stream, key = Stream("example", b"part"), SigningKey(SEED)
    return {
        "digest": {"label": "example", "parts": [b"part", b""], "value": digest("example", b"part", b"")},
        "stream, drawn in this order": {
            "label": "example",
            "parts": [b"part"],
            "5 bytes": stream.take(5),
            "scalar": write_scalar(stream.scalar()),
            "below(6), ten times": [stream.below(6) for _ in range(10)],
            "below(1000)": stream.below(1000),
            "permutation(8)": stream.permutation(8),
        },
        "generators from 1": [hash_to_point("shuffle/generator", number(index)) for index in range(1, 9)],
        "commitment": {
            "context": CONTEXT,
            "committed": b"value",
            "salt": SEED,
            "value": commitment.commit(CONTEXT, b"value", SEED),
        },
        "signature": {
            "seed": key.seed,
            "public": key.public,
            "fingerprint": fingerprint(key.public),
            "label": "example",
            "data": b"data",
            "value": key.sign("example", b"data"),
        },
    }


def _invalid(case: Case, data: bytes) -> Iterator[Vector]:
    last = len(case.layout) - 1
    false_response = false_context = f"the proof of the {_SUBJECTS.get(case.name, case.name)} does not hold"
    if case.name == "shuffle":
        false_response, false_context = _OTHER_ROWS, "the shuffle is not a permutation"
    with lying_prover({0: lambda point: curve_add(point, ORDER_2)}):
        mixed = case.prove().data
    changes = [
        ("one byte short", data[:-1], "the proof has the wrong length"),
        ("first point not canonical", replaced(data, 0, NON_CANONICAL[0]), "a point is not canonical"),
        ("first point the identity", replaced(data, 0, IDENTITY), "a point is the identity"),
        ("first point of mixed order", mixed, "a point is not in the group"),
        ("last scalar plus L", replaced(data, last, unreduced(field(data, last))), "a scalar is not reduced"),
        ("last scalar plus 1", replaced(data, last, next_scalar(field(data, last))), false_response),
    ]
    with lying_prover({0: lambda _: ORDER_8}):
        changes.append(("first point of small order", case.prove().data, "a point is not in the group"))
    for change, changed, failure in changes:
        yield {"change": change, "data": changed, "failure": failure}
    elsewhere = case.statement | {"context": digest("elsewhere")}
    yield {"change": "another context", "statement": elsewhere, "data": data, "failure": false_context}


def _cheating_shuffles(case: Case) -> Iterator[Vector]:
    key, piles = case.statement["key"], case.statement["piles"]
    swapped = cheating_shufflers.with_rows(key, piles, lambda rows: [(card(99),), *rows[1:]])
    no_permutation = "the shuffle is not a permutation"
    for change, data, failure in [
        ("a card swapped in", swapped, _OTHER_ROWS),
        ("a card duplicated", cheating_shufflers.with_order(key, piles, [0, 2, 2]), no_permutation),
        ("every card doubled", cheating_shufflers.with_doubled_rows(key, piles), no_permutation),
    ]:
        yield {"change": change, "data": data, "failure": failure}


def _vector(case: Case, invalid: Callable[[Case, bytes], Iterable[Vector]]) -> Vector:
    data = case.prove().data
    valid = {"proof": case.name, "statement": case.statement, "data": data, "value": case.verify(data)}
    return valid | {"invalid": list(invalid(case, data))}


def _varied(name: str, **changes: object) -> Case:
    return replace(CASES[name], statement=CASES[name].statement | changes)


def build() -> object:
    with lying_prover({2: next_scalar}):
        bad_first_piece = CASES["escrow"].statement | {"data": CASES["escrow"].prove().data}
    proofs = [
        *(_vector(case, _invalid) for case in CASES.values()),
        _vector(_varied("shuffle", piles=[pile(3, 1)]), lambda case, _: _cheating_shuffles(case)),
        _vector(_varied("complaint", dealt=bad_first_piece), lambda *_: []),
    ]
    return to_json({"version": 1, "primitives": _primitives(), "proofs": proofs})


if __name__ == "__main__":
    PATH.write_text(json.dumps(build(), indent=1) + "\n", encoding="utf-8", newline="\n")
