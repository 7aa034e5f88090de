"""The lobby's commands for Lair's cards."""

from p2pliar.client.cards_state import CardsState
from p2pliar.client.state import LobbyState
from p2pliar.desktop.client import DesktopClient
from p2pliar.errors import UserError
from p2pliar.games.deck_text import MOST_BYTES, parse_deck
from p2pliar.games.decks import Pair
from p2pliar.games.spelling import listed
from p2pliar.plain_text import harmless
from p2pliar.storage.deck_files import open_deck, save_deck, shipped_languages
from p2pliar.table.decks.cards import with_pair
from ui.present.language import _
from ui.present.table import decks as words
from ui.present.table.decks import DeckPhrase
from ui.terminal.arguments import number, switched_on
from ui.terminal.display import Display
from ui.terminal.keyboard import Typed
from ui.terminal.screen import TypedCommand
from ui.terminal.text import TextLine, Tone

_END_OF_PASTE = "."


class DeckCommands:
    def __init__(self, client: DesktopClient, display: Display) -> None:
        self._client = client
        self._display = display
        self._paste: str | None = None
        self._shown: list[TextLine] = []

    def commands(self, lobby: LobbyState) -> list[TypedCommand]:
        cards, commands = lobby.cards, []
        if lobby.leading and cards.needed:
            choosing = _("a file of pairs, or {languages}").format(languages=listed(shipped_languages()))
            commands += [
                TypedCommand("deck FILE|LANGUAGE", choosing, self._choose),
                TypedCommand("paste", _("paste a deck’s rows"), lambda _: self._begin_paste()),
                TypedCommand(
                    "party-deck on|off",
                    DeckPhrase.PARTY_MEANING.text,
                    lambda text: self._client.set_party_deck(switched_on(text)),
                ),
            ]
        if cards.party:
            commands += [
                TypedCommand("write CARD / OPPOSITE", _("add a pair"), lambda text: self._write(cards, text)),
                TypedCommand("erase N", _("take a pair back"), lambda text: self._erase(cards, text)),
            ]
        if cards.party_pairs or cards.mine:
            commands.append(TypedCommand("save-deck", DeckPhrase.SAVE.text, lambda _: self._save(cards)))
        return commands

    def catch_up(self, cards: CardsState) -> None:
        """Prints this player's pairs again when they have changed."""
        lines = [
            TextLine(f"  {place}. {pair.statement} / {pair.opposite}", hang=5)
            for place, pair in enumerate(cards.mine, start=1)
        ]
        if not lines:
            # Not translated: the command is typed.
            example = f"write {DeckPhrase.EXAMPLE.text} / {DeckPhrase.COUNTEREXAMPLE.text}"
            lines = [TextLine(words.writing_advice()), TextLine(f"  {example}", Tone.FAINT)]
        lines = [TextLine(), TextLine(DeckPhrase.WRITE.text, Tone.STRONG), *lines] if cards.party else []
        if lines != self._shown:
            self._shown = lines
            self._display.show(lines)

    def takes(self, typed: Typed) -> bool:
        """Whether the line is part of a paste, and so no command."""
        if self._paste is None:
            return False
        rows = (typed.pasted or typed.text).splitlines() or [""]
        ended = rows[-1].strip() == _END_OF_PASTE
        # What is too much is refused only at the end, or its later rows would be run as commands.
        self._paste = (self._paste + "".join(f"{row}\n" for row in rows[: len(rows) - ended]))[
            : MOST_BYTES + 1
        ]
        if ended:
            text, self._paste = self._paste, None
            self._client.set_deck(parse_deck(text))
        return True

    def _begin_paste(self) -> None:
        self._paste = ""
        self._display.say(DeckPhrase.FORMAT.text)
        self._display.say(_("Paste the rows, and then type a full stop on a line of its own."), Tone.QUESTION)

    def _choose(self, text: str) -> None:
        opened = open_deck(text)
        if opened.guessed_card:
            self._display.say(words.guessed_encoding(opened.guessed_card), Tone.WARNING)
        self._client.set_deck(opened.deck)

    def _write(self, cards: CardsState, text: str) -> None:
        halves = text.split(" / " if " / " in text else "/")
        if len(halves) != 2:
            raise UserError(_("Put one slash between the statement and its opposite."))
        with_pair(cards.mine, pair := Pair(*halves))
        self._client.write_pair(pair)

    def _erase(self, cards: CardsState, text: str) -> None:
        if not 1 <= (place := number(text)) <= len(cards.mine):
            raise UserError(_("You have no pair with that number. Give one from your list."))
        self._client.erase_pair(cards.mine[place - 1])

    def _save(self, cards: CardsState) -> None:
        if deck := words.party_deck(cards):
            self._display.say(words.deck_saved(harmless(str(save_deck(deck)))), Tone.GOOD)
