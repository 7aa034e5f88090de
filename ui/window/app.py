"""Chooses what is on screen. It needs no display, so tests drive it as the window does."""

from abc import ABC, abstractmethod

from languages import _
from p2pliar.client.settings import Settings
from p2pliar.client.state import Alert, ReplayState, State
from p2pliar.desktop.client import DesktopClient
from p2pliar.games import all_specs
from ui.present.table.alerts import alert_text, busy_text
from ui.present.table.confirmations import leaving_with_a_vote, playing_on, renewing_key
from ui.window.desk import Context, Desk
from ui.window.input.steering import Steering
from ui.window.kit import look
from ui.window.kit.actions import SceneAction
from ui.window.kit.elements import Elements
from ui.window.kit.forms import confirm, question
from ui.window.play import MatchOnScreen
from ui.window.projector.screen import Projector, is_projector
from ui.window.screens import table_dialogs
from ui.window.screens.bars import toasts
from ui.window.screens.home import home
from ui.window.screens.lobby import lobby_screen
from ui.window.screens.replay import ReplayScreen
from ui.window.screens.rules import open_rules
from ui.window.screens.table import felt_of, open_menu, table_screen
from ui.window.screens.tournament import tournament_screen
from ui.window.screens.waiting import waiting

NAME = "p2pliar"


class WindowContent(ABC):
    """What a window holds."""

    def __init__(self) -> None:
        self.desk = Desk()
        self.steering = Steering(self.desk, self.act)
        self.settings = Settings()
        self.title = NAME
        self.finished = False
        self.elements: Elements = ()
        self.upcoming: Elements = ()
        """What is slow to draw and soon to be wanted."""

    @abstractmethod
    def act(self, action: SceneAction) -> None: ...

    @abstractmethod
    def screen(self) -> Elements: ...

    @abstractmethod
    def show_rules(self) -> None: ...

    def close(self) -> None:
        """The user has asked to close the window."""
        self.finished = True

    def refresh(self, now: float) -> None:
        desk, steering = self.desk, self.steering
        desk.now, desk.wake_at = now, None
        look.follow(self.settings)
        # A new screen can put something else under the pointer, and scenes answer to that.
        for _attempt in range(2):
            pointed = steering.pointed
            elements = (*self.screen(), *((desk.dialog(),) if desk.dialog else ()), *toasts(desk))
            steering.see(elements)
            if steering.pointed == pointed:
                break
        self.elements = (*elements, *steering.marks())

    def press_key(self, key: str) -> None:
        if key == "f1":
            self.show_rules()
        else:
            self.steering.press_key(key)

    def type(self, text: str) -> None:
        if text == "?" and not self.steering.entry:
            self.show_rules()
        else:
            self.steering.type(text)


