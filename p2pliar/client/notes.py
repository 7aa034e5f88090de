"""The player's private notes on cards, kept with the match and never sent."""

from collections.abc import Mapping

from languages import _
from p2pliar.errors import UserError
from p2pliar.plain_text import harmless

MAX_NOTE = 300
MAX_NOTES = 1000


def with_note(notes: Mapping[str, str], card: str, text: str) -> Mapping[str, str]:
    if len(text) > MAX_NOTE or (card not in notes and len(notes) >= MAX_NOTES):
        said = _("A match keeps {notes} notes of {length} characters. Shorten or remove one.")
        raise UserError(said.format(notes=MAX_NOTES, length=MAX_NOTE))
    return {card: text for card, text in {**notes, card: harmless(text)}.items() if text}
