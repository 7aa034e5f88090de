from gettext import NullTranslations

import pytest

from languages import install
from p2pliar.client.state import Result
from p2pliar.games import GAME_NAMES, spec_of
from p2pliar.games.values import End
from tests.ui.terminal.stage import MatchStage
from tests.ui.window.scenes.sittings import NAMES, random_table, sittings
from ui.present.wording import wording_of


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"⟦{message}⟧"

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(super().ngettext(one, many, count))


def untranslated(text):
    depth, outside = 0, ""
    for letter in text:
        depth += (letter == "⟦") - (letter == "⟧")
        outside += letter * (depth <= 0 and letter not in " ⟧")
    return outside


@pytest.mark.parametrize("game", GAME_NAMES)
def test_all_that_is_said_of_a_match_comes_whole_from_the_catalogue(game):
    install("en", Bracketed())
    wording, said = wording_of(game), set()
    for seed, role in enumerate(("player", "player", "replay")):
        for sitting in sittings(game, *random_table(game, seed), seed, role, level="random", prompts=40):
            moment, view = sitting.history[-1], sitting.view
            said.add(wording.narrate(moment, NAMES))
            if role == "replay" and (bluff := spec_of(game).bluff(moment)):
                said.add(wording.bluff(bluff, "Ann"))
            for move in sitting.moves[:1] + sitting.moves[-2:]:
                said |= {wording.describe(move, view), wording.warning(move, view, True)}
                said.add(wording.ask(view, sitting.moves))
    assert len(said) > 20
    assert [text for text in said if untranslated(text)] == []


def test_the_terminal_says_how_the_match_was_won_as_the_window_does():
    stage = MatchStage("poker", options={"rounds": 1}, me=None)
    list(stage.prompts())
    end = stage.screen.match.moments[-1].event
    stage.change("match", result=Result(end.winners, end.why, "record"))
    assert "That was the last round" in stage.read()


def test_an_ending_that_the_game_did_not_reach_is_left_to_the_table():
    *_, last = sittings("dice", 2, {"dice": 1}, 0)
    assert wording_of("dice").ending(last.history, last.event, NAMES).endswith("wins the match.")
    assert wording_of("dice").ending(last.history[:-1], End((0,), "last-seat"), NAMES) == ""
