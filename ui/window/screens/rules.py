"""The rules in brief, and the keys."""

from functools import partial

from languages import N_, _, pgettext
from p2pliar.games import all_specs, spec_of
from p2pliar.games.values import Options
from ui.present.table.rules import changed_options, setting
from ui.window.desk import Desk
from ui.window.kit import theme
from ui.window.kit.elements import Element, Elements, Layer, Text
from ui.window.kit.forms import choices, dialog
from ui.window.kit.geometry import Rect
from ui.window.kit.widgets import caption
from ui.window.paint.typeset import height_of
from ui.window.screens.bars import Tool

_KEYS = (
    (
        N_("Moving about"),
        N_("Tab and the arrow keys move the blue ring. Enter or Space presses what is inside it."),
    ),
    (
        N_("Shortcuts"),
        N_("A letter or digit printed on a button presses it. Rest on any other button to see its key."),
    ),
    (N_("Going back"), N_("Esc closes a dialog, leaves a text field, or opens the menu at the table.")),
    (N_("Lists"), N_("Page Up, Page Down and the mouse wheel turn the pages.")),
    (N_("Anywhere"), N_("F1 or ? shows the rules. F11 fills the screen.")),
    (
        N_("At the table"),
        N_(
            "H shows what has happened, T opens the chat, M mutes, F2 shows the checks, and F3 the "
            "phones’ code."
        ),
    ),
    (N_("In a replay"), N_("Left and Right step, Home and End jump, P plays, and B goes to the next bluff.")),
)


def rules_tool(desk: Desk, game: str, options: Options | None = None) -> Tool:
    return Tool(
        "rules",
        pgettext("how to play", "Rules"),
        "book",
        partial(open_rules, desk, game, options),
        "f1",
        _("How to play"),
    )


def open_rules(desk: Desk, game: str, options: Options | None = None) -> None:
    desk.texts["rules"] = game
    desk.open(partial(_rules, desk, game, options))


def _rules(desk: Desk, playing: str, options: Options | None) -> Layer:
    page = desk.texts["rules"]
    summary = _KEYS if page == "keys" else spec_of(page).summary
    sections = tuple((_(heading), _(words)) for heading, words in summary)
    if page == playing and options:
        changed = [
            f"{setting(each, options[each.name])} ({_(each.meaning)})"
            for each in changed_options(page, options)
        ]
        sections += ((_("At this table"), " · ".join(changed)),) if changed else ()

    def fill(body: Rect) -> Elements:
        tabs, room = body.cut_top(38, 22)
        offered = [
            *((each.name, _(each.title)) for each in all_specs()),
            ("keys", pgettext("keyboard", "Keys")),
        ]
        turn = choices("rules", tabs, offered, page, lambda name: desk.texts.update(rules=name))
        return (*turn, *_sections(room, sections))

    return dialog(_("How to play"), 980, 590, desk.close, fill)


def _sections(room: Rect, sections: tuple[tuple[str, str], ...]) -> Elements:
    for size in range(theme.LARGE - 1, theme.TINY - 1, -1):
        heights = [height_of(words, room.width - 190, size) for _, words in sections]
        if sum(heights) + size * len(sections) <= room.height:
            break
    parts: list[Element] = []
    for (heading, words), height in zip(sections, heights, strict=True):
        row, room = room.cut_top(height, size)
        left, right = row.cut_left(180, 10)
        parts += [caption(left.cut_top(size * 1.3)[0], heading), Text(right, words, size, anchor="top")]
    return tuple(parts)
