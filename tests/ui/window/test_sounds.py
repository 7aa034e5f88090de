import subprocess
import sys
from array import array
from typing import get_args

import pytest

from tests.ui.window.desktop import ROOT
from ui.window import sounds
from ui.window.scene import Sound


@pytest.mark.parametrize("sound", get_args(Sound))
def test_each_sound_is_short_audible_and_unclipped(sound):
    wave = array("h", sounds.samples(sound))
    assert 1500 < max(map(abs, wave)) < 32000
    assert len(wave) < 1.2 * sounds.RATE
    assert abs(wave[-1]) < 100


def test_every_sound_outlasts_the_buffer_that_pulseaudio_waits_for_and_is_closed_afterwards():
    script = """
import pyglet
pyglet.options.shadow_window, pyglet.options.audio = False, ("silent",)
from unittest.mock import patch
from ui.window.sounds import SCORES
from ui.window.system import speaker
assert min(speaker.source_of(sound).duration for sound in SCORES) > 0.4
with patch("pyglet.media.Player") as player, patch("pyglet.clock.schedule_once") as schedule:
    speaker._start(speaker.source_of("tick"))
    player().play.assert_called_once()
    schedule.call_args.args[0](0)
    player().delete.assert_called_once()
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
