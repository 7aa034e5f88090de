from tests.cheats.chaos import named_in


def test_random_coalitions_frame_nobody_and_crash_nothing():
    assert sum(map(named_in, range(20))) >= 10
