"""A fourth game, added as the manual says: new files, and no change to any other."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
NEW_FILES = {
    "p2pliar/games/cups/__init__.py": """
from dataclasses import replace
from p2pliar.games import dice
SPEC = replace(dice.SPEC, name="cups", title="Liar’s Cups", menu_place=4)
""",
    "p2pliar/bots/cups/__init__.py": "from p2pliar.bots.dice import STRATEGIES",
    "ui/present/cups/__init__.py": "from ui.present.dice import WORDING",
    "ui/window/scenes/cups/__init__.py": "from ui.window.scenes.dice import GAME_SCENE",
    "ui/terminal/boards/cups.py": "from ui.terminal.boards.dice import GAME_BOARD",
    "ui/web/app/boards/cups.py": "from ui.web.app.boards.dice import GAME_BOARD",
}
VISIT = """
from p2pliar.client.state import State
from tests.ui.terminal.stage import MatchStage, Stage
from tests.ui.window.layout import faults
from tests.ui.window.staging import Visitor, home_state, lobby_state, match_state
from ui.cli.main import main
from ui.terminal.home import HomeScreen
from ui.web.app.boards import board_of

home = Visitor(home_state())
assert faults(home.app.elements) == []
for visitor in (
    home.click("games/right"),
    Visitor(home_state()).press("f1"),
    Visitor(lobby_state()),
    Visitor(match_state("cups")),
):
    assert "Liar’s Cups" in visitor.words and faults(visitor.app.elements) == []
assert "4) Liar’s Cups" in Stage(HomeScreen, State()).type("1")
assert next(MatchStage("cups").prompts())
assert board_of("cups") is board_of("dice")
assert main(["simulate", "cups"]) == 0
"""


def test_a_new_game_is_offered_and_played_everywhere_with_no_list_to_edit(tmp_path):
    for package in ("p2pliar", "ui"):
        shutil.copytree(ROOT / package, tmp_path / package)
    for name, text in NEW_FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    script = f"import sys; sys.path[:0] = {[str(tmp_path), str(ROOT)]!r}\n{VISIT}"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, errors="replace")
    assert ran.returncode == 0, ran.stderr
