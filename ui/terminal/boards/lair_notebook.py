"""Lair's cards as lines, each with what the seat knows of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from p2pliar.games.lair.cards import cards_of
from p2pliar.games.values import Move
from ui.present.cast import CastList
from ui.present.lair import notebook
from ui.present.lair.cards import laid_by, origin, own_note, partner_place, place
from ui.present.lair.claims import Prospect, outlook_sentence, prospect_of
from ui.present.lair.knowledge import CardFlag, Knowledge
from ui.present.lair.notebook import NotebookLabel
from ui.present.lair.standing import LairLabel
from ui.present.language import series, standing_alone
from ui.terminal.text import TextLine, Tone, heading

_TONES = {True: Tone.GOOD, False: Tone.BAD, None: Tone.PLAIN}
_PROSPECT_TONES = {Prospect.SAFE: Tone.GOOD, Prospect.THREATENED: Tone.WARNING}
_TEXT_COLUMN = 10


@dataclass(frozen=True)
class LairPages:
    known: Knowledge
    cast: CastList
    notes: Mapping[str, str]
    moves: Sequence[Move]

    def card(self, card: str, indent: int = 0) -> TextLine:
        flag = self._flag(card)
        remarks = [
            flag.text.upper() if flag else "",
            *(laid_by(self.cast, each.seat) for each in self.known.view.table if each.card == card),
            partner_place(self.known, self.cast, card),
        ]
        return self._line(card, remarks, indent)

    def every_card(self) -> list[TextLine]:
        return [*heading(NotebookLabel.PAIRS.text), *(self._line(card, [], 2) for card in self._cards())]

    def notebook(self) -> list[TextLine]:
        known, cast = self.known, self.cast
        lines = heading(notebook.notebook_title(known))
        for card in self._cards():
            dealt = origin(known, cast, card) if known.truth(card) is None else ""
            lines.append(self._line(card, [standing_alone(place(known, cast, card)), dealt], 2))
        for lists in reversed(list(notebook.rounds(known))):
            for each in (each for each in lists if each.turns):
                turns = [
                    f"{cast.label(seat)} {card or NotebookLabel.TO_COME.text}" for seat, card in each.turns
                ]
                lines.append(TextLine(f"{each.title} · {series(turns)}"))
        return lines + self.outlooks()

    def outlooks(self) -> list[TextLine]:
        lines = []
        for outlook in self.known.outlooks:
            threats = f" [{series(outlook.threats)}]" if outlook.threats else ""
            tone = _PROSPECT_TONES.get(prospect_of(self.known, outlook), Tone.BAD)
            lines.append(TextLine(outlook_sentence(self.known, outlook) + threats, tone))
        return lines

    def _cards(self) -> list[str]:
        return [card for pair in range(len(self.known.view.pairs)) for card in cards_of(pair)]

    def _flag(self, card: str) -> CardFlag | None:
        known, view = self.known, self.known.view
        shown = [held.card for held in view.seats[view.trial.seat].hand] if view.trial else []
        if card in shown:
            return known.flag_on_trial(card, shown)
        if view.you is not None and known.is_own(card):
            return known.flag_in_hand(card, view.you, self.moves)
        return known.flag_on_offer(card, self.moves)

    def _line(self, card: str, remarks: Sequence[str], indent: int) -> TextLine:
        truth = self.known.truth(card)
        mark = "?" if truth is None else (LairLabel.TRUE if truth else LairLabel.LIE).text
        aside = " · ".join(filter(None, [*remarks, own_note(self.notes.get(card, ""))]))
        text = f"{' ' * indent}{card:>3}  {mark:4} {self.known.view.text(card)}"
        return TextLine(f"{text} ({aside})" if aside else text, _TONES[truth], hang=indent + _TEXT_COLUMN)
