"""What `doctor` finds out about the window: whether it opens, and which letters it can take and draw."""

import os
import re
import subprocess
import sys
from subprocess import DEVNULL, PIPE

from p2pliar.doctor import Diagnosis
from ui.window.probe import UNAVAILABLE

_PROBE_SECONDS = 30
_FALLBACK = "Meanwhile, play with --play terminal."
_SAMPLES = {
    "Arabic": "سلام",
    "Hebrew": "שלום",
    "Devanagari": "प्रिया",
    "Bengali": "শ্রী",
    "Tamil": "கௌரி",
    "Thai": "น้ำ",
    "Chinese": "该你",
    "Japanese": "けんじ",
    "Korean": "김민",
    "emoji": "🦊",
}


def probe_display() -> Diagnosis:
    """In a process of its own, because a bad graphics driver can crash or hang whoever loads it."""
    try:
        command = [sys.executable, "-P", "-m", "ui.window.probe"]
        # No pipe for errors: a helper that the display starts can inherit it, and hold it open for ever.
        probe = subprocess.run(command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL, timeout=_PROBE_SECONDS)
    except subprocess.TimeoutExpired:
        return _no_window("The display does not answer. Restart the desktop.")
    said = "".join(probe.stdout.decode(errors="replace").splitlines()[-1:])
    if probe.returncode == 0:
        return Diagnosis("display", "ok", f"A window can open, with {said}.", said)
    if probe.returncode == UNAVAILABLE:
        return _no_window(said)
    return _no_window(f"Opening a window crashed, with code {probe.returncode}. Update the graphics driver.")


def _no_window(reason: str) -> Diagnosis:
    return Diagnosis("display", "trouble", f"{reason} {_FALLBACK}", re.sub(r" \(.*\)", "", reason))


def check_letters() -> list[Diagnosis]:
    from ui.window.kit.theme import Face
    from ui.window.paint import fonts

    notes = []
    if missing := [script for script, word in _SAMPLES.items() if not fonts.font_for(word, Face.REGULAR)]:
        step = "Google's free Noto fonts have them all"
        if sys.platform == "linux":
            step += ": on Debian, fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji"
        notes.append((f"No font here has {', '.join(missing)}, so those are drawn as tiles.", f"{step}."))
    if not fonts.SHAPES:
        step = "On Windows for ARM, install p2pliar with Python for x64."
        notes.append(("HarfBuzz is missing, so Arabic and Indian letters are drawn unjoined.", step))
    if sys.platform == "linux" and re.search("@im=(?!none|local)", os.environ.get("XMODIFIERS", "")):
        step = "Layouts, dead keys and Compose work. Paste Chinese, Japanese or Korean from another program."
        notes.append(("The window does not use this desktop's input method.", step))
    return [Diagnosis("letters", "note", f"{fault} {step}", fault) for fault, step in notes] or [
        Diagnosis("letters", "ok", f"The window has fonts for {', '.join(_SAMPLES)}.")
    ]
