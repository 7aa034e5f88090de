"""python -m tools.try_deck FOLDER: a match on an own deck among a window, a phone and a terminal.

The window is German, the phone Chinese and the terminal Spanish, and each writes a pair for the party's deck.
The file is gone before anyone joins. The phone's record is then audited and replayed with an empty data
folder. FOLDER gets pictures of it all. It needs Xvfb, xdotool and Chromium, and uses only the loopback.
"""

import json
import os
import re
import select
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from p2pliar.games.deck_text import deck_bytes
from p2pliar.games.decks import OwnDeck, Pair
from p2pliar.storage.deck_files import open_deck
from tests.browser.phones import Phone, offline_chromium
from tests.ui.terminal.pty_player import ESCAPE, PtyPlayer, command_for
from tests.ui.window.desktop import Desktop

DECK = OwnDeck(
    "<b>Unsere</b> 朋友",
    (
        Pair("<img src=x onerror=alert(1)> {name} %s", "<img src=x> not {name} %s"),
        Pair("W" * 80, "M" * 80),
        Pair("猫" * 40, "狗" * 40),
        *(
            Pair(
                f"Jörg has never once returned library book {number} on time, and is rather proud of it",
                f"Jörg has always returned library book number {number} on time, and is ashamed of that",
            )
            for number in range(3)
        ),
    ),
)
WRITTEN = (
    Pair("Ada hums.", "Ada never hums."),
    Pair("小明会飞。", "小明不会飞。"),
    Pair("Íñigo ronca.", "Íñigo no ronca."),
)
PATIENCE = 300


class Typist:
    """Answers each menu with its first choice, in any language."""

    def __init__(self, player: PtyPlayer) -> None:
        self.player = player
        self._answered = 0

    @property
    def text(self) -> str:
        while select.select([self.player.keys], [], [], 0)[0]:
            self.player.raw += os.read(self.player.keys, 65536)
        return str(ESCAPE.sub("", self.player.raw.decode(errors="replace")))

    def step(self) -> None:
        text = self.text
        if cues := re.findall(r"\(\w/\w\)|  1\) ", text[self._answered :]):
            self._answered = len(text)
            time.sleep(0.2)  # An answer that was begun before its question is refused.
            self.player.type("y" if cues[-1].startswith("(") else "1")


def until(wanted: Callable[[], object], step: Callable[[], object] = lambda: None) -> None:
    deadline = time.monotonic() + PATIENCE
    while not wanted():
        if time.monotonic() > deadline:
            sys.exit("The trial has stalled. Look at its pictures.")
        step()
        time.sleep(0.1)


def write_pairs(window: Any, phone: Any, typist: Typist, pictures: Path) -> None:
    window.press("cards", "deck/statement")
    for key, card in (("statement", WRITTEN[0].statement), ("opposite", WRITTEN[0].opposite)):
        window.until(lambda sight, key=key: sight["focus"] == f"deck/{key}")
        window.desktop.xdotool("type", card)
        window.desktop.xdotool("key", "Return")
    phone.page.locator("[data-do=write]").tap()
    for key, card in (("statement", WRITTEN[1].statement), ("opposite", WRITTEN[1].opposite)):
        phone.page.locator(f"[data-do={key}] input").fill(card)
        phone.page.locator(f"[data-do={key}] button").tap()
    typist.player.type(f"write {WRITTEN[2].statement} / {WRITTEN[2].opposite}")
    until(lambda: f"1. {WRITTEN[2].statement}" in typist.text and phone.has("[data-do^='erase/']"))
    window.until(lambda sight: "deck/erase/0" in sight["controls"])
    window.desktop.grab().save(pictures / "window-writing.png")
    phone.page.screenshot(path=pictures / "phone-writing.png")
    phone.page.locator("[data-do=close]").tap()
    window.press("deck/done")


def play(window: Any, phone: Any, typist: Typist, pictures: Path) -> None:
    window.press("ready")
    typist.player.type("ready")
    until(lambda: window.look()["match"], phone.step)

    def step() -> None:
        if (sight := window.look())["asked"] is not None and not window.moves_made:
            window.desktop.grab().save(pictures / "window-match.png")
        if phone.moves < 2:
            phone.page.screenshot(path=pictures / "phone-match.png")
        window.take_turn(sight)
        phone.step()
        if not sight["result"]:
            typist.step()

    until(lambda: phone.finished and window.look()["result"], step)


def check_elsewhere(desktop: Desktop, record: Path, pictures: Path) -> None:
    audit = [sys.executable, "-m", "ui.cli", "audit", str(record)]
    verdict = json.loads(subprocess.run([*audit, "--json"], capture_output=True, check=True).stdout)
    events = subprocess.run([*audit, "--events"], capture_output=True, check=True).stdout.splitlines()
    (deal,) = (event for event in map(json.loads, events) if event["event"] == "deal")
    dealt = {frozenset(cards) for cards in deal["texts"]}
    counts = [
        sum(frozenset((pair.statement, pair.opposite)) in dealt for pair in pairs)
        for pairs in (WRITTEN, DECK.pairs)
    ]
    print(f"Audit: {verdict['verdict']}. Dealt: {counts[0]} written pairs, and {counts[1]} of the deck.")
    assert counts == [3, 3]
    replay = desktop.window("Fourth", "replay", str(record), flags=())
    replay.until(lambda sight: sight["replay"] is not None)
    desktop.xdotool("mousemove", 5, 300, "key", *["Right"] * 6)
    replay.until(lambda sight: sight["replay"] >= 6)
    time.sleep(1)  # The picture follows the state by a few frames.
    desktop.grab().save(pictures / "replay.png")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    (pictures := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    os.environ["P2PLIAR_LANGUAGE"] = "zh"  # The phone's. The others are told by a flag.
    with TemporaryDirectory() as name, Desktop(folder := Path(name), (1280, 800)) as desktop:
        (file := folder / "friends.csv").write_bytes(deck_bytes(DECK))
        assert open_deck(str(file)).deck == DECK
        rules = ("--seats", "3", "--option", "sudden-death=1", "--deck", str(file), "--party-deck")
        window = desktop.window("Ada", "host", "lair", *rules, "--language", "de", "--play", "window")
        invite = window.until(lambda sight: sight["invite"])["invite"]
        file.unlink()
        typist = Typist(
            PtyPlayer(command_for(folder / "terminal", "Íñigo", "join", invite, "--language", "es"))
        )
        desktop.callback(typist.player.close)
        desktop.callback(lambda: (pictures / "terminal.txt").write_text(typist.text, encoding="utf-8"))
        until(lambda: DECK.title in typist.text)
        with offline_chromium() as browser:
            phone = Phone(browser, "小明")
            phone.page.goto(re.findall(r"http://127\S+", typist.text)[0])
            phone.page.locator("#name").fill(phone.name)
            phone.page.locator("#join button").first.tap()
            write_pairs(window, phone, typist, pictures)
            play(window, phone, typist, pictures)
            assert not phone.has("img") and not phone.faults
            with phone.page.expect_download() as download:
                phone.page.locator("[data-do=save]").tap()
            download.value.save_as(record := pictures / "phone.p2pliar")
        window.process.terminate()
        check_elsewhere(desktop, record, pictures)


if __name__ == "__main__":
    main()
