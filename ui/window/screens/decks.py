"""The dialog for Lair's cards: the leader chooses a deck, and at a party everyone writes pairs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from languages import LANGUAGES
from p2pliar.client.cards_state import CardsState
from p2pliar.client.state import LobbyState
from p2pliar.errors import UserError
from p2pliar.games.deck_text import parse_deck
from p2pliar.games.decks import LONGEST_CARD, MOST_WRITTEN, OwnDeck, Pair
from p2pliar.plain_text import harmless
from p2pliar.storage.deck_files import (
    DeckFile,
    may_be_deck,
    open_deck,
    recent_decks,
    save_deck,
    shipped_decks,
)
from p2pliar.table.decks.cards import with_pair
from ui.present.language import _
from ui.present.table import decks as words
from ui.present.table.decks import DeckPhrase
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Elements, Layer, Text
from ui.window.kit.forms import choices, dialog, field, stepper, switch
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, caption
from ui.window.screens.bars import Tool
from ui.window.screens.file_picker import FilePicker, Sought

_LONGEST_PATH = 1000
_ROW = 40
_SUMMARY, _CHOOSING, _WRITING = 60, 208, 354


def cards_tools(context: Context, lobby: LobbyState) -> list[Tool]:
    """None where there is nothing to choose, to write or to save."""
    cards = lobby.cards
    if not (cards.needed and (lobby.leading or cards.party or cards.party_pairs)):
        return []
    label = DeckPhrase.WRITE if cards.party and not lobby.leading else DeckPhrase.CARDS
    tip, ink = (DeckPhrase.WRITE.text, theme.BRASS) if cards.party else (_("Choose a deck"), theme.TEXT)
    return [Tool("cards", label.text, "pencil", partial(open_cards, context), "f6", tip, ink)]


def shipped_deck_stepper(
    rect: Rect, chosen: OwnDeck | None, choose: Callable[[OwnDeck | None], None]
) -> Elements:
    """For a match against bots, which begins without a lobby."""
    decks = list(shipped_decks().items())
    at = [deck for _code, deck in decks].index(chosen)
    less, more = (partial(choose, decks[(at + step) % len(decks)][1]) for step in (-1, 1))
    label = _("Cards: {language}").format(language=LANGUAGES.get(decks[at][0], decks[at][0]))
    return stepper("setup/deck", rect, label, less, more)


def open_cards(context: Context) -> None:
    context.desk.texts["deck/guess"] = ""
    context.desk.open(DeckDialog(context).layer)


class DeckDialog:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._desk = context.desk
        self._recent = recent_decks(3) if context.state.lobby and context.state.lobby.leading else []

    def layer(self) -> Layer:
        lobby = self._context.state.lobby
        cards, leading = (lobby.cards, lobby.leading) if lobby else (CardsState(), False)
        height = 96 + _SUMMARY + _CHOOSING * leading + _WRITING * cards.party + theme.CONTROL_HEIGHT

        def fill(body: Rect) -> Elements:
            summary, body = body.cut_top(_SUMMARY)
            choosing, body = body.cut_top(_CHOOSING * leading)
            foot, writing = body.cut_bottom(theme.CONTROL_HEIGHT)
            warning = words.deck_trouble(cards) or self._desk.texts.get("deck/guess", "")
            said, ink = warning or words.deck_in_play(cards), theme.BRASS if warning else theme.TEXT
            save = self._refusable(partial(self._save, cards)) if cards.party_pairs or cards.mine else None
            saving = button("deck/save", foot.cut_left(300)[0], DeckPhrase.SAVE.text, save, symbol="export")
            return (
                Text(summary.cut_bottom(8)[1], said, colour=ink, smallest=theme.TINY, elide=True),
                *(self._choosing(choosing, cards) if leading else ()),
                *(self._writing(writing, cards) if cards.party else ()),
                *([saving] if cards.party or save else []),
                button("deck/done", foot.cut_right(160)[0], _("Done"), self._desk.close, "primary"),
            )

        return dialog(DeckPhrase.CARDS.text, 960, height, self._desk.close, fill)

    def _choosing(self, rect: Rect, cards: CardsState) -> Elements:
        shipped, own, hint, party = rect.stack(_ROW, 10)[:4]
        decks = shipped_decks()
        titles = {(deck.title, len(deck.pairs)) if deck else ("", 0): code for code, deck in decks.items()}
        offered = [(code, LANGUAGES.get(code, code)) for code in decks]
        offered += [(str(path), harmless(path.name)[:20]) for path in self._recent]
        paste, own = own.cut_right(220, theme.GAP)
        load, typed = own.cut_right(140, theme.GAP)
        path = self._desk.texts.get("deck/path", "").strip()
        flip = partial(self._context.client.set_party_deck, not cards.party)
        place, label = party.cut_right(130, theme.GAP)
        name, meaning = label.cut_left(190, theme.GAP)
        return (
            *choices("deck", shipped, offered, titles.get((cards.title, cards.size), ""), self._open),
            field(
                "deck/path",
                typed,
                self._desk.entry("deck/path", _LONGEST_PATH, self._open_typed),
                _("The path of a CSV or text file"),
            ),
            button("deck/open", load, _("Open") if path else _("Browse"), self._open_typed),
            button("deck/paste", paste, _("Paste a deck"), self._refusable(self._paste), symbol="copy"),
            Text(hint, DeckPhrase.FORMAT.text, theme.SMALL, theme.MUTED, anchor="top", smallest=theme.TINY),
            Text(name, DeckPhrase.PARTY.text, face=Face.STRONG, smallest=theme.TINY),
            Text(meaning, DeckPhrase.PARTY_MEANING.text, theme.SMALL, theme.MUTED, smallest=theme.TINY),
            switch("deck/party", place, cards.party, flip),
        )

    def _writing(self, rect: Rect, cards: CardsState) -> Elements:
        desk, add = self._desk, self._refusable(partial(self._add, cards))
        head, rect = rect.cut_top(24)
        advice, rect = rect.cut_top(44, 4)
        form, rect = rect.cut_top(_ROW, 10)
        place, form = form.cut_right(170, theme.GAP)
        first, second = form.columns(2, theme.GAP)
        progress, rect = rect.cut_bottom(44)

        def onward() -> None:
            desk.focus_request = "deck/opposite"

        statement = desk.entry("deck/statement", LONGEST_CARD, onward)
        opposite = desk.entry("deck/opposite", LONGEST_CARD, add)
        parts: list[Element] = [
            caption(head, DeckPhrase.WRITE.text),
            Text(advice, words.writing_advice(), theme.SMALL, theme.MUTED, smallest=theme.TINY),
            field("deck/statement", first, statement, DeckPhrase.EXAMPLE.text, first=True),
            field("deck/opposite", second, opposite, DeckPhrase.COUNTEREXAMPLE.text),
            button("deck/add", place, DeckPhrase.ADD.text, add, symbol="plus", size=theme.SMALL),
            Text(progress, words.party_progress(cards), theme.SMALL, theme.MUTED, smallest=theme.TINY),
        ]
        for number, row in enumerate(rect.rows(MOST_WRITTEN, 4)):
            parts.append(Box(row, theme.faded(theme.RAISED, 0.4), 6))
            for pair in cards.mine[number : number + 1]:
                cross, room = row.cut_right(36)
                erase, tip = partial(self._context.client.erase_pair, pair), DeckPhrase.ERASE.text
                parts += [
                    Text(cell, card, theme.SMALL, smallest=theme.TINY, elide=True, quoted=True)
                    for card, cell in zip(
                        (pair.statement, pair.opposite), room.inset(12, 0).columns(2, 12), strict=True
                    )
                ]
                parts.append(
                    button(f"deck/erase/{number}", cross, "", erase, "quiet", symbol="cross", tip=tip)
                )
        return tuple(parts)

    def _refusable(self, action: Callable[[], None]) -> Callable[[], None]:
        def attempt() -> None:
            # An earlier refusal would seem to be this attempt's, and would cover what came of it.
            self._desk.toasts = [toast for toast in self._desk.toasts if not toast.error]
            try:
                action()
            except UserError as error:
                self._desk.toast(str(error), error=True)

        return attempt

    def _use(self, opened: DeckFile) -> None:
        guess = opened.guessed_card
        self._desk.texts["deck/guess"] = words.guessed_encoding(guess) if guess else ""
        self._context.client.set_deck(opened.deck)

    def _open(self, choice: str | Path) -> None:
        self._refusable(lambda: self._use(open_deck(str(choice))))()

    def _open_typed(self) -> None:
        if path := self._desk.texts.get("deck/path", "").strip():
            self._open(path)
        else:
            sought = Sought(_("Choose a deck"), _("No CSV or text file is in this folder."), may_be_deck)
            back = partial(self._desk.open, self.layer)
            self._desk.open(FilePicker(self._context, sought, self._open, back))

    def _paste(self) -> None:
        clipboard = self._desk.clipboard
        if not (text := clipboard.get_clipboard_text() if clipboard else "").strip():
            raise UserError(_("There is no text on the clipboard. Copy the deck’s rows first."))
        self._use(DeckFile(parse_deck(text)))

    def _add(self, cards: CardsState) -> None:
        texts = self._desk.texts
        pair = Pair(texts.get("deck/statement", ""), texts.get("deck/opposite", ""))
        with_pair(cards.mine, pair)  # What is refused stays in the fields.
        self._context.client.write_pair(pair)
        texts["deck/statement"] = texts["deck/opposite"] = ""
        self._desk.focus_request = "deck/statement"

    def _save(self, cards: CardsState) -> None:
        if deck := words.party_deck(cards):
            self._desk.toast(words.deck_saved(harmless(str(save_deck(deck)))))
