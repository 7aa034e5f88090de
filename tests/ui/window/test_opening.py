import subprocess
import sys

import pytest

from tests.ui.window.desktop import ROOT
from ui.window import Unavailable
from ui.window.system.opening import fitted, open_window


def test_screens_are_laid_out_without_pyglet():
    check = "import sys, ui.window.app; sys.exit('pyglet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=False).returncode == 0


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="these always have a display")
def test_no_display_is_one_sentence(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(Unavailable, match="no display"):
        open_window()


@pytest.mark.parametrize(
    ("wanted", "screen", "size"),
    [
        ((1280, 800), (1920, 1080), (1280, 800)),
        ((3840, 2000), (1366, 768), (1366, 678)),
        ((5, -5), (1920, 1080), (1024, 640)),
        ((1280, 800), (800, 600), (800, 600)),
    ],
)
def test_the_window_fits_the_screen_whatever_size_was_remembered(wanted, screen, size):
    assert fitted(wanted, screen) == size


def test_a_retina_screen_measured_in_points_gets_a_window_measured_in_points():
    assert fitted((2560, 1600), (1440, 900), unit=2) == (1280, 800)
    assert fitted((1280, 800), (1440, 900), unit=2) == (1024, 640)
