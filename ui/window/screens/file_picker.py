"""Finds a record or an archive that a friend sent."""

import os
from functools import partial
from pathlib import Path

from p2pliar.desktop.library import downloads, records_in, typed_path
from p2pliar.plain_text import harmless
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


class FilePicker:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._enter(downloads())

    def __call__(self) -> Layer:
        return dialog(_("Open a friend’s record or archive"), 820, 620, self._context.desk.close, self._fill)

    def _enter(self, folder: Path) -> None:
        desk = self._context.desk
        self._folder, self._listed = folder, records_in(folder)
        desk.texts["path"], desk.pages["files"] = str(folder), 0

    def _open(self, path: Path) -> None:
        self._context.desk.close()
        self._context.client.show_standings(str(path))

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
            button("files/all", whole, _("Open all in this folder"), partial(self._open, self._folder)),
            *pager,
        ]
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
            parts += empty(body, "mask", _("No record or archive is in this folder."))
        return tuple(parts)
