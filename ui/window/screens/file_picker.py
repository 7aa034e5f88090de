"""Walks through folders to a file."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from p2pliar.plain_text import harmless
from p2pliar.storage.browsing import contents, downloads, typed_path
from ui.present.language import _
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Box, Control, Element, Elements, Layer, Text
from ui.window.kit.forms import dialog, empty, field, paged
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.widgets import button

_ROWS = 8
_PATH_LIMIT = 1000


@dataclass(frozen=True)
class Sought:
    title: str
    none_here: str
    wanted: Callable[[str], bool]
    """Whether a file of this name is listed."""
    whole_folders: bool = False


class FilePicker:
    def __init__(
        self, context: Context, sought: Sought, take: Callable[[Path], None], close: Callable[[], None]
    ) -> None:
        self._context = context
        self._sought = sought
        self._take = take
        self._close = close
        self._enter(downloads())

    def __call__(self) -> Layer:
        return dialog(self._sought.title, 820, 620, self._close, self._fill)

    def _enter(self, folder: Path) -> None:
        desk = self._context.desk
        self._folder, self._listed = folder, contents(folder, self._sought.wanted)
        desk.texts["path"], desk.pages["files"] = str(folder), 0

    def _open(self, path: Path) -> None:
        self._close()
        self._take(path)

    def _typed(self) -> Path:
        return self._folder / typed_path(self._context.desk.texts["path"])

    def _go(self, path: Path) -> None:
        if os.path.isdir(path):
            self._enter(path)
        elif os.path.exists(path):
            self._open(path)
        else:
            missing = _("There is no file or folder {path}. Check the path.").format(path=harmless(str(path)))
            self._context.desk.toast(missing, error=True)

    def _fill(self, body: Rect) -> Elements:
        desk = self._context.desk
        top, body = body.cut_top(42, 12)
        foot, body = body.cut_bottom(theme.CONTROL_HEIGHT, 12)
        up, top = top.cut_left(42, theme.GAP)
        whole, foot = foot.cut_left(280, theme.GAP)
        page, pager = paged(desk, "files", self._listed, _ROWS, foot)
        entry = desk.entry("path", _PATH_LIMIT, lambda: self._go(self._typed()))
        parts: list[Element] = [
            button(
                "files/up", up, "", partial(self._enter, self._folder.parent), symbol="up", tip=_("Go up")
            ),
            field("files/path", top, entry, _("The path of a file or a folder")),
        ]
        if self._sought.whole_folders:
            take_all = partial(self._open, self._folder)
            parts.append(button("files/all", whole, _("Open all in this folder"), take_all))
        parts += pager
        for index, ((path, is_folder), row) in enumerate(zip(page, body.rows(_ROWS, 5), strict=False)):
            mark, room = row.inset(12, 0).cut_left(18, 12)
            ink = theme.MUTED if is_folder else theme.TEXT
            look = (
                Box(row, theme.faded(theme.RAISED, 0.6)),
                icon("right" if is_folder else "mask", mark, theme.MUTED if is_folder else theme.BRASS),
                Text(room, harmless(path.name), colour=ink, elide=True),
            )
            parts.append(Control(f"files/{index}", row, look, partial(self._go, path)))
        if not page:
            parts += empty(body, "mask", self._sought.none_here)
        return tuple(parts)
