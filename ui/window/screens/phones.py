"""The code that phones scan."""

from functools import lru_cache, partial
from itertools import groupby

import segno

from languages import _
from p2pliar.client.state import TableState
from ui.present.table.phones import PhoneLabel, no_code, short_address, trust_note
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Box, Control, Element, Elements, Layer, Outlines, Shape, Text
from ui.window.kit.forms import dialog, empty, labelled, switch
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button
from ui.window.screens.bars import Tool


def phones_tool(context: Context) -> Tool:
    return Tool("phones", "", "phone", partial(open_phones, context), "f3", PhoneLabel.TITLE.text)


def open_phones(context: Context) -> None:
    context.desk.open(partial(_phones, context))


def small_code(context: Context, rect: Rect, table: TableState) -> Elements:
    words, picture = rect.cut_bottom(24, 2)
    look = join_code(picture, table.url)
    return (
        Control("code", picture, look, partial(open_phones, context), tip=PhoneLabel.ENLARGE.text),
        Text(
            words.inset(-24, 0), short_address(table), theme.TINY, theme.ON_FELT, align="centre", elide=True
        ),
    )


def _phones(context: Context) -> Layer:
    table, lobby = context.state.table or TableState(""), context.state.lobby

    def copy(url: str) -> None:
        context.desk.copy(url)
        context.desk.toast(_("The link is on the clipboard."))

    def fill(body: Rect) -> Elements:
        parts: list[Element] = []
        if lobby and lobby.leading:
            row, body = body.cut_bottom(40, 8)
            label, place = labelled(row, _("Phones may join this table"), 100)
            flip = partial(context.client.welcome_phones, not table.phones)
            parts += label, switch("phones/welcome", place, table.phones, flip)
        if why := no_code(table):
            return (*parts, *empty(body, "phone", why))
        picture, side = body.cut_left(body.height, 24)
        how, side = side.cut_top(80, 4)
        address, side = side.cut_top(64, 4)
        for key, words, url in (
            ("far", _("Copy the link for friends afar"), table.far_url),
            ("near", _("Copy the link"), table.url),
        ):
            if url:
                place, side = side.cut_bottom(40, 8)
                parts.append(button(f"phones/{key}", place, words, partial(copy, url), symbol="copy"))
        return (
            *parts,
            *join_code(picture, table.url or table.far_url),
            Text(how, PhoneLabel.HOW.text, anchor="top"),
            Text(
                address,
                short_address(table),
                theme.HEADING,
                theme.BRASS,
                Face.HEAVY,
                smallest=theme.TINY,
                elide=True,
            ),
            Text(side, trust_note(), theme.SMALL, theme.MUTED, anchor="top"),
        )

    return dialog(PhoneLabel.TITLE.text, 860, 540, context.desk.close, fill)


def join_code(rect: Rect, url: str) -> Elements:
    square = rect.centred(*[min(rect.width, rect.height)] * 2)
    return Box(square, theme.WHITE, 6), Shape(square, theme.BLACK, _dark_runs(url))


@lru_cache(maxsize=4)
def _dark_runs(url: str) -> Outlines:
    rows = [list(row) for row in segno.make_qr(url).matrix_iter(border=3)]
    step, runs = 1 / len(rows), []
    for down, row in enumerate(rows):
        top, bottom, right = down * step, (down + 1) * step, 0.0
        for dark, run in groupby(row):
            left, right = right, right + len(list(run)) * step
            if dark:
                runs.append(((left, top), (right, top), (right, bottom), (left, bottom)))
    return tuple(runs)
