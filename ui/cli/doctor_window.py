"""What `doctor` finds out about the window: whether it opens, and which letters it can take and draw."""

import os
import re
import subprocess
import sys
from subprocess import DEVNULL, PIPE

from languages import N_, _, current, sentences, series
from p2pliar.doctor import Diagnosis
from ui.cli.language import VARIABLE
from ui.window.probe import UNAVAILABLE

_PROBE_SECONDS = 30
_SAMPLES = {
    N_("Arabic"): "سلام",
    N_("Hebrew"): "שלום",
    N_("Devanagari"): "प्रिया",
    N_("Bengali"): "শ্রী",
    N_("Tamil"): "கௌரி",
    N_("Thai"): "น้ำ",
    N_("Chinese"): "该你",
    N_("Japanese"): "けんじ",
    N_("Korean"): "김민",
    N_("emoji"): "🦊",
}


def probe_display() -> Diagnosis:
    """In a process of its own, because a bad graphics driver can crash or hang whoever loads it."""
    try:
        command = [sys.executable, "-P", "-m", "ui.window.probe"]
        environment = os.environ | {VARIABLE: current()}
        # No pipe for errors: a helper that the display starts can inherit it, and hold it open for ever.
        probe = subprocess.run(
            command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL, env=environment, timeout=_PROBE_SECONDS
        )
    except subprocess.TimeoutExpired:
        return _no_window(_("The display does not answer. Restart the desktop."))
    said = "".join(probe.stdout.decode(errors="replace").splitlines()[-1:])
    if probe.returncode == 0:
        return Diagnosis("display", "ok", _("A window can open, with {said}.").format(said=said), said)
    if probe.returncode == UNAVAILABLE:
        return _no_window(said)
    return _no_window(
        _("Opening a window crashed, with code {returncode}. Update the graphics driver.").format(
            returncode=probe.returncode
        )
    )


def _no_window(reason: str) -> Diagnosis:
    return Diagnosis(
        "display",
        "trouble",
        sentences(reason, _("Meanwhile, play with --play terminal.")),
        re.sub(r" \(.*\)", "", reason),
    )


def check_letters() -> list[Diagnosis]:
    from ui.window.kit.theme import Face
    from ui.window.paint import fonts

    notes = []
    if missing := [_(script) for script, word in _SAMPLES.items() if not fonts.font_for(word, Face.REGULAR)]:
        step = _("Google's free Noto fonts have them all.")
        if sys.platform == "linux":
            step = _(
                "Google's free Noto fonts have them all: on Debian, fonts-noto-core, fonts-noto-cjk and "
                "fonts-noto-color-emoji."
            )
        notes.append(
            (
                _("No font here has {missing}, so those are drawn as tiles.").format(missing=series(missing)),
                step,
            )
        )
    if not fonts.SHAPES:
        step = _("On Windows for ARM, install p2pliar with Python for x64.")
        notes.append((_("HarfBuzz is missing, so Arabic and Indian letters are drawn unjoined."), step))
    if sys.platform == "linux" and re.search("@im=(?!none|local)", os.environ.get("XMODIFIERS", "")):
        step = _(
            "Layouts, dead keys and Compose work. Paste Chinese, Japanese or Korean from another program."
        )
        notes.append((_("The window does not use this desktop's input method."), step))
    return [Diagnosis("letters", "note", sentences(fault, step), fault) for fault, step in notes] or [
        Diagnosis(
            "letters",
            "ok",
            _("The window has fonts for {scripts}.").format(scripts=series(list(map(_, _SAMPLES)))),
        )
    ]
