from p2pliar.bench.first_move import simulate


def test_with_free_work_the_wait_is_the_lobbys_two_trips_and_one_for_each_step():
    wait = simulate("three", [0.0] * 3, 1.0)
    assert (wait.seconds, wait.idle) == (16.0, 1.0)
    assert wait.steps["shuffling"] == 3.0
