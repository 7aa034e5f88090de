"""What every screen of the page shares: the client, the open sheet, and what to ask of the browser."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from p2pliar.browser.client import BrowserClient
from p2pliar.client.state import State
from ui.present.guide.staged_match import StagedMatch
from ui.present.language import _
from ui.present.legibility import known_size
from ui.web.app.nodes import Content, Node, button, el, icon

_TOAST_SECONDS = 6


@dataclass(frozen=True)
class Sheet:
    title: str
    body: Callable[[], Content]


@dataclass
class Phone:
    client: BrowserClient
    state: State = field(default_factory=State)
    now: float = 0.0
    wake_at: float = math.inf
    sheet: Sheet | None = None
    guide: StagedMatch | None = None
    """Shown in place of the lobby."""
    chat_read: int = -1
    requests: dict[str, object] = field(default_factory=dict)
    """For the browser, with the next frame: see `Frame` in static/page.js."""
    _toast: tuple[str, float] = ("", 0.0)

    @property
    def shy(self) -> bool:
        """Secrets show only while a button is held."""
        return self.client.store.hides_hand

    @property
    def look(self) -> str:
        """Classes for the style sheets."""
        settings = self.state.settings
        return f"text-{known_size(settings.text_size)}.{'stark' * settings.high_contrast}"

    def wake(self, at: float) -> None:
        self.wake_at = min(self.wake_at, at)

    def open(self, title: str, body: Callable[[], Content]) -> None:
        self.sheet = Sheet(title, body)

    def close(self) -> None:
        self.sheet = None

    def confirm(self, question: str, reason: str, yes: str, do: Callable[[], None]) -> None:
        def agree() -> None:
            self.close()
            do()

        choices = button("no", self.close, _("Cancel")), button("yes", agree, yes, look="primary")
        self.open(question, lambda: (el("p", reason), el(".row", choices)))

    def toast(self, text: str) -> None:
        self._toast = text, self.now + _TOAST_SECONDS

    def leave(self) -> None:
        self.requests["left"] = True
        self.close()
        self.client.leave()

    def overlays(self) -> tuple[Node, Node]:
        text, until = self._toast
        if self.now < until:
            self.wake(until)
        toast = el(".toast", text if self.now < until else "", role="status")
        if self.sheet is None:
            return toast, el("dialog")
        shut = button("close", self.close, icon("cross"), look="tool", label=_("Close"))
        head = el("header", el("h2", self.sheet.title), shut)
        body = el(".scroll", self.sheet.body(), tabindex="0", data_key=self.sheet.title)
        return toast, el("dialog", head, body, data_open=True, aria_label=self.sheet.title)
