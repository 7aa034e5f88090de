"""Every sound, synthesised from a few bell tones and clicks."""

import math
import random
from array import array
from dataclasses import dataclass

from ui.window.scene import Sound

RATE = 22050


@dataclass(frozen=True)
class Beep:
    start: float
    pitch: float
    """Hertz; 0 is a burst of noise."""
    length: float
    volume: float = 0.2


def _run(step: float, length: float, *pitches: float, volume: float = 0.2) -> tuple[Beep, ...]:
    return tuple(Beep(index * step, pitch, length, volume) for index, pitch in enumerate(pitches))


SCORES: dict[Sound, tuple[Beep, ...]] = {
    "card": (Beep(0, 0, 0.08, 0.4), Beep(0.02, 150, 0.07)),
    "deal": _run(0.07, 0.06, 0, 0, 0, 0, 0, volume=0.3),
    "dice": (*_run(0.055, 0.03, 0, 0, 0, 0, 0, 0), *_run(0.07, 0.03, 910, 1240, 780, 1100, 860, volume=0.12)),
    "chips": _run(0.05, 0.05, 2300, 2750, 2450, 2900, volume=0.1),
    "tick": (Beep(0, 660, 0.07, 0.14),),
    "call": (*_run(0.13, 0.35, 196, 147, volume=0.3), Beep(0, 0, 0.06)),
    "good": _run(0.09, 0.35, 523, 659, 784),
    "bad": _run(0.15, 0.4, 311, 294, 208, volume=0.24),
    "turn": _run(0.11, 0.4, 784, 1047, volume=0.17),
    "win": _run(0.11, 0.6, 523, 659, 784, 1047, 1319, volume=0.17),
    "chat": _run(0.05, 0.09, 988, 1319, volume=0.1),
}


def samples(sound: Sound) -> bytes:
    """Mono, signed 16-bit."""
    notes = SCORES[sound]
    wave = [0.0] * math.ceil(RATE * max(note.start + note.length for note in notes) + 1)
    hiss = random.Random(sound)
    for note in notes:
        first, count, turn = int(note.start * RATE), int(note.length * RATE), math.tau * note.pitch / RATE
        value = 0.0
        for step in range(count):
            if note.pitch:
                value = math.sin(turn * step) + 0.25 * math.sin(2 * turn * step)
            else:
                value = 0.6 * value + 0.8 * (hiss.random() - 0.5)
            wave[first + step] += value * note.volume * min(1, step / 60) * (1 - step / count) ** 3
    return array("h", (round(32767 * max(-1, min(1, value))) for value in wave)).tobytes()
