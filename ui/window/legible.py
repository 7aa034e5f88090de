"""Which languages this computer has the letters for."""

import time

import languages
from languages.loading import speak
from ui.window.desk import Desk
from ui.window.kit.theme import Face
from ui.window.paint import fonts


def can_draw(code: str) -> bool:
    return fonts.font_for(languages.LANGUAGES[code], Face.REGULAR) is not None


def keep_legible(desk: Desk) -> None:
    """English is better than a window full of tiles."""
    if not can_draw(code := languages.current()):
        speak(languages.ENGLISH)
        desk.now = time.monotonic()
        # Not translated: it is said only in English.
        desk.toast(
            f"No font here has the letters of the language “{code}”, so this window is in English. "
            "Install Google’s free Noto fonts (on Debian, fonts-noto-cjk), and start p2pliar again.",
            error=True,
        )
