"""The choice of language in the settings."""

from collections.abc import Callable

import languages
from languages.loading import speak
from ui.present.language import _
from ui.window.kit.elements import Elements
from ui.window.kit.forms import choices, labelled
from ui.window.kit.geometry import Rect
from ui.window.legible import can_draw


def language_room() -> int:
    return 52 if len(languages.OFFERED) > 1 else 0


def language_row(room: Rect, change: Callable[..., None]) -> Elements:
    def choose(code: str) -> None:
        speak(code)
        change(language=code)

    if not room.height:
        return ()
    label, place = labelled(room.cut_top(40)[0], _("Language"), 400)
    offered = [(code, languages.LANGUAGES[code]) for code in languages.OFFERED if can_draw(code)]
    return label, *choices("language", place, offered, languages.current(), choose)
