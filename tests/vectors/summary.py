"""What a record vector states about its record."""

import hashlib
import json
from pathlib import Path

from p2pliar.audit import audit_files
from p2pliar.games.values import as_json

FOLDERS = {1: Path(__file__).with_name("records"), 2: Path(__file__).with_name("records-2")}
"""By version of the protocol."""


def summary(path, version=1):
    [report] = audit_files([path], with_events=True)
    stream = "".join(json.dumps(as_json(event)) + "\n" for event in report.events)
    said = {
        "verdict": report.verdict,
        "why": report.why,
        "match": report.match,
        "winners": list(report.winners),
        "cheaters": list(report.cheaters),
        "rules_broken": [finding.rule for finding in report.findings],
        "events_sha256": hashlib.sha256(stream.encode()).hexdigest(),
    }
    if version > 1:
        said |= {"named": [finding.peer for finding in report.findings], "corroborated": report.corroborated}
    return said
