"""Opens the window unseen, and prints its OpenGL or why it cannot open. `doctor` runs it."""

import os
import sys

from languages import ENGLISH, _
from languages.loading import speak
from ui.window import Unavailable
from ui.window.system.opening import open_window

UNAVAILABLE = 3


def main() -> int:
    speak(os.environ.get("P2PLIAR_LANGUAGE", ENGLISH))
    try:
        window = open_window()
    except Unavailable as reason:
        sys.stdout.buffer.write(f"{reason}\n".encode(errors="replace"))
        return UNAVAILABLE
    info = window.context.get_info()
    version, renderer = ".".join(map(str, info.get_version())), ascii(info.get_renderer())[1:-1]
    sys.stdout.buffer.write(
        _("OpenGL {version} on {renderer}").format(version=version, renderer=renderer).encode() + b"\n"
    )
    window.close()
    return 0


if __name__ == "__main__":
    sys.exit(main())
