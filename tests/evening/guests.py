"""Guests at a party, each on the real product, and what each one's screen offers them."""

import contextlib
import os
import re
import select
import time
from dataclasses import dataclass

from playwright.sync_api import Error as PlaywrightError

from tests.ui.terminal.pty_player import ESCAPE


@dataclass(frozen=True)
class Glance:
    place: str
    """lobby, match or result."""
    can_act: bool
    """Whether there is a move, a call or a way onward."""
    says: str
    """What the screen tells of what is going on, or of whom it waits for."""


class AtWindow:
    def __init__(self, name, window):
        self.name, self.window, self.calls = name, window, 0

    def step(self, ready):
        window, sight = self.window, self.window.look()
        controls = sight["controls"]
        place = "result" if sight["result"] else "match" if sight["match"] else "lobby"
        calls = [key for key in controls if key.startswith("side/call/")]
        agreeing = place == "lobby" and "ready" in controls and not sight["ready"]
        if sight["guard"]:
            pass
        elif sight["asked"] is not None:
            window.take_turn(sight)
        elif calls:
            window._press(calls[self.calls % len(calls)], sight)
            self.calls += 1
        elif "result/lobby" in controls and sight["result"]["settled"]:
            window._press("result/lobby", sight)
        elif agreeing and ready:
            window._press("ready", sight)
        return Glance(
            place, bool(sight["asked"] is not None or calls or agreeing or sight["result"]), sight["foot"]
        )


class OnPhone:
    def __init__(self, phone):
        self.name, self.phone, self.calls = phone.name, phone, 0

    def step(self, ready):
        phone = self.phone
        assert not phone.faults, phone.faults
        place = "result" if phone.has("section.result") else "match" if phone.has("ul.seats") else "lobby"
        says = " ".join(phone.page.locator(".ask, .news, .result p").all_inner_texts())
        asked, calling = phone.has(".console.yours"), phone.has("[data-do^='side/call/']")
        agreeing = phone.has("[data-do^='ready/False']")
        with contextlib.suppress(PlaywrightError):  # The screen may move on between looking and tapping.
            if asked or (agreeing and ready):
                phone.step()
            elif calling:
                phone.page.locator("[data-do^='side/call/']").first.tap(timeout=1000)
                self.calls += 1
            elif phone.finished:
                phone.page.locator("[data-do=lobby]").tap(timeout=1000)
        return Glance(place, asked or calling or agreeing or place == "result", says)


class AtTerminal:
    _CUES = re.compile(
        r"(?P<lobby>Ready to play by these rules\?|You have no seat\.|You are ready\.|Be a witness\? )"
        r"|(?P<match>Clockwise:)"
        r"|(?P<result>What next\?)|(?P<sure>\(y/n\))|(?P<menu>  1\) )|(?P<call>Type true or false)"
    )

    def __init__(self, name, player):
        self.name, self.player, self.calls = name, player, 0
        self._place, self._says, self._agreeing, self._agreed_at = "lobby", "", False, 0.0

    def step(self, ready):
        text, answer = self._read(), None
        self._says = text.strip()[-300:] or self._says
        assert "Traceback" not in text and self.player.process.poll() is None, text
        for cue in self._CUES.finditer(text):
            if cue.lastgroup in ("lobby", "match", "result"):
                self._place, self._agreeing = cue.lastgroup, cue[0].startswith("Ready")
                answer = "lobby" if cue.lastgroup == "result" else None
            elif self._place == "match":
                answer = {"sure": "y", "menu": "1", "call": answer or "true"}[cue.lastgroup]
        if self._agreeing and ready and time.monotonic() > self._agreed_at + 3:
            answer, self._agreed_at = "ready", time.monotonic()
        if answer:
            self.calls += answer == "true"
            self.player.type(answer)
        return Glance(self._place, bool(answer) or self._agreeing, self._says)

    def _read(self):
        data = b""
        while select.select([self.player.keys], [], [], 0.02 if data else 0)[0]:
            data += os.read(self.player.keys, 65536)
        self.player.raw += data
        return ESCAPE.sub("", data.decode(errors="replace"))
