import json
import subprocess
import sys

import pytest

from tests.ui.window.desktop import AVAILABLE, Desktop
from ui.cli.doctor_window import probe_display
from ui.window.paint import fonts

pytestmark = pytest.mark.skipif(sys.platform != "linux" or not AVAILABLE, reason="needs Xvfb")


def notes_on_letters(desktop, **environment):
    command = [sys.executable, "-m", "ui.cli", "doctor", "--json", "--bind", "127.0.0.1", "--no-mdns"]
    report = json.loads(subprocess.check_output(command, env=desktop.environment | environment))
    return " ".join(each["message"] for each in report["checks"] if each["check"] == "letters")


def test_doctor_names_the_scripts_that_have_no_font_and_an_input_method_that_is_not_used(tmp_path):
    hebrew = [path for path in fonts.system_fonts() if path.endswith("NotoSansHebrew-Regular.ttf")]
    if not hebrew:
        pytest.skip("needs Noto")
    (tmp_path / "fonts").mkdir()
    (tmp_path / "fonts" / "only.ttf").symlink_to(hebrew[0])
    bare = dict.fromkeys(("HOME", "XDG_DATA_DIRS", "XDG_DATA_HOME"), str(tmp_path))
    with Desktop(tmp_path) as desktop:
        desktop.speak("en_NG")
        said = notes_on_letters(desktop, **bare, XMODIFIERS="@im=ibus")
        assert "No font here has Arabic, Devanagari" in said and "input method" in said
        said = notes_on_letters(desktop, XMODIFIERS="@im=none")
        assert "has Arabic" not in said and "input method" not in said


def test_the_name_of_a_dead_display_stays_out_of_the_report(monkeypatch):
    monkeypatch.setenv("DISPLAY", "secret (name)")
    finding = probe_display()
    assert "secret" in finding.message
    assert finding.gist == "No window can open, because the display does not answer."
