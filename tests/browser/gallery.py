"""Every screen of the page, as frames. The states are those that the window's gallery stages."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from unittest.mock import AsyncMock

from p2pliar.browser.shelf import Shelf
from p2pliar.browser.store import BrowserStore
from p2pliar.client.state import Alert, State
from tests.browser.phones import ADDRESS, Phone
from tests.processes.peers import Party
from tests.ui.window import gallery as window
from tests.ui.window.situations import SITUATIONS
from tests.ui.window.staging import FRIENDS, Listener, lobby_state, table_of
from tests.ui.window.tournaments import TOURNAMENT_STATES
from ui.web.app.frames import Frames

_STAGED = window.SCREENS | SITUATIONS
_SHARED = ("lobby", "dealing", "result", "sealed", "table-", "side-")
_NO_PYTHON = "self.Worker = class { constructor() { self.worker = this } postMessage() {} }"
RECORD = "2027-01-01-2000-lair-0123abcd.p2pliar"


def still_page(browser, folder):
    """The page as a desktop serves it, with no worker of its own."""
    phone = Phone(browser, "Ada", reduced_motion="reduce")
    phone.context.add_init_script(_NO_PYTHON)
    with closing(Party(folder, ("--bind", ADDRESS, "--no-mdns"))) as party:
        party.host("dice", 2)
        phone.page.goto(party.url)
        phone.page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
    return phone.page


def show(page, make_frame):
    with ThreadPoolExecutor(1) as aside:  # Playwright has this thread's loop.
        page.evaluate("(data) => worker.onmessage({ data })", aside.submit(make_frame).result())


def frame_of(state, *taps):
    """A tap is the start of a button's key."""

    async def tapped():
        client, sent = Listener(state), []
        client.store = BrowserStore(Shelf(AsyncMock(), {"identity": bytes(32), "name/0": RECORD.encode()}))
        frames = Frames(client, sent.append)
        for tap in taps:
            key = next(key for key in keys_of(json.loads(sent[-1])["tree"]) if key.startswith(tap))
            frames.hear(json.dumps({"key": key, "value": ""}))
            frames.draw()
        return sent[-1]

    return asyncio.run(tapped())


def keys_of(tree):
    if not isinstance(tree, str):
        if "data-do" in tree[1] and "disabled" not in tree[1]:
            yield tree[1]["data-do"]
        for child in tree[2]:
            yield from keys_of(child)


def _staged(name, *taps):
    return frame_of(_STAGED[name]().client.state, *taps)


def phones_lobby():
    table = table_of(FRIENDS[:5])
    people = tuple(replace(each, phone=each.id != "1", served_by="1") for each in table.people)
    return lobby_state("lair", FRIENDS[:5], 0, 0, replace(table, people=people), leading=False)


SCREENS = {
    "door": lambda: frame_of(State("home")),
    "door-refused": lambda: frame_of(State("home", failure=Alert("error", (), window.SENTENCE, 1, 1))),
    "connecting": lambda: frame_of(State("connecting", busy="reaching")),
    "lobby-phones": lambda: frame_of(phones_lobby()),
    "lobby-menu": partial(_staged, "lobby-guest", "menu"),
    "rules": partial(_staged, "lobby-unusual", "book"),
    "chat": lambda: frame_of(window.busy_match(), "chat"),
    "menu": lambda: frame_of(window.busy_match(), "menu"),
    "history": lambda: frame_of(window.busy_match(prompt=9), "menu", "page/clock"),
    "verified": lambda: frame_of(window.busy_match(), "menu", "page/shield"),
    "resign": lambda: frame_of(window.busy_match(), "menu", "resign"),
    "sidelines": partial(_staged, "side-dice-bid", "sidelines"),
    "hidden-hand": partial(_staged, "lair-hands-asks-play", "menu", "shy/"),
    "poker-chosen": partial(_staged, "poker-fewest-asks-suspect", "move/"),
    "lair-picked": partial(_staged, "lair-hands-asks-play", "draft/"),
    "lair-notebook": partial(_staged, "lair-eight-asks-claim", "pencil"),
    **{name: partial(_staged, name) for name in window.SCREENS if name.startswith(_SHARED)},
    **{name: partial(_staged, name) for name in (*window.MISHAPS, *TOURNAMENT_STATES)},
    **{name: partial(_staged, name) for name in SITUATIONS if "note" not in name},
}
