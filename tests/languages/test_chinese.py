"""What goes wrong only with the short words and the full stop of Chinese."""

import pytest

from languages.loading import speaking
from ui.cli import commands, language
from ui.present.lair.cards import quoted


def test_the_usage_names_the_whole_command(capsys):
    with speaking("zh"), pytest.raises(SystemExit):
        language.choose(["--language", "zh"])
        commands.run(["cards", "--help"])
    assert capsys.readouterr().out.startswith("用法：p2pliar cards [-h]")


def test_a_quoted_card_leaves_its_full_stop_to_the_sentence():
    with speaking("zh"):
        assert quoted("粽子嫌腰带太紧。") == "“粽子嫌腰带太紧”"
