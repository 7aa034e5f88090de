"""The notebook. With hints off it is only the list of the public texts, with the player's own notes."""

from collections.abc import Iterator, Sequence

from p2pliar.games.lair.cards import cards_of, pair_of
from p2pliar.games.lair.notes import CardPlace
from ui.present.lair import notebook
from ui.present.lair.cards import latest_deed, origin, own_note, place, story
from ui.present.lair.claims import name_of_claim, wins_if
from ui.present.lair.notebook import NotebookLabel, NotebookTab
from ui.present.language import _, sentences, standing_alone
from ui.window.kit import theme
from ui.window.kit.actions import EditNote
from ui.window.kit.elements import Box, Control, Element, Layer, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.look import roomy
from ui.window.kit.theme import Face
from ui.window.kit.widgets import Style, avatar, button, caption, panel
from ui.window.paint.typeset import width_of
from ui.window.scenes.fittings import words
from ui.window.scenes.lair.cards import NOTE_PAPER, truth_tag
from ui.window.scenes.lair.emblems import draw_emblem
from ui.window.scenes.lair.prompts import outlook_pill
from ui.window.scenes.lair.reading import Reading

_COVER = Rect(60, 56, 1160, 676)
_PAGE = Rect(76, 122, 1128, 556)
_ROW = 50
_RULE = theme.faded(theme.INK_MUTED, 0.25)


def draw_notebook(reading: Reading) -> Layer:
    tabs = notebook.tabs(reading.known)
    tab = reading.bookmark.tab if reading.bookmark.tab in tabs else NotebookTab.CARDS
    title = notebook.notebook_title(reading.known)
    parts: list[Element] = [
        panel(_COVER),
        words(Rect(84, 68, 200, 44), title, theme.HEADING, face=Face.DISPLAY, align="left"),
        Box(_PAGE, theme.PAPER, 10),
        button(
            "shut", Rect(1074, 68, 130, 44), _("Close"), reading.turning_to(None), hotkey="escape", first=True
        ),
    ]
    if len(tabs) > 1:
        for number, (each, spot) in enumerate(
            zip(tabs, Rect(340, 68, 600, 44).line_up(len(tabs), 150, 8), strict=True)
        ):
            style: Style = "chosen" if each == tab else "plain"
            parts.append(
                button(
                    f"tab-{each.name.title()}",
                    spot,
                    each.text,
                    reading.turning_to(each),
                    style,
                    hotkey=str(number + 1),
                )
            )
    parts += {NotebookTab.CARDS: _cards, NotebookTab.ROUNDS: _rounds, NotebookTab.CLAIMS: _claims}[tab](
        reading
    )
    return Layer(_COVER, tuple(parts), modal=True)


def _pager(reading: Reading, tab: NotebookTab, pages: int, footnote: str) -> Iterator[Element]:
    page = min(reading.bookmark.page, pages - 1)
    yield words(Rect(84, 686, 860, 38), footnote, theme.SMALL, theme.MUTED, align="left")
    if pages > 1:
        yield words(
            Rect(1040, 686, 116, 38),
            _("Page {page} of {pages}").format(page=page + 1, pages=pages),
            theme.SMALL,
        )
        for x, step, side in ((992, -1, "left"), (1160, 1, "right")):
            action = reading.turning_to(tab, page + step) if 0 <= page + step < pages else None
            tip = _("Next page") if step > 0 else _("Previous page")
            yield button(f"page-{side}", Rect(x, 686, 44, 38), "", action, symbol=side, hotkey=side, tip=tip)


def _cards(reading: Reading) -> Iterator[Element]:
    view = reading.view
    own, lying = {held.card for held in view.hand}, {laid.card for laid in view.table}

    def remoteness(pair: int) -> tuple[bool, bool, bool]:
        cards = cards_of(pair)
        gone = all(note and note.place is CardPlace.GONE for note in map(reading.known.note, cards))
        return own.isdisjoint(cards), lying.isdisjoint(cards), gone

    rows = _PAGE.inset(10, 3).stack(_ROW)
    pairs = sorted(range(len(view.pairs)), key=remoteness)
    pages = [pairs[start : start + len(rows)] for start in range(0, len(pairs), len(rows))]
    for pair, row in zip(pages[min(reading.bookmark.page, len(pages) - 1)], rows, strict=False):
        emblem, rest = row.cut_left(44, 6)
        if row is not rows[0]:
            yield Box(row.cut_top(1)[0], _RULE, 0)
        yield from draw_emblem(emblem.centred(32, 32), pair)
        for card, cell in zip(cards_of(pair), rest.inset(0, 2).columns(2, 14), strict=True):
            yield _entry(reading, "entry", cell, card)
    invite = "" if view.you is None else _("Click a card to write a private note on it.")
    yield from _pager(reading, NotebookTab.CARDS, len(pages), sentences(NotebookLabel.PAIRS.text, invite))


