"""Tells somebody who started p2pliar by a click, and so has no terminal, why it stopped."""

import os
import subprocess
import sys
import tempfile
import textwrap
from contextlib import suppress

_TITLE = "p2pliar"
_ERROR_ICON = 0x10


def started_by_a_click() -> bool:
    """A desktop gives no arguments, and as input the null device, or on Windows nothing at all."""
    if sys.argv[1:]:
        return False
    if sys.stdin is None:
        return True
    with suppress(OSError, ValueError):
        return os.name == "posix" and os.path.samestat(os.fstat(sys.stdin.fileno()), os.stat(os.devnull))
    return False


def show_message(text: str) -> None:
    """By the system's own means, since ours may be what failed."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _ERROR_ICON)
    elif sys.platform == "darwin":
        # Not translated: AppleScript.
        script = ("on run given", f'display alert "{_TITLE}" message (item 1 of given)', "end run")
        _ran("osascript", *(word for line in script for word in ("-e", line)), text)
    elif os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        _show_on_a_free_desktop(text)


def _show_on_a_free_desktop(text: str) -> None:
    for command in (
        ("zenity", "--error", "--no-markup", f"--title={_TITLE}", f"--text={text}"),
        ("kdialog", "--title", _TITLE, "--error", text),
        ("xmessage", "-center", "-title", _TITLE, textwrap.fill(text, 70)),
        ("notify-send", "--urgency=critical", _TITLE, text),
    ):
        if _ran(*command):
            return
    with suppress(OSError):
        descriptor, path = tempfile.mkstemp(prefix="p2pliar-", suffix=".txt")
        with open(descriptor, "w", encoding="utf-8", errors="replace") as file:
            print(text, file=file)
        _ran("xdg-open", path)


def _ran(*command: str) -> bool:
    try:
        return subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode == 0
    except (OSError, ValueError):
        return False
