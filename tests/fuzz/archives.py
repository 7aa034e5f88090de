"""Tournament archives, through the whole audit. Everyone in the sample's tournament was honest.

The first byte picks what follows: a whole file, or a change to the sample, which then gets a fresh seal. A
change has parts, split by `GAP`: names and contents of members, all the slips, all of a record's entries, or
bytes to write over the zip file, each after two that say how far before the seal.
Among slips and entries, a part of one byte stands for a true one, so that they are easily moved and repeated.
"""

from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from p2pliar.audit.archive import audit_archive, check_record, on_one_core
from p2pliar.audit.report import Verdict
from p2pliar.errors import UserError
from p2pliar.log.record import read_record
from p2pliar.tournament.archive import _SEAL_LABEL, _SEAL_SIZE, bundles, unzipped, zipped
from p2pliar.tournament.results import record_of
from tests.fuzz.matches import quick_arithmetic
from tests.fuzz.messages import GAP
from tests.fuzz.slips import quick_signatures
from tests.tournament.test_archive import FIRST, FORGER, SAMPLE, applications_in, slips_of

_FILE, _NAMED, _SLIPS, _ENTRIES, _PATCHES = range(5)
_WHOLE = SAMPLE.read_bytes()
_UNSEALED = _WHOLE[:-_SEAL_SIZE]
_MEMBERS = unzipped(_WHOLE)
_RECORD = read_record(BytesIO(_MEMBERS[FIRST]))
_EVER_SIGNED = [*slips_of(_MEMBERS), *applications_in(_MEMBERS)]
_check_once = lru_cache(16)(check_record)


def samples():
    found = [bytes([_FILE]) + _WHOLE]
    found += [
        bytes([_NAMED]) + name.encode() + GAP + _MEMBERS[name] for name in ("charter", "slips-1", FIRST)
    ]
    for selector, true in ((_SLIPS, slips_of(_MEMBERS)), (_ENTRIES, _RECORD.entries)):
        short = [bytes([at]) for at in range(len(true))]
        found += [bytes([selector]) + GAP.join(parts) for parts in (short, [*short[:-1], true[-1]])]
    for back in (
        22,
        93,
        164,
        len(_UNSEALED),
    ):  # The zip file's end, two rows of its directory, and its start.
        found.append(bytes([_PATCHES]) + back.to_bytes(2) + _UNSEALED[-back:][:46])
    return [*found, bytes([_NAMED]) + FIRST.encode() + GAP]


def _changes(selector, parts):
    if selector == _NAMED:
        names = (each[:100].decode(errors="replace") for each in parts[::2])
        return dict(zip(names, parts[1::2], strict=False))
    true = _EVER_SIGNED if selector == _SLIPS else _RECORD.entries
    items = [true[part[0] % len(true)] if len(part) == 1 else part for part in parts]
    if selector == _SLIPS:
        return {"slips-1": bundles(items)[0]}
    return {FIRST: record_of(_RECORD.charter, items, FORGER)}


def _patched(parts):
    file = bytearray(_UNSEALED)
    for part in parts:
        at = -int.from_bytes(part[:2]) % len(file)
        file[at : at + len(part[2:])] = part[2:]
    return bytes(file) + (FORGER.public + FORGER.sign(_SEAL_LABEL, bytes(file))).hex().encode()


def _archive(data):
    if (selector := sum(data[:1]) % 5) == _FILE:
        return data[1:]
    if selector == _PATCHES:
        return _patched(data[1:].split(GAP))
    members = _MEMBERS | _changes(selector, data[1:].split(GAP))
    # The zip module ends a name at a zero byte.
    return zipped({name.split("\0")[0]: content for name, content in members.items() if content}, FORGER)


def _audited(content):
    file = {"open": lambda *_: BytesIO(content), "stat": lambda _: SimpleNamespace(st_size=len(content))}
    with quick_arithmetic(), quick_signatures(), mock.patch.multiple(Path, **file):
        return audit_archive("fuzzed.zip", spread=lambda _, jobs: on_one_core(_check_once, jobs))


@cache
def _truth():
    return _audited(_WHOLE)


def feed(data):
    try:
        report = _audited(_archive(data))
    except UserError:
        return False
    blamed = report.cheats or any(each.findings for each in report.reports)
    assert not blamed and report.verdict is not Verdict.CHEATING, "an altered archive blames a player"
    assert report.rounds == _truth().rounds[: len(report.rounds)], "an altered archive has other rounds"
    if report.verdict is Verdict.VALID:
        assert report.standings == _truth().standings, "an altered archive has other standings"
    return report.verdict is not Verdict.DAMAGED