def _entry(reading: Reading, zone: str, cell: Rect, card: str) -> Control:
    view, note = reading.view, reading.sitting.notes.get(card, "")
    room = cell.inset(6, 2)
    above, below = room.cut_right(roomy(66, 3))[1].cut_top(22)
    deeds = story(reading.known, reading.cast, card)
    facts = [
        standing_alone(place(reading.known, reading.cast, card)),
        *([] if note else latest_deed(reading.known, reading.cast, card)),
    ]
    tip = [origin(reading.known, reading.cast, card), *deeds, own_note(note)]
    if not (note or any(facts)):
        above = above.moved(0, below.height / 2)
    parts: list[Element] = [
        Text(above, view.text(card), theme.BODY, theme.INK, Face.SERIF, smallest=theme.TINY),
        *truth_tag(room.right, room.centre[1], reading.known.truth(card)),
    ]
    if note:
        slip, below = below.cut_right(min(270, width_of(note, theme.TINY, Face.STRONG) + 30), 6)
        parts += [Box(slip, NOTE_PAPER, 5), icon("pencil", Rect(slip.x + 4, slip.y + 3, 14, 14), theme.INK)]
        parts.append(Text(slip.cut_left(22)[1], note, theme.TINY, theme.INK, Face.STRONG, elide=True))
    parts.append(Text(below, " · ".join(facts), theme.TINY, theme.INK_MUTED, elide=True))
    action = None if view.you is None else EditNote(card, view.text(card))
    return Control(f"{zone}:{card}", cell, tuple(parts), action, tip="\n".join(filter(None, tip)), radius=6)


def _rounds(reading: Reading) -> Iterator[Element]:
    """A page for each round, latest first: who laid what, and who took what, both in order."""
    pages = list(notebook.rounds(reading.known))
    page = pages[min(reading.bookmark.page, len(pages) - 1)]
    for listing, column in zip(page, _PAGE.inset(20, 8).columns(2, 30), strict=True):
        head, body = column.cut_top(30)
        yield caption(head, listing.title, theme.WINE)
        yield from _order(reading, body, listing.turns)
    yield from _pager(reading, NotebookTab.ROUNDS, len(pages), NotebookLabel.ROUNDS.text)


def _order(reading: Reading, body: Rect, turns: Sequence[tuple[int, str]]) -> Iterator[Element]:
    for (seat, card), row in zip(turns, body.rows(max(11, len(turns))), strict=False):
        sitter = reading.sitting.sitters[seat]
        disc, rest = row.cut_left(26, 8)
        name, rest = rest.cut_left(110, 8)
        emblem, rest = rest.cut_left(26, 10)
        yield Box(row.cut_top(1)[0], _RULE, 0)
        yield from avatar(disc, seat, sitter.name, bot=sitter.bot)
        yield words(name, reading.cast.label(seat), theme.SMALL, theme.INK, Face.STRONG, "left")
        if not card:
            yield words(rest, NotebookLabel.TO_COME.text, theme.SMALL, theme.INK_MUTED, Face.ITALIC, "left")
            continue
        yield from draw_emblem(emblem.centred(26, 26), pair_of(card))
        yield words(
            rest.cut_right(roomy(70, 3))[1],
            reading.view.text(card),
            theme.SMALL,
            theme.INK,
            Face.SERIF,
            "left",
        )
        yield from truth_tag(rest.right, rest.centre[1], reading.known.truth(card))


def _claims(reading: Reading) -> Iterator[Element]:
    """A page for each claim, or more if the cards that could sink it need them."""
    head, body = _PAGE.inset(20, 10).cut_top(84)
    cells = [cell for row in body.inset(-10, 0).stack(_ROW) for cell in row.columns(2, 6)]
    pages = [
        (outlook, outlook.threats[start : start + len(cells)])
        for outlook in reading.known.outlooks
        for start in range(0, max(1, len(outlook.threats)), len(cells))
    ]
    outlook, threats = pages[min(reading.bookmark.page, len(pages) - 1)]
    title, meaning = head.cut_top(40)
    yield words(
        title.cut_left(400)[0],
        standing_alone(name_of_claim(outlook.claim)),
        theme.HEADING,
        theme.WINE,
        Face.DISPLAY,
        "left",
    )
    yield from outlook_pill(reading, (title.right - roomy(90, 5), title.centre[1]), outlook)
    yield words(meaning.cut_top(28)[0], wins_if(outlook.claim), theme.BODY, theme.INK, align="left")
    for card, cell in zip(threats, cells, strict=False):
        emblem, rest = cell.cut_left(34)
        yield Box(cell.cut_top(1)[0], _RULE, 0)
        yield from draw_emblem(emblem.centred(30, 30), pair_of(card))
        yield _entry(reading, "threat", rest.inset(0, 2), card)
    yield from _pager(reading, NotebookTab.CLAIMS, len(pages), NotebookLabel.THREATS.text)
