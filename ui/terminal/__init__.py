"""The terminal front end: a transcript that scrolls, and one line to type on."""

from ui.terminal.session import run

__all__ = ["run"]
