"""Remakes docs/images from a real window under Xvfb. Given a folder, puts every screen there at two sizes.

Patterns after the folder, such as "lair-full-*", choose among the screens. The matches are real ones between
bots; the names and the nearby tables are invented. P2PLIAR_LANGUAGE chooses the language.
"""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from fnmatch import fnmatch
from pathlib import Path
from typing import TYPE_CHECKING

from PIL.Image import Image

from languages import ENGLISH
from languages.loading import speak
from p2pliar.client.settings import Settings
from tests.ui.window.desktop import AVAILABLE, ROOT, Desktop
from tests.ui.window.gallery import SCREENS
from tests.ui.window.situations import SITUATIONS
from tests.ui.window.staging import FRIENDS, Visitor, match_state, played, result_state
from ui.window.app import WindowContent
from ui.window.kit.elements import Elements
from ui.window.system.opening import open_window

if TYPE_CHECKING:
    from pyglet.window import BaseWindow


def at_move(game: str, seats: int, kind: str, skip: int = 0, seed: int = 1) -> Visitor:
    prompts = played(game, seats, (), seed)[1]
    numbers = [n for n, (_, prompt) in enumerate(prompts) if any(move.kind == kind for move in prompt.moves)]
    return Visitor(match_state(game, FRIENDS[:seats], numbers[skip], (), seed))


FOR_THE_MANUAL = {
    "home": SCREENS["home"],
    "lobby": SCREENS["lobby"],
    "projector": SCREENS["screen-lair-clash"],
    "lair": lambda: at_move("lair", 5, "play", 1, seed=9),
    "dice": lambda: at_move("dice", 5, "call", 1),
    "poker": lambda: Visitor(match_state("poker", FRIENDS[:2], 2, (("rounds", 6),))),
    "result": lambda: Visitor(result_state("lair", FRIENDS[:5])),
}


class StillScreen(WindowContent):
    def __init__(self, elements: Elements) -> None:
        super().__init__()
        self._frozen, self.settings = elements, Settings(reduced_motion=True)

    def screen(self) -> Elements:
        return self._frozen

    def act(self, action: object) -> None:
        """Nothing is pressed in a photograph."""

    def show_rules(self) -> None:
        """Nothing is pressed in a photograph."""


def photographs(
    desktop: Desktop,
    window: "BaseWindow",
    screens: Mapping[str, Callable[[], Visitor]],
    size: tuple[int, int],
) -> Iterator[tuple[str, Image]]:
    from ui.window.system.shell import Shell

    window.set_size(*size)
    window.get_location()
    window.flip()  # The back buffer takes its new size only now.
    for name, make in screens.items():
        still = StillScreen(make().app.elements)
        window.dispatch_events()
        Shell(window, still).frame()
        window.get_location()  # A round trip, after which the server has the picture.
        yield name, desktop.grab().crop((0, 0, *size))


def main() -> None:
    if not AVAILABLE:
        sys.exit("Screenshots need Xvfb and xdotool. Install them and try again.")
    speak(os.environ.get("P2PLIAR_LANGUAGE", ENGLISH))
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    with Desktop(folder, (1920, 1080)) as desktop:
        os.environ["DISPLAY"] = desktop.name
        window = open_window()
        window.set_visible(True)
        if sys.argv[1:]:
            chosen = {
                name: make
                for name, make in (SCREENS | SITUATIONS).items()
                if any(fnmatch(name, pattern) for pattern in sys.argv[2:] or ["*"])
            }
            for size in ((1024, 640), (1920, 1080)):
                for name, image in photographs(desktop, window, chosen, size):
                    image.save(folder / f"{name}-{size[0]}.png", compress_level=1)
        else:
            for name, image in photographs(desktop, window, FOR_THE_MANUAL, (1280, 800)):
                image.save(folder / f"{name}.png", optimize=True)
        window.close()


if __name__ == "__main__":
    main()
