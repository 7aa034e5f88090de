from array import array
from typing import get_args

import pytest

from ui.window import sounds
from ui.window.scene import Sound


@pytest.mark.parametrize("sound", get_args(Sound))
def test_each_sound_is_short_audible_and_unclipped(sound):
    wave = array("h", sounds.samples(sound))
    assert 1500 < max(map(abs, wave)) < 32000
    assert len(wave) < 1.2 * sounds.RATE
    assert abs(wave[-1]) < 100
