"""Writing pairs for a party's deck, and saving it. A phone never leads, so it chooses no deck."""

from base64 import b64encode
from collections.abc import Iterator
from functools import partial

from p2pliar.client.cards_state import CardsState
from p2pliar.errors import UserError
from p2pliar.games.deck_text import deck_bytes
from p2pliar.games.decks import LONGEST_CARD, MOST_WRITTEN, Pair
from p2pliar.plain_text import file_safe
from p2pliar.table.decks.cards import with_pair
from ui.present.language import _
from ui.present.table import decks as words
from ui.present.table.decks import DeckPhrase
from ui.web.app.nodes import Content, button, el, icon, line, text_form
from ui.web.app.phone import Phone


def cards_button(phone: Phone, cards: CardsState) -> Content:
    if not cards.party:
        return _save_button(phone, cards) if cards.party_pairs and cards.needed else None
    show = partial(phone.open, DeckPhrase.WRITE.text, PairSheet(phone).body)
    return el(".row", button("write", show, icon("pencil"), DeckPhrase.WRITE.text))


class PairSheet:
    """One card at a time, since a phone's keyboard leaves room for no more."""

    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self._statement = ""
        self._refusal = ""

    @property
    def _cards(self) -> CardsState:
        return self._phone.state.lobby.cards if self._phone.state.lobby else CardsState()

    def body(self) -> Iterator[Content]:
        cards = self._cards
        yield el("p.small", words.writing_advice())
        if len(cards.mine) < MOST_WRITTEN:
            yield el(".pair-form", self._form())
        yield line("p.warning", self._refusal)
        yield el("ul", (self._row(pair) for pair in cards.mine))
        yield el("p.muted.small", words.party_progress(cards))
        yield _save_button(self._phone, cards) if cards.party_pairs or cards.mine else None

    def _form(self) -> Content:
        if not self._statement:
            form = text_form("statement", self._begin, DeckPhrase.EXAMPLE.text, _("Next"), LONGEST_CARD)
            return el("h3", DeckPhrase.STATEMENT.text), form
        form = text_form("opposite", self._finish, DeckPhrase.OPPOSITE.text, _("Add"), LONGEST_CARD)
        back = button("rewrite", partial(self._begin, ""), _("Change the statement"))
        # The field keeps its place among its siblings, or the phone's keyboard would close.
        above = el(".pair-form", el("p", el("bdi", self._statement)), el("h3", DeckPhrase.OPPOSITE.text))
        return above, form, el(".row", back)

    def _row(self, pair: Pair) -> Content:
        erase = partial(self._phone.client.erase_pair, pair)
        cross = button(
            f"erase/{pair.leaf.hex()}", erase, icon("cross"), look="tool", label=DeckPhrase.ERASE.text
        )
        cards = (el("p.small", el("bdi", card)) for card in (pair.statement, pair.opposite))
        return el("li.split.written", el("", cards), cross)

    def _begin(self, statement: str) -> None:
        self._statement, self._refusal = Pair(statement, "").tidied().statement, ""

    def _finish(self, opposite: str) -> None:
        pair = Pair(self._statement, opposite)
        try:
            with_pair(self._cards.mine, pair)
        except UserError as error:
            self._refusal = str(error)
        else:
            self._phone.client.write_pair(pair)
            self._begin("")


def _save_button(phone: Phone, cards: CardsState) -> Content:
    def save() -> None:
        if deck := words.party_deck(cards):
            phone.requests["download"] = f"{file_safe(deck.title)}.csv", b64encode(deck_bytes(deck)).decode()

    return el(".row", button("save-deck", save, DeckPhrase.SAVE.text))
