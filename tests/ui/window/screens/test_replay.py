from tests.ui.window.staging import Visitor, home_state, replay_of
from ui.present.wording import wording_of


def test_a_replay_steps_both_ways_and_stops_at_its_ends():
    replay = replay_of()
    visitor, places = Visitor(home_state(replay=replay)), []
    for key in ("home", "left", "right", "right", "left", "end", "right"):
        places.append(visitor.press(key).app.replay.at)
    assert places == [0, 0, 1, 2, 1, *[len(replay.moments) - 1] * 2]


def test_each_bluff_is_marked_and_can_be_jumped_to():
    replay = replay_of("lair")
    assert replay.bluffs
    visitor = Visitor(home_state(replay=replay)).press("home")
    for marked in replay.bluffs[:3]:
        assert visitor.press("b").app.replay.at == marked.moment
        assert wording_of(replay.game).bluff(marked.bluff, "") in visitor.words


def test_a_replay_plays_by_itself_until_it_is_paused():
    visitor = Visitor(home_state(replay=replay_of())).press("home", "p")
    visitor.wait(10)
    visitor.press("p").wait(10)
    assert visitor.app.replay.at == 2
