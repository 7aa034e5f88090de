"""Plays sounds where there is audio, and is silent where there is none."""

import io
import os
import wave
from contextlib import suppress
from typing import Any

from ui.window import sounds
from ui.window.scene import Sound

# PulseAudio does not start a stream until it holds 0.3 s. This is half a second.
_LEAST_BYTES = sounds.RATE // 2 * 2
_LONGEST_DELAY = 2.0


class Speaker:
    def __init__(self) -> None:
        self._sources: dict[Sound, Any] = {}
        self._works: bool | None = None

    def warm_up(self) -> None:
        """Finding a driver is slow, so it is done once, when nothing else is going on."""
        if self._works is not None:
            return
        os.environ.setdefault("ALSOFT_LOGLEVEL", "0")
        try:
            from pyglet import media

            driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
            self._works = "silent" not in type(driver).__name__.lower()
        except Exception:  # Drivers fail in ways of their own, and none is worth stopping a game for.
            self._works = False

    def play(self, sound: Sound) -> None:
        self.warm_up()
        if not self._works:
            return
        try:
            if sound not in self._sources:
                self._sources[sound] = source_of(sound)
            _start(self._sources[sound])
        except Exception:  # As when a headset is unplugged.
            self._works = False


def _start(source: Any) -> None:
    """A stream that never reports its end would stay open and busy, so each is closed by the clock."""
    from pyglet import clock, media

    def close(_: float) -> None:
        with suppress(Exception):
            player.delete()

    player = media.Player()
    clock.schedule_once(close, source.duration + _LONGEST_DELAY)
    player.queue(source)
    player.play()


def source_of(sound: Sound) -> Any:
    from pyglet import media
    from pyglet.media.codecs.wave import WaveDecoder

    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, sounds.RATE, 0, "NONE", ""))
        writer.writeframes(sounds.samples(sound).ljust(_LEAST_BYTES, b"\0"))
    file.seek(0)
    return media.load(f"{sound}.wav", file, streaming=False, decoder=WaveDecoder())