class App(WindowContent):
    def __init__(self, client: DesktopClient) -> None:
        super().__init__()
        self.context = Context(client.state, client, self.desk)
        self.play: MatchOnScreen | None = None
        self.replay: ReplayScreen | None = None
        self._projector = Projector(self.context)
        self._place: tuple[str, str | None] | None = None
        self._arrived = 0.0
        self._last_alert = -1
        self._last_chat: int | None = None
        self._busy = ""
        self._revision = ""
        self._holding = False
        self._had_dialog = False
        self._close_question: object = None

    def act(self, action: SceneAction) -> None:
        if target := self.replay or self.play:
            target.act(action)

    def close(self) -> None:
        """Someone whose vote is needed is told so first. Closing a second time is an answer too."""
        told = self.desk.dialog is not None and self.desk.dialog is self._close_question
        if told or not (self.play and self.play.match.breaks_ties):
            super().close()
        else:
            confirm(self.desk, leaving_with_a_vote(), super().close)
            self._close_question = self.desk.dialog

    def show_rules(self) -> None:
        state = self.context.state
        source = state.replay or (state.match if self.play else state.lobby or state.tournament)
        open_rules(
            self.desk, source.game if source else all_specs()[0].name, source.options if source else None
        )

    def press_key(self, key: str) -> None:
        steering, play = self.steering, None if self.replay else self.play
        free = not steering.reach.modal
        if key == "escape" and free and play and play.chat_open:
            play.chat_open, self.desk.focus_request = False, ""
        elif key == "escape" and free and play and not steering.reach.with_hotkey(key):
            open_menu(play)
        elif key == "paste" and free and not steering.entry and steering.reach.named("where"):
            self.desk.texts["where"], self.desk.focus_request = self.desk.pasted()[:2000], "where"
        else:
            super().press_key(key)

    def screen(self) -> Elements:
        context = self.context
        state = context.client.state
        context.guide = context.guide if state.screen == "home" else None
        state = context.state = context.guide.shown_in(state) if context.guide else state
        self.settings = state.settings
        look.follow(state.settings)
        self.finished |= state.screen == "closed"
        self._alert_changes(state)
        self._follow_match(state)
        if state.replay is None:
            self.replay = None
        elif self.replay is None or self.replay.replay is not state.replay:
            self.replay = ReplayScreen(self.desk, state.replay, context.client.close_replay)
        self.title = (
            _("Your turn! - {program}").format(program=NAME) if self.play and self.play.asked else NAME
        )
        self.upcoming = felt_of(state.lobby.game) if state.screen == "lobby" and state.lobby else ()
        if self.replay:
            return self.replay.draw(self.steering.pointed)
        if state.table and is_projector(state):
            return self._projector.draw(state.table, state.lobby, self.play)
        if self.play:
            return table_screen(self.play, self.steering.pointed)
        if state.table and state.tournament:
            return tournament_screen(context, state.table, state.tournament)
        if state.screen == "lobby" and state.table and state.lobby:
            return lobby_screen(context, state.table, state.lobby)
        return home(context) if state.screen == "home" else waiting(context, self._arrived)

    def _alert_changes(self, state: State) -> None:
        desk = self.desk
        place = (state.screen, state.match.id if state.match and state.screen == "match" else None)
        if place != self._place:
            if self._place is not None:
                desk.guard()
            self._place, self._arrived = place, desk.now
            desk.dialog, desk.focus_request = None, ""
            desk.pages.clear()
        for alert in state.alerts:
            if alert.number > self._last_alert:
                self._last_alert = alert.number
                self._tell(alert)
        if (busy := busy_text(state.busy)) != self._busy:
            desk.toasts = [toast for toast in desk.toasts if toast.text != self._busy]
            self._busy = busy
            if busy and state.screen != "connecting":
                desk.toast(busy)
        if state.lobby and state.lobby.revision != self._revision:
            self._revision = state.lobby.revision
            if not state.lobby.leading and desk.dialog is None:
                desk.guard()
        if self._had_dialog and desk.dialog is None and self.play:
            desk.guard()
        self._had_dialog = desk.dialog is not None
        line = state.table.chat[-1] if state.table and state.table.chat else None
        if line and line.number != self._last_chat:
            self._last_chat = line.number
            if not line.mine:
                desk.sounds.append("chat")

    def _tell(self, alert: Alert) -> None:
        """Most news passes by itself. What needs an answer stays until it has one."""
        desk, client = self.desk, self.context.client
        if alert.about == "key-in-use":
            confirm(desk, renewing_key(), client.renew_key, "primary")
        elif alert.about == "going-on-without":
            asked, leave = playing_on(alert), (_("Leave for now"), client.leave)
            question(desk, asked.question, asked.reason, asked.yes, desk.close, otherwise=leave)
        else:
            desk.toast(alert_text(alert), error=alert.exit_code > 0)
            desk.sounds.extend(["turn"] if alert.about == "nudged" else ())

    def _follow_match(self, state: State) -> None:
        match = state.match if state.screen == "match" else None
        if match is None:
            self.play = None
        elif self.play is None or self.play.match.id != match.id:
            self.play = MatchOnScreen(self.context, match)
        play = self.play
        if play and match:
            play.follow(match, typing=self.steering.entry is not None)
            if len(match.findings) > play.findings_read and not is_projector(state):
                play.findings_read = len(match.findings)
                table_dialogs.open_checks(play)
                self.desk.guard()
                self.desk.sounds.append("bad")
        holding = bool(play and play.alone and self.desk.dialog)
        if holding != self._holding:
            self._holding = holding
            self.context.client.hold_bots(holding)


class ReplayApp(WindowContent):
    """A replay on its own, with no client behind it."""

    def __init__(self, replay: ReplayState, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.replay = ReplayScreen(self.desk, replay, self.close)
        self.title = _("Replay - {program}").format(program=NAME)

    def act(self, action: SceneAction) -> None:
        self.replay.act(action)

    def screen(self) -> Elements:
        return self.replay.draw(self.steering.pointed)

    def show_rules(self) -> None:
        open_rules(self.desk, self.replay.replay.game, self.replay.replay.options)
