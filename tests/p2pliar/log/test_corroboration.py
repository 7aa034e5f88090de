from pathlib import Path

import pytest

from p2pliar.log.corroboration import corroborated, voters_against
from p2pliar.log.match import Match
from p2pliar.log.record import read_record

DISPUTES = Path(__file__).parents[2] / "samples" / "disputes"


def followed(charter, entries):
    match = Match(charter)
    for entry in entries:
        match.receive(entry)
    return match


def sample(name, length=None):
    with (DISPUTES / f"{name}.p2pliar").open("rb") as stream:
        record = read_record(stream)
    return followed(record.charter, record.entries[:length])


def voters(match):
    return {each.peer: found for each in match.status.departed if (found := voters_against(match, each))}


@pytest.mark.parametrize(
    ("name", "expected", "drops"),
    [
        ("poker-true", True, {}),
        ("six-true", True, {}),
        ("six-forged-by-two", False, {4: (2, 5)}),
        ("six-ejected-live", False, {4: (2, 5)}),
        ("late-wishes", True, {4: (1, 2, 3)}),
    ],
)
def test_a_drop_is_corroborated_by_the_wishes_of_over_half_of_the_charter(name, expected, drops):
    match = sample(name)
    assert (corroborated(match), voters(match)) == (expected, drops)


def test_a_match_with_no_result_is_not_corroborated():
    assert not corroborated(sample("six-true", 100))
