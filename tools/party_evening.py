"""An evening of five matches: four windows, three phones, five terminals and a projector, all on loopback.

It fails unless everyone plays, the records audit as valid, and every screen always has something to do or
says what is going on. It needs Xvfb, xdotool and Chromium. Pictures of the projector go into the folder.
"""

import argparse
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from p2pliar.audit import audit_files
from tests.browser.phones import Phone, offline_chromium
from tests.evening.guests import AtTerminal, AtWindow, OnPhone
from tests.ui.terminal.pty_player import PtyPlayer, command_for
from tests.ui.window.desktop import Desktop

WINDOWS, PHONES = ("Ada", "Bruno", "Zoe", "Ming"), ("Imani", "Oskar", "Priya")
TERMINALS = ("Tomas", "Yuki", "Noor", "Hana", "Pavel")
GAMES = ("dice", "poker", "lair", "poker", "dice")
LONGEST_MATCH = 900
LONGEST_LULL = 30
"""For so long a screen may stay the same with nothing to do, as when a player uses up the turn clock."""


class Room(ExitStack):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.guests: list[Any] = []
        self.glances: Counter[str] = Counter()
        self.lulls: dict[str, float] = {}
        self._last_news: dict[str, tuple[object, float]] = {}

    def fill(self) -> None:
        self.host = self._window(WINDOWS[0], "host", GAMES[0], "--preset", "party", "--seats", "8")
        sight = self.host.until(lambda sight: sight["invite"] and sight["url"])
        self.wall = self.enter_context(Desktop(self.folder, (1920, 1080)))
        self.projector = self.wall.window(
            "Wall", "join", sight["invite"], "--screen", window_size=(1920, 1080)
        )
        self.guests.append(AtWindow(WINDOWS[0], self.host))
        browser = self.enter_context(offline_chromium())
        for name in PHONES:
            self.guests.append(OnPhone(Phone(browser, name).join(sight["url"])))
        for name in TERMINALS:
            player = PtyPlayer(command_for(self.folder / name, name, "join", sight["invite"]))
            self.callback(player.close)
            self.guests.append(AtTerminal(name, player))
        self.guests += [AtWindow(name, self._window(name, "join", sight["invite"])) for name in WINDOWS[1:]]
        self.run(lambda _: len(self.host.look()["people"]) == len(self.guests) + 1, ready=False, judged=False)

    def play(self, number: int, game: str) -> None:
        self.host.press(f"game/{game}")
        began, pictures = time.monotonic(), iter(range(99))
        self.run(lambda _: time.monotonic() > began + 4, ready=False)
        self.run(lambda places: places == {"match"} or "result" in places, ready=True)
        due = time.monotonic() + 10

        def over(places: set[str]) -> bool:
            nonlocal due
            if time.monotonic() > due:
                due = time.monotonic() + 20
                self.wall.grab().save(self.folder / f"projector-{number}-{game}-{next(pictures)}.png")
            return places == {"lobby"}

        self.run(over, ready=False)
        print(f"match {number}, {game}: {time.monotonic() - began:.0f} s", flush=True)

    def run(self, until: Any, *, ready: bool, judged: bool = True) -> None:
        deadline = time.monotonic() + LONGEST_MATCH
        while True:
            glances = {guest.name: guest.step(ready) for guest in self.guests}
            for name, glance in glances.items() if judged else ():
                self._judge(name, glance)
            if until({glance.place for glance in glances.values()}):
                return
            if time.monotonic() > deadline:
                raise SystemExit(f"The evening is stuck: {glances}")
            time.sleep(0.2)

    def _judge(self, name: str, glance: Any) -> None:
        now = time.monotonic()
        self.glances[
            "something to do" if glance.can_act else "news or a wait" if glance.says else "blank"
        ] += 1
        if glance.can_act or self._last_news.get(name, (None, 0))[0] != glance:
            self._last_news[name] = glance, now
        self.lulls[name] = max(self.lulls.get(name, 0), now - self._last_news[name][1])

    def _window(self, name: str, *words: str) -> Any:
        """Each has a display of its own, and so a mouse of its own."""
        return self.enter_context(Desktop(self.folder)).window(name, *words, bot_pause_ms=300)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new folder, for the guests' data and the pictures")
    folder = parser.parse_args().folder.resolve()
    folder.mkdir(parents=True)
    with Room(folder) as room:
        room.fill()
        for number, game in enumerate(GAMES, 1):
            room.play(number, game)
        scores = [
            each.look()["scores"]
            for each in (room.projector, *(it.window for it in room.guests if hasattr(it, "window")))
        ]
        print("calls made:", {guest.name: guest.calls for guest in room.guests})
    reports = audit_files(sorted((folder / "Wall" / "records").glob("*.p2pliar")))
    played = Counter(name for report in reports if report.charter for name in report.charter.names)
    print(f"played: {dict(played)}\nglances: {dict(room.glances)}")
    print("longest lulls, s:", {name: round(lull) for name, lull in room.lulls.items()})
    faults = {
        "somebody never played": len(played) < len(room.guests),
        "the projector lacks a valid record": [report.verdict for report in reports]
        != ["valid"] * len(GAMES),
        "screens differ on the score": any(each != scores[0] for each in scores),
        "a screen was blank": room.glances["blank"],
        "a screen stood still for too long": max(room.lulls.values()) > LONGEST_LULL,
    }
    if found := [fault for fault, holds in faults.items() if holds]:
        raise SystemExit("; ".join(found))


if __name__ == "__main__":
    main()
