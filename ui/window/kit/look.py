"""The reader's text size and contrast, which hold for the whole window.

Screens name the normal sizes and colours. `paint.typeset` measures and sets text at the reader's size, and
`paint.contrast` changes the colours, so a screen asks here only to give its text more room.
"""

from dataclasses import dataclass

from p2pliar.client.settings import Settings
from ui.present.legibility import known_size

_EXTRA = {"normal": 0, "large": 3, "largest": 6}
# Small text gains all of the extra, and a headline none.
_SMALL_UP_TO, _HEADLINE = 20, 44


@dataclass(frozen=True)
class Look:
    extra: int = 0
    """The stage units that small text gains."""
    high_contrast: bool = False


current = Look()


def follow(settings: Settings) -> None:
    global current
    current = Look(_EXTRA[known_size(settings.text_size)], settings.high_contrast)


def grown(size: float) -> float:
    """What text of this normal size is set at, where its box has room."""
    if not current.extra:
        return size
    return size + round(current.extra * min(1, max(0, (_HEADLINE - size) / (_HEADLINE - _SMALL_UP_TO))))


def roomy(length: float, lines: float = 1) -> float:
    """A length that grows as so many lines of small text do."""
    return length + current.extra * lines
