from ui.present.figures import percent, time_left, time_waited


def test_only_a_certainty_is_rounded_to_all_or_nothing():
    assert [percent(chance) for chance in (0, 0.004, 0.5, 0.996, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_a_clock_shows_time_for_as_long_as_there_is_any():
    shown = [time_left(deadline, 100) for deadline in (160, 100.2, 100, 90, None)]
    assert shown == ["1:00 left", "0:01 left", "", "", ""]


def test_a_short_wait_has_no_clock():
    assert [time_waited(0, now) for now in (1.9, 2, 65.9)] == ["", "0:02", "1:05"]
