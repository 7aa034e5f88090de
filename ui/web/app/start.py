"""Where the browser's worker enters Python."""

import json
from collections.abc import Callable, Iterable

from languages import install
from languages.loading import translations
from p2pliar.browser.client import BrowserClient
from p2pliar.browser.database import IndexedDatabase
from p2pliar.browser.sockets import open_websocket
from p2pliar.browser.station import PageStation
from p2pliar.browser.store import BrowserStore
from p2pliar.errors import UserError
from ui.web.app.frames import Frames


def speak(code: str, catalogue: Iterable[int]) -> None:
    install(code, translations(bytes(catalogue)))


async def start(url: str, send: Callable[[str], None]) -> Callable[[str], None]:
    """Returns the ear for the page's messages."""
    try:
        store = await BrowserStore.open(IndexedDatabase())
        return Frames(BrowserClient(store, PageStation(url, open_websocket)), send).hear
    except UserError as error:
        send(json.dumps({"refusal": str(error)}))
        return lambda _: None
