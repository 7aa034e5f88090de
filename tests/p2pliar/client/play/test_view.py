from dataclasses import replace

from p2pliar.client.play.engine import Report
from p2pliar.client.play.patience import Counsel
from p2pliar.client.play.view import MatchPainter
from p2pliar.log.local_table import local_charter
from p2pliar.log.status import Finding
from p2pliar.protocol.entries import Leaver
from tests.p2pliar.client.play.test_patience import FOUR


def painted(status, reachable, counsel):
    report = Report((), False, status, (), (), (), 0, 0, True)
    painter = MatchPainter(local_charter("dice", [0, 1, 2, 3, 3]), 0)
    return painter.paint(
        report, reachable, counsel, 7.0, question=None, notes={}, can_resign=True, result=None
    )


def test_a_cheat_is_named_with_the_step_and_the_rule():
    finding = Finding(3, 0, 4, "signed two different messages for one step")
    status = replace(
        FOUR, roster=(0, 1, 2), awaited=(), departed=(Leaver(3, "cheated"),), findings=(finding,)
    )
    match = painted(status, (1, 2), Counsel())
    assert match.findings == ("Peer 3 cheated at step 4: signed two different messages for one step.",)
    assert [seat.left for seat in match.seats] == [None, None, None, "cheated", "cheated"]


def test_the_table_says_who_is_missing_since_when_and_who_has_voted():
    match = painted(replace(FOUR, wishes=((1, 3),)), (1, 2), Counsel(absent=(3,), deadline=127.0))
    assert match.wait.sentence == "Waiting for Peer 3, who cannot be reached."
    assert (match.wait.since, match.wait.deadline, match.wait.trouble) == (7.0, 127.0, True)
    assert [seat.unreachable for seat in match.seats] == [False, False, False, True, True]
    assert match.votes == ("Peer 1 voted to drop Peer 3 (1 of 3).",)
