"""Turns the client's state into frames for the page, and the page's taps into commands."""

import asyncio
import json
import math
from collections.abc import Callable
from typing import Any

from p2pliar.browser.client import BrowserClient
from p2pliar.client.state import Alert, Role
from ui.present.language import _
from ui.present.table.alerts import phone_alert_text
from ui.present.table.confirmations import playing_on
from ui.web.app import door
from ui.web.app.boards import board_of
from ui.web.app.lobby import lobby_screen
from ui.web.app.nodes import Action, Node, button, el
from ui.web.app.phone import Phone
from ui.web.app.play import PhonePlay
from ui.web.app.table import table_screen
from ui.web.app.tournament import tournament_screen

# Drawing shares a thread with the proofs.
_FRAME_SECONDS = 0.1


class Frames:
    def __init__(self, client: BrowserClient, send: Callable[[str], None]) -> None:
        self.phone = Phone(client)
        self._send = send
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.Handle | None = None
        self._due = math.inf
        self._actions: dict[str, Action] = {}
        self._play: PhonePlay | None = None
        self._alert = -1
        self._sent = ""
        client.subscribe(lambda: self._draw_by(self.phone.now + _FRAME_SECONDS))
        self.draw()

    def hear(self, message: str) -> None:
        heard: dict[str, Any] = json.loads(message)
        if "name" in heard:
            self._join(heard["name"], heard["role"])
        elif action := self._actions.get(heard["key"]):
            action(heard["value"])
        self._draw_by(0)

    def draw(self) -> None:
        phone, self._due = self.phone, math.inf
        before, phone.state = phone.state, phone.client.state
        phone.guide = phone.guide if phone.state.screen == "lobby" else None
        phone.state = phone.guide.shown_in(phone.state) if phone.guide else phone.state
        phone.now, phone.wake_at = self._loop.time(), math.inf
        if phone.state.screen != before.screen:
            phone.close()
        screen = self._screen()  # First, since a new match closes any sheet.
        for alert in phone.state.alerts:
            if alert.number > self._alert:
                self._alert = alert.number
                self._announce(alert)
        tree = el(f".page.{'shy' * phone.shy}.{phone.look}", screen, phone.overlays())
        self._actions = {node.attributes["data-do"]: node.action for node in tree.walk() if node.action}
        frame = json.dumps(
            {
                "tree": tree.plain(),
                "door": phone.state.screen == "home" and not phone.state.busy,
                "stopped": phone.client.store.shelf.failure is not None,
                **phone.requests,
            }
        )
        phone.requests.clear()
        if frame != self._sent:
            self._sent = frame
            self._send(frame)
        self._draw_by(phone.wake_at)

    def _draw_by(self, time: float) -> None:
        if time < self._due:
            self._due = time
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_later(max(0, time - self._loop.time()), self.draw)

    def _join(self, name: str, role: Role) -> None:
        client = self.phone.client
        if client.state.screen == "home":
            client.change_settings(name=name)
            client.take_seat(role)

    def _screen(self) -> Node:
        phone, state = self.phone, self.phone.state
        if state.screen == "match" and state.match:
            if self._play is None or self._play.match.id != state.match.id:
                phone.close()
                self._play = PhonePlay(phone, state.match, board_of(state.match.game).teachings)
            self._play.follow(state.match)
            return table_screen(self._play)
        self._play = None
        if state.table and state.tournament:
            return tournament_screen(phone, state.table, state.tournament)
        if state.screen == "lobby" and state.table and state.lobby:
            return lobby_screen(phone, state.table, state.lobby)
        return door.waiting(phone) if state.busy or state.screen != "home" else door.news(phone)

    def _announce(self, alert: Alert) -> None:
        phone = self.phone
        if alert.about == "going-on-without":
            asked = playing_on(alert)
            choices = button("leave", phone.leave, _("Leave for now")), button("yes", phone.close, asked.yes)
            phone.open(asked.question, lambda: (el("p", asked.reason), el(".row", choices)))
        elif alert != phone.state.failure:
            phone.toast(phone_alert_text(alert))
            phone.requests.update({"buzz": True} if alert.about == "nudged" else {})
        elif alert.about not in ("deserted", "error"):
            phone.requests["left"] = True
        else:
            phone.requests["lost"] = True
