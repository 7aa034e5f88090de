"""Each imitation first shows pyglet's fault, so a pyglet that has mended one fails here."""

import json
import subprocess
import sys
from ctypes.util import find_library

import pytest

from tests.ui.window.desktop import ROOT
from ui.window.system import workarounds

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not find_library("GL"), reason="the imitations stand on Linux's OpenGL"
)


def imitated(*words):
    command = [sys.executable, "-m", "tests.ui.window.system.imitations", *words]
    return json.loads(subprocess.check_output(command, cwd=ROOT, timeout=60))


def test_on_windows_an_emoji_is_typed_and_copied_whole():
    bare = imitated("windows", "bare")
    assert "🎲" not in bare["typed"]
    assert bare["copied"] == "🎲🎲 Zo"
    assert imitated("windows") == {"typed": "é|🎲|!|𠮷", "copied": "🎲🎲 Zoë\0"}


def test_on_macos_the_window_is_centred_fills_the_screen_scrolls_and_quits_in_good_order():
    bare = imitated("macos", "bare")
    assert (bare["opened"][:2], bare["full"]) == ([-560, -350], [1280, 800])
    assert (bare["wheel up"], bare["ended at once"]) == (-1, True)
    assert imitated("macos") == {
        "opened": [80, 50, 1280, 800],
        "full": [1440, 900],
        "restored": [1280, 800],
        "wheel up": 1,
        "ended at once": False,
        "asked to close": 1,
        "loop left": True,
    }


@pytest.mark.parametrize("typing_first", [False, True], ids=["windows", "macos"])
@pytest.mark.parametrize(
    ("place", "text", "shortcut"),
    [
        ("t", "е", "t"),
        ("b", "لا", "b"),
        ("2", "é", "2"),
        ("q", "a", None),
        ("m", ",", None),
        ("2", "2", None),
    ],
)
def test_a_key_finds_its_shortcut_whichever_event_comes_first(typing_first, place, text, shortcut):
    workarounds.set_options()
    from ui.window.system.keys import Stroke

    stroke = Stroke()
    events = [lambda: stroke.pressed(ord(place), 0), lambda: stroke.typed(text)]
    assert [event() for event in events[:: -1 if typing_first else 1]] == [None, shortcut]
