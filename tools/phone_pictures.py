"""Remakes the phones' pictures in docs/images. Run `tools.screenshots` first, for the window's."""

import tempfile
from functools import partial
from io import BytesIO
from pathlib import Path

from PIL import Image

from p2pliar.client.state import State
from tests.browser.gallery import frame_of, show, still_page
from tests.browser.phones import offline_chromium
from tools.screenshots import FOR_THE_MANUAL

IMAGES = Path(__file__).parents[1] / "docs/images"
GAP = 24


def beside(window: Image.Image, phone: Image.Image) -> Image.Image:
    phone = phone.resize((phone.width * window.height // phone.height, window.height))
    both = Image.new("RGBA", (window.width + GAP + phone.width, window.height))
    both.paste(window)
    both.paste(phone, (window.width + GAP, 0))
    return both


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, offline_chromium() as browser:
        page = still_page(browser, Path(folder))

        def photograph(state: State) -> Image.Image:
            show(page, partial(frame_of, state))
            return Image.open(BytesIO(page.screenshot()))

        for name in "lobby", "dice", "poker":
            photograph(FOR_THE_MANUAL[name]().client.state).save(IMAGES / f"phone-{name}.png", optimize=True)
        phone = photograph(FOR_THE_MANUAL["lair"]().client.state)
        beside(Image.open(IMAGES / "lair.png"), phone).save(IMAGES / "lair-and-phone.png", optimize=True)


if __name__ == "__main__":
    main()
