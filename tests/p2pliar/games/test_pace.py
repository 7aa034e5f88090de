from statistics import median

import pytest

from p2pliar.games import all_specs, spec_of
from tools.match_lengths import measure


@pytest.mark.parametrize(
    ("game", "seats", "limit"),
    [("lair", 4, 90), ("lair", 8, 160), ("dice", 8, 120), ("dice", 10, 150), ("poker", 2, 36)],
)
def test_nine_party_matches_in_ten_are_short_and_about_as_long_as_the_lobby_says(game, seats, limit):
    spec = spec_of(game)
    found = measure(spec, seats, spec.pace.party(seats), 20)
    assert found.nine_in_ten <= limit
    estimate = spec.pace.decisions(seats, spec.defaults | spec.pace.party(seats))
    assert estimate == pytest.approx(median(found.matches), rel=0.35)


def test_the_party_preset_can_be_played_at_every_number_of_seats():
    for spec in all_specs():
        values = {option.name: option.values for option in spec.options}
        for seats in spec.seat_counts(spec.defaults):
            fitted = spec.pace.party(seats)
            assert all(value in values[name] for name, value in fitted.items())
            assert spec.conflict(spec.defaults | fitted) is None
