from contextlib import nullcontext
from functools import cache

import pytest

from crypto import group, signing
from p2pliar.audit import Verdict
from tests.cheats import cards, finalists, forgeries, forks, moves, spare_keys, votes, witnesses  # noqa: F401
from tests.cheats.cheat import CATALOGUE, Fate
from tests.cheats.table import CheatedTable, audit
from tests.crypto.stand_in import stand_in_group


def games_of(kind, version):
    """The proofs do not change with the version, so their cheats are not tried again."""
    if version == kind.protocols[0]:
        return kind.games
    return {"dice"} & set(kind.games) if not kind.real_group else ()


CASES = [
    pytest.param(kind, game, version, id=f"{kind.__name__}-{game}-{version}")
    for kind in CATALOGUE
    for version in kind.protocols
    for game in games_of(kind, version)
    if not kind.splits
]


@pytest.fixture(autouse=True)
def remembered_arithmetic(monkeypatch):
    """Every peer and every audit repeats the same pure sums, so each is worked out once."""
    for name in ("_curve_add", "_curve_contains", "_curve_multiply", "_curve_multiply_base"):
        monkeypatch.setattr(group, name, cache(getattr(group, name)))
    monkeypatch.setattr(signing, "verify", cache(signing.verify))


@pytest.mark.parametrize(("kind", "game", "version"), CASES)
def test_each_cheat_meets_its_stated_fate(kind, game, version, tmp_path):
    with nullcontext() if kind.real_group else stand_in_group():
        table = CheatedTable(kind, game, version=version).run()
        assert_arrivals(kind.fate, table.arrivals, len(table.honest))
        assert len({player.end for player in table.honest}) == 1, "the honest peers disagree"
        for player in table.honest:
            assert_outcome(table.cheat, player)
            table.cheat.judge(player)
            assert_audit_agrees(audit(tmp_path, [player]), player)


def assert_arrivals(fate, arrivals, honest):
    assert arrivals or fate is Fate.DROPPED, "the cheat never struck"
    match fate:
        case Fate.REFUSED:
            assert all(each.kept and each.named and not each.moved for each in arrivals[:honest])
        case Fate.EXPOSED:
            assert not arrivals[0].named
        case Fate.DISCARDED:
            assert not any(each.kept or each.named or each.moved for each in arrivals)
        case Fate.FRUITLESS:
            assert all(each.kept and not each.named and not each.moved for each in arrivals)


def assert_outcome(cheat, player):
    status = player.status
    named = cheat.fate in (Fate.REFUSED, Fate.EXPOSED)
    rules = dict(filter(None, [named and (cheat.peer, cheat.rule), cheat.accomplice]))
    assert {finding.peer for finding in status.findings} == set(rules)
    for finding in status.findings:
        assert rules[finding.peer] in finding.rule
    gone = {leaver.peer: leaver.why for leaver in status.departed if leaver.why != "out"}
    removed = dict.fromkeys(rules, "cheated") | (
        {cheat.peer: "dropped"} if cheat.fate is Fate.DROPPED else {}
    )
    removed = {peer: why for peer, why in removed.items() if peer in player.charter.seated}
    assert gone == removed | dict(cheat.also_gone)
    assert status.end is not None, "the rest did not play on"
    assert not status.end.why.startswith("abandoned")
    assert not set(status.end.winners) & set(gone)


def assert_audit_agrees(report, player):
    status = player.status
    assert report.verdict is (Verdict.CHEATING if status.findings else Verdict.VALID)
    assert report.findings == status.findings
    assert report.cheaters == tuple(
        sorted({finding.peer for finding in status.findings} & {*player.charter.seated})
    )
    assert report.winners == status.end.winners
    assert [(each.peer, each.why) for each in report.drop_outs] == [
        (leaver.peer, leaver.why) for leaver in status.departed if leaver.why != "out"
    ]


def test_a_cheat_that_splits_the_network_is_named_when_the_records_are_audited_together(tmp_path):
    table = CheatedTable(forks.SplitsTheNetwork, "dice").run()
    assert [player.status.roster for player in table.honest] == [(0, 1), (0, 2)]
    for player in table.honest:
        alone = audit(tmp_path, [player])
        assert (alone.verdict, alone.findings, player.status.findings) == (Verdict.INCOMPLETE, (), ())
    for order in (table.honest, table.honest[::-1]):
        together = audit(tmp_path, order)
        assert (together.verdict, together.cheaters) == (Verdict.CHEATING, (table.cheat.peer,))
        assert table.cheat.rule in together.findings[0].rule
