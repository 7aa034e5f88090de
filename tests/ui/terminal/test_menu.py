import re

import pytest

from languages import OFFERED
from languages.loading import speak
from ui.terminal.menu import confirmation


@pytest.mark.parametrize("language", OFFERED)
def test_yes_and_no_are_typed_in_the_players_language_or_in_english(language):
    speak(language)
    menu = confirmation("?", print, repr)
    labels = [choice.line.text for choice in menu.choices]
    for typed in (labels, re.findall(r"\w", menu.question), ["y", "n"], ["Yes", "NO"]):
        assert [menu.pick(word) for word in typed] == [print, repr]
