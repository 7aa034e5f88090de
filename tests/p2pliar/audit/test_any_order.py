from dataclasses import replace
from random import Random

import pytest

from p2pliar.audit import Verdict, audit_files
from p2pliar.log.local_table import record_of
from tests.p2pliar.audit.forgery import forged, tempting_lengths, true_match
from tests.p2pliar.audit.test_disputes import disputed

KINDS = ({}, {"version": 2}, {}, {"version": 2, "witnesses": 1})


def one_answer(copies, folder, random):
    """Audits the copies in three orders, under other names each time. Returns the report on the match."""
    answers = []
    for attempt in range(3):
        paths = [folder / f"{attempt}-{at}" for at in range(len(copies))]
        for path, data in zip(paths, random.sample(copies, len(copies)), strict=True):
            path.write_bytes(data)
        reports = [replace(each, paths=()) for each in audit_files(paths, with_events=True)]
        answers.append(sorted(reports, key=lambda each: (each.verdict is Verdict.DAMAGED, each.why)))
    assert answers[0] == answers[1] == answers[2]
    report = answers[0][0]
    assert set(report.winners).isdisjoint(report.cheaters)
    assert report.events[-1].winners == report.winners
    return report


def cuts(copies, random):
    return [data[: random.randrange(len(data))] for data in random.choices(copies, k=random.randint(0, 3))]


@pytest.mark.parametrize("seed", range(24))
def test_forged_and_cut_copies_give_one_answer_and_a_minority_changes_no_winner(seed, tmp_path):
    random = Random(seed)
    players = true_match(random.randint(3, 6), seed, **KINDS[seed % len(KINDS)])
    recorder = random.choice(players)
    charter, entries, winners = recorder.charter, recorder.entries, recorder.end.winners
    # The losers who stayed longest are a majority of the last rosters, and so can forge the most.
    gone = [leaver.peer for leaver in recorder.status.departed]
    losers = [
        peer
        for peer in dict.fromkeys([*recorder.status.roster, *gone[::-1], *charter.witnesses])
        if peer not in winners
    ]
    forgers = losers[: random.choice([1, 2, 2, 2, 3, 4])]

    lengths = random.choices(tempting_lengths(recorder, forgers), k=random.randint(1, 4))
    copies = [record_of(forged(charter, entries[:n], forgers, seed, random)) for n in lengths]
    copies += cuts([*copies, record_of(recorder)], random)
    assert set(one_answer(copies, tmp_path, random).cheaters) <= set(forgers)

    report = one_answer([*copies, record_of(recorder)], tmp_path, random)
    assert set(report.cheaters) <= set(forgers)
    if 2 * len(forgers) <= len(players):
        assert (report.winners, report.corroborated) == (winners, True)


@pytest.mark.parametrize(
    "names",
    [
        "six-true six-forged-by-two six-ejected-live",
        "crossed-resignation-a crossed-resignation-b",
        "poker-losers-fork last-step-resignation-winner last-step-resignation-loser",
    ],
)
def test_the_disputed_records_and_their_cuts_give_one_answer(names, tmp_path):
    random = Random(names)
    copies = [path.read_bytes() for path in disputed(*names.split())]
    one_answer(copies + cuts(copies, random), tmp_path, random)
