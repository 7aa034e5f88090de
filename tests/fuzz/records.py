"""Match records, through the whole audit.

After a first byte of 0 comes a file. After any other come a header and entries, split by `GAP`, which get
sound checksums and a seal, so that the damage reaches the checks behind the framing.
"""

import io
from pathlib import Path
from unittest import mock

from p2pliar.audit import LaterRecords, Verdict, audit_files
from p2pliar.log import record
from p2pliar.log.local_table import local_key, record_of
from p2pliar.protocol.wire import encode
from tests.fuzz.matches import played_matches, quick_arithmetic
from tests.fuzz.messages import GAP

_KEY = local_key(0)


def samples():
    found = []
    for match in played_matches():
        header = encode(record._Header(match.charter, _KEY.public))
        found += [b"\0" + record_of(match), b"\1" + GAP.join([header, *match.entries])]
        found.append(b"\1" + GAP.join([header, *match.entries[:1]]))
    return found


def _resealed(header, *entries):
    writer = record.RecordWriter(played_matches()[0].charter, _KEY)
    opening = record._opening(writer._charter) + writer._framed(record._Frame.HEADER, header)
    return opening + b"".join(map(writer.frame, entries)) + writer.seal()


def feed(data):
    content = _resealed(*data[1:].split(GAP)) if any(data[:1]) else data[1:]
    with quick_arithmetic(), mock.patch.object(Path, "open", lambda *_: io.BytesIO(content)):
        try:
            [report] = audit_files(["fuzzed.p2pliar"], with_events=True)
        except LaterRecords:
            return False
    assert not report.cheaters and report.verdict is not Verdict.CHEATING, "an altered file blames a player"
    if report.verdict is Verdict.VALID:
        results = {match.charter.match_id.hex(): match.end for match in played_matches()}
        assert report.winners == results[report.match].winners, "an altered file has another result"
    return report.verdict is not Verdict.DAMAGED
