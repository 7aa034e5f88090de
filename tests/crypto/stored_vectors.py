"""The proof vectors, as the shipped verifiers read them. A browser runs this too."""

import json

from crypto.elgamal import Ciphertext
from tests.crypto.cases import CASES
from tools import make_proof_vectors as vectors

STORED = json.loads(vectors.PATH.read_text(encoding="utf-8"))


def from_json(value, point):
    if isinstance(value, dict):
        return {
            int(name) if name.isdigit() else name: from_json(
                item, bytes if name in ("context", "data") else point
            )
            for name, item in value.items()
        }
    if isinstance(value, list):
        items = [from_json(item, point) for item in value]
        return Ciphertext(*items) if value and isinstance(value[-1], str) else items
    return point(bytes.fromhex(value)) if isinstance(value, str) else value


def our_verdict(vector):
    statement = from_json(vector["statement"], bytes)
    return vectors.to_json(CASES[vector["proof"]].verifier(data=bytes.fromhex(vector["data"]), **statement))
