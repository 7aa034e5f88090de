import pytest

from p2pliar.bots import LEVELS
from tests.p2pliar.games.lair.judged_matches import judged_match


@pytest.mark.parametrize("level", LEVELS)
def test_a_table_of_one_level_ends_its_matches_by_legal_moves_under_any_options(level):
    for seed in range(1000, 1010 if level == "sharp" else 1030):
        _, judge = judged_match(seed, levels=[level])
        assert judge.winners is not None
