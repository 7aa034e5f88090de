"""What the window remembers by itself: the open dialog, half-typed text, pages and passing messages."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from ui.window.kit.actions import Entry
from ui.window.kit.elements import Layer
from ui.window.scene import Sound

if TYPE_CHECKING:
    from p2pliar.client.state import Setup, State
    from p2pliar.desktop.client import DesktopClient
    from ui.present.guide.staged_match import StagedMatch

GUARD_SECONDS = 0.4
_MOST_TOASTS = 3


class Clipboard(Protocol):
    def get_clipboard_text(self) -> str: ...

    def set_clipboard_text(self, text: str) -> None: ...


@dataclass(frozen=True)
class Toast:
    text: str
    until: float
    error: bool


@dataclass
class Desk:
    now: float = 0
    clipboard: Clipboard | None = None
    dialog: Callable[[], Layer] | None = None
    texts: dict[str, str] = field(default_factory=dict)
    pages: dict[str, int] = field(default_factory=dict)
    toasts: list[Toast] = field(default_factory=list)
    sounds: list[Sound] = field(default_factory=list)
    guarded_until: float = 0
    wake_at: float | None = None
    """When the screen will next change by itself."""
    focus_request: str | None = None
    """A control's key, or "" for whichever comes first."""

    def open(self, dialog: Callable[[], Layer]) -> None:
        self.dialog, self.focus_request = dialog, ""

    def close(self) -> None:
        self.dialog = None

    def guard(self) -> None:
        """The buttons have just changed, so a press now was meant for the old ones."""
        self.guarded_until = self.now + GUARD_SECONDS

    def wake(self, at: float) -> None:
        self.wake_at = at if self.wake_at is None else min(at, self.wake_at)

    def toast(self, text: str, *, error: bool = False) -> None:
        reading_time = 3 + len(text) / 16
        others = [toast for toast in self.toasts if toast.text != text]
        self.toasts = [*others, Toast(text, self.now + reading_time * (3 if error else 1), error)]
        del self.toasts[:-_MOST_TOASTS]

    def entry(self, key: str, limit: int, submit: Callable[[], object] | None = None) -> Entry:
        return Entry(self.texts.get(key, ""), limit, lambda text: self.texts.update({key: text}), submit)

    def copy(self, text: str) -> None:
        if self.clipboard:
            self.clipboard.set_clipboard_text(text)

    def pasted(self) -> str:
        return " ".join(self.clipboard.get_clipboard_text().split()) if self.clipboard else ""


@dataclass
class Context:
    """What a screen draws from, and whom its controls tell. `state` is replaced before each drawing."""

    state: "State"
    client: "DesktopClient"
    desk: Desk
    guide: "StagedMatch | None" = None
    """Shown in place of the home screen."""
    after_guide: "Setup | None" = None
    """The match against bots that it leads to."""
