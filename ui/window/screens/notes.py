"""A private note on a card."""

from functools import partial

from languages import N_, _, standing_alone
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Elements, Text
from ui.window.kit.forms import dialog, field
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, card_paper

_NOTE_LIMIT = 120
# Translators: four small buttons that write a note on a card. About 16 letters each.
_QUICK_NOTES = (N_("true"), N_("a lie"), N_("probably true"), N_("probably a lie"))


def open_note(context: Context, card: str, words: str, note: str) -> None:
    desk = context.desk
    desk.texts["note"] = note

    def save(text: str | None = None) -> None:
        (context.guide or context.client).set_note(card, desk.texts["note"].strip() if text is None else text)
        desk.close()

    def fill(body: Rect) -> Elements:
        paper, body = body.cut_top(84, 16)
        typed, quick, foot = body.rows(3, 12)
        return (
            card_paper(paper),
            Text(
                paper.inset(16, 8), words, theme.LARGE, theme.INK, Face.SERIF, "centre", smallest=theme.TINY
            ),
            field(
                "note/text",
                typed,
                desk.entry("note", _NOTE_LIMIT, save),
                _("Only you can read this"),
                first=True,
            ),
            *(
                button(
                    f"note/{text}", place, standing_alone(_(text)), partial(save, _(text)), size=theme.SMALL
                )
                for text, place in zip(_QUICK_NOTES, quick.inset(0, 3).columns(4, 6), strict=True)
            ),
            button("note/erase", foot.cut_left(140)[0], _("Erase"), partial(save, "") if note else None),
            button("note/save", foot.cut_right(160)[0], _("Save"), save, "primary"),
        )

    desk.open(lambda: dialog(_("Your note"), 580, 352, desk.close, fill))
