"""The records are described in tests/samples/disputes/README.md."""

from dataclasses import replace
from pathlib import Path

import pytest

from p2pliar.audit import audit_files

DISPUTES = Path(__file__).parents[2] / "samples" / "disputes"
ANSWERS = [
    ("poker-true poker-losers-fork", "cheating", (0,), (1,), True),
    ("last-step-resignation-winner last-step-resignation-loser", "cheating", (0,), (1,), True),
    ("six-true", "valid", (4,), (), True),
    ("six-forged-by-two", "valid", (2,), (), False),
    ("six-true six-forged-by-two", "cheating", (4,), (2, 5), True),
    ("six-ejected-live", "valid", (2,), (), False),
    ("late-wishes", "valid", (2,), (), True),
    ("crossed-resignation-a crossed-resignation-b", "incomplete", (), (), False),
]


def disputed(*names):
    return [DISPUTES / f"{name}.p2pliar" for name in names]


def in_either_order(*names):
    paths = disputed(*names)
    [report], [backwards] = (audit_files(order, with_events=True) for order in (paths, paths[::-1]))
    assert replace(backwards, paths=backwards.paths[::-1]) == report
    return report


@pytest.mark.parametrize(("names", "verdict", "winners", "cheaters", "corroborated"), ANSWERS)
def test_each_dispute_has_one_answer(names, verdict, winners, cheaters, corroborated):
    report = in_either_order(*names.split())
    assert (report.verdict, report.winners, report.cheaters) == (verdict, winners, cheaters)
    assert (report.corroborated, report.protocol) == (corroborated, 1)
    assert report.events[-1].winners == winners


def test_events_and_drop_outs_come_from_the_copy_whose_result_stands():
    merged, true = in_either_order("six-true", "six-forged-by-two"), in_either_order("six-true")
    assert (merged.events, merged.drop_outs) == (true.events, ())


def test_wishes_signed_after_a_drop_do_not_replace_its_voters():
    [drop] = in_either_order("late-wishes").drop_outs
    assert (drop.peer, drop.why, drop.voters) == (4, "dropped", (1, 2, 3))
