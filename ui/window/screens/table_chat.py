"""Chat during a match. It keeps to the top bar, so that it never covers a seat or a card."""

from functools import partial

from languages import _
from p2pliar.client.state import ChatLine, TableState
from ui.window.kit import theme
from ui.window.kit.elements import Control, Elements, Text
from ui.window.kit.forms import dialog
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.paint.typeset import width_of
from ui.window.play import MatchOnScreen
from ui.window.screens.company import chat, chat_field
from ui.window.screens.sidelines import reaction_pills

_LINE = 19
_LONGEST_NAME = 130


def flip_chat(play: MatchOnScreen) -> None:
    play.chat_open = not play.chat_open
    play.context.desk.focus_request = "chat/line" if play.chat_open else ""


def chat_strip(play: MatchOnScreen, rect: Rect) -> Elements:
    """The last two lines and, while the chat is open, a field."""
    table = play.context.state.table
    parts: Elements = ()
    if play.chat_open:
        place, rect = rect.cut_right(theme.GAP)[1].cut_right(380, theme.GAP)
        parts = chat_field(play.context, "chat/line", place)
    if reactions := reaction_pills(play.context, rect):
        return (*reactions, *parts)
    if not table or not table.chat:
        return parts
    latest, rect = table.chat[-2:], rect.centred(rect.width, 2 * _LINE + 2)
    rows = rect.centred(rect.width - 16, _LINE * len(latest)).rows(len(latest))
    look = tuple(text for line, row in zip(latest, rows, strict=True) for text in _line(row, line))
    return (Control("chat/all", rect, look, partial(_open_all, play), tip=_("Read all of the chat")), *parts)


def _line(rect: Rect, line: ChatLine) -> Elements:
    name, words = rect.cut_left(min(_LONGEST_NAME, width_of(line.name, theme.SMALL, Face.STRONG) + 1), 8)
    return (
        Text(
            name, line.name, theme.SMALL, theme.BRASS if line.mine else theme.FOCUS, Face.STRONG, elide=True
        ),
        Text(words, line.text, theme.SMALL, elide=True, quoted=True),
    )


def _open_all(play: MatchOnScreen) -> None:
    context = play.context

    def fill(body: Rect) -> Elements:
        return chat(context, body, context.state.table or TableState(""), first=True)

    context.desk.open(lambda: dialog(_("At this table"), 720, 600, context.desk.close, fill))
