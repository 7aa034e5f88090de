"""The terminal front end: a transcript that scrolls, and one line to type on."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from p2pliar.desktop.client import DesktopClient


def run(client: "DesktopClient") -> int:
    """The session is loaded only here, since a command that prints a table needs none of it."""
    from ui.terminal import session

    return session.run(client)
