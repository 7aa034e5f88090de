"""What is run both natively and in the browser's Python, to be compared."""

import hashlib
import json
import time

from crypto.errors import Invalid
from p2pliar.log.local_table import LocalTable, local_charter, record_of
from tests.crypto.stored_vectors import STORED, our_verdict
from tests.vectors.summary import FOLDERS, summary
from tools import make_proof_vectors


def proof_vectors():
    def refusal(vector):
        try:
            our_verdict(vector)
        except Invalid as error:
            return str(error)

    return {
        "made": make_proof_vectors.build(),
        "values": [our_verdict(vector) for vector in STORED["proofs"]],
        "refusals": [refusal(each | invalid) for each in STORED["proofs"] for invalid in each["invalid"]],
    }


def record_vectors():
    return {
        str(version): {path.name: summary(path, version) for path in folder.glob("*.p2pliar")}
        for version, folder in FOLDERS.items()
    }


def records():
    hashes = {}
    for game, peers, options in (("lair", 3, {}), ("dice", 3, {"dice": 2}), ("poker", 2, {"rounds": 1})):
        table = LocalTable(local_charter(game, range(peers), options))
        table.play()
        assert table.players[0].status.end
        hashes[game] = hashlib.sha256(record_of(table.players[0])).hexdigest()
    return hashes


def proof_seconds():
    """The least of three runs of each: all the proof vectors made, and a whole table's deal of Lair."""

    def deal():
        table = LocalTable(local_charter("lair", range(4), {}))
        table.play(until=lambda: table.players[0].status.choosing)

    def timed(work):
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    works = {"proof vectors": make_proof_vectors.build, "Lair deal of four": deal}
    return {name: min(timed(work) for _ in range(3)) for name, work in works.items()}


def as_text(name):
    return json.dumps(globals()[name]())
