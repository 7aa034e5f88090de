import pytest

from tests.ui.window.layout import inside
from tests.ui.window.scenes.sittings import sittings
from ui.present.wording import wording_of
from ui.window.scene import SCENE
from ui.window.scenes import SCENES

BASICS = {
    "lair": (4, ["lair-pairs", "lair-aim", "lair-lay", "lair-reclaim", "lair-claim", "lair-notebook"]),
    "dice": (4, ["dice-own", "dice-bid", "dice-call", "dice-showing"]),
    "poker": (2, ["poker-hand", "poker-bet", "poker-name", "poker-suspect", "poker-settle"]),
}


@pytest.mark.parametrize("game", SCENES)
def test_a_first_match_teaches_the_basics_and_points_at_the_table(game):
    seats, basics = BASICS[game]
    lessons = [lesson for each in sittings(game, seats, {}, 0) for lesson in SCENES[game].lessons(each)]
    taught = list(dict.fromkeys(lesson.key for lesson in lessons))
    assert taught[0] == basics[0]
    assert set(taught) >= set(basics)
    assert all(inside(lesson.about, SCENE) for lesson in lessons if lesson.about)


@pytest.mark.parametrize("game", SCENES)
def test_a_spectator_gets_no_lessons(game):
    assert not any(map(SCENES[game].lessons, sittings(game, BASICS[game][0], {}, 0, "spectator")))


@pytest.mark.parametrize("game", SCENES)
def test_every_moment_of_play_stays_long_enough_to_be_seen(game):
    *_, last = sittings(game, BASICS[game][0], {}, 0, level="random")
    unpaced = {moment.event.kind for moment in last.history if wording_of(game).pause(moment) < 0.3}
    assert unpaced <= {"start", "dealing", "end"}
