import pytest

from p2pliar.client.tournament_state import Finish
from tests.browser.gallery import frame_of
from tests.ui.window.staging import Visitor
from tests.ui.window.tournaments import WITH_A_FINAL, ended
from ui.present import tournament as words


@pytest.mark.parametrize(("finish", "marked"), [(Finish.COMPLETE, False), (Finish.NO_QUORUM, True)])
def test_going_home_after_the_end_leaves_no_mark_in_the_standings(finish, marked):
    state = ended(finish=finish)
    for shown in (Visitor(state).words, frame_of(state)):
        assert ("away" in shown) == marked and "left" in shown


def test_standings_that_a_final_has_reordered_say_so():
    tournament = ended(format=WITH_A_FINAL).tournament
    assert "The final decides" in words.standings_to_copy(tournament)
    assert "The final decides" in words.scoring(tournament.format)
    assert "The final decides" not in words.standings_to_copy(ended().tournament)
