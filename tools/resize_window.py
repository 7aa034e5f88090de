"""`python -m tools.resize_window [SEED]`: resizes a real window at random on every screen, under odd locales.

After each resize, what the X server shows must be what the painter drew. Needs Xvfb, xdotool and `locales`.
"""

import os
import sys
import tempfile
from pathlib import Path
from random import Random

from PIL import ImageChops, ImageGrab

from tests.ui.window.desktop import AVAILABLE, HAS_LOCALES, Desktop
from tests.ui.window.gallery import SCREENS
from tests.ui.window.situations import SITUATIONS
from tools.screenshots import StillScreen
from ui.window.paint.cramped import advice_if_cramped
from ui.window.paint.painter import Viewport, picture
from ui.window.system.opening import open_window

LOCALES = ("C", "de_DE.ISO-8859-1", "en_NG", "xx_XX.UTF-8")
LARGEST = (1024, 768)


def random_size(whim: Random) -> tuple[int, int]:
    """A side is as often under 32 pixels as over."""
    return round(LARGEST[0] ** whim.random()), round(LARGEST[1] ** whim.random())


def resize_every_screen(whim: Random) -> str:
    window = open_window()
    window.set_visible(True)

    from ui.window.system.shell import Shell

    screens, resizes = SCREENS | SITUATIONS, 0
    for name, make in screens.items():
        elements = make().app.elements
        shell = Shell(window, StillScreen(elements))
        for size in (random_size(whim), (1, 1), random_size(whim)):
            window.set_size(*size)
            window.get_location()
            window.flip()  # The back buffer takes its new size only now.
            window.dispatch_events()
            shell.on_mouse_motion(size[0] / 2, size[1] / 2)
            shell.frame()
            window.get_location()
            shown = ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).crop((0, 0, *size))
            drawn = picture((*shell.show.elements, *advice_if_cramped(Viewport(size))), size)
            if ImageChops.difference(shown, drawn).getbbox():
                sys.exit(f"{name} is shown wrongly at {size}.")
            resizes += 1
    window.close()
    return f"{len(screens)} screens, {resizes} resizes"


def main(seed: str = "1", locale: str = "") -> None:
    if locale:
        print(resize_every_screen(Random(seed + locale)))
        return
    if not (AVAILABLE and HAS_LOCALES):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder, Desktop(Path(folder), LARGEST) as desktop:
        for name in LOCALES:
            desktop.speak(name)
            trial = desktop.start([sys.executable, "-m", __spec__.name, seed, name], env=desktop.environment)
            print(f"{name}: {trial.communicate()[0].strip()}", flush=True)
            if trial.returncode:
                sys.exit(f"The window did not survive under {name}.")


if __name__ == "__main__":
    main(*sys.argv[1:3])
