"""Lair's cards in words, with what the seat knows of each. With hints off, the notebook is never read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from p2pliar.games.lair.cards import cards_of, partner_of
from p2pliar.games.lair.notes import Action, CardNote, CardPlace
from p2pliar.games.lair.view import LairView
from ui.terminal.text import Line, Tone, heading

_MARKS = {True: "TRUE", False: "LIE", None: "?"}
_TONES = {True: Tone.GOOD, False: Tone.BAD, None: Tone.PLAIN}
_DEEDS = {Action.DRAWN: "had to lay"}
_TEXT_COLUMN = 10
_MOST_GUESSES = 3


@dataclass(frozen=True)
class LairPages:
    view: LairView
    names: Sequence[str]
    notes: Mapping[str, str]
    hints: bool

    def named(self, seats: Iterable[int], between: str = ", ") -> str:
        return between.join("you" if seat == self.view.you else self.names[seat] for seat in seats)

    def card(self, card: str, indent: int = 0) -> Line:
        laid_by = [each.seat for each in self.view.table if each.card == card and each.seat is not None]
        remarks = [f"laid by {self.named(laid_by)}"] * bool(laid_by)
        if self.hints and (where := self._place(self.view.notebook.partner(card))):
            remarks.append(f"{partner_of(card)} is {where}")
        return self._line(card, remarks, indent)

    def every_card(self) -> list[Line]:
        cards = (card for pair in range(len(self.view.pairs)) for card in cards_of(pair))
        return [*heading("The cards of this match"), *(self._line(card, [], 2) for card in cards)]

    def notebook(self) -> list[Line]:
        book = self.view.notebook
        lines = heading("Notebook")
        for note in book.cards:
            remarks = [self._place(note) or "not seen"]
            if note.truth is None and len(note.dealt_to) == 1:
                remarks.append(f"dealt to {self.named(note.dealt_to)}")
            lines.append(self._line(note.card, remarks, 2))
        for number in sorted({step.round for step in book.history}):
            deeds = (
                f"{self.named([step.seat])} {_DEEDS.get(step.action, step.action)} {step.card}"
                for step in book.history
                if step.round == number
            )
            lines.append(Line(f"Round {number}: {', '.join(deeds)}."))
        for label, order in (("Laying", book.laying_order), ("Reclaiming", book.reclaim_order)):
            lines += [Line(f"{label} order: {self.named(order)}.")] * bool(order)
        return lines + self.outlooks()

    def outlooks(self) -> list[Line]:
        lines = []
        for outlook in self.view.notebook.outlooks:
            threats = ", ".join(outlook.threats)
            if outlook.doomed:
                words, tone = f"can be sunk for certain{f', by {threats}' if threats else ''}", Tone.BAD
            elif threats:
                words, tone = f"could be sunk by {threats}", Tone.WARNING
            else:
                words, tone = "is sure to hold", Tone.GOOD
            lines.append(Line(f"Made now, your {outlook.claim} claim {words}.", tone))
        return lines

    def _line(self, card: str, remarks: Sequence[str], indent: int) -> Line:
        truth = self.truth(card)
        own = [f"your note: {self.notes[card]}"] if card in self.notes else []
        aside = f" ({'; '.join([*remarks, *own])})" if remarks or own else ""
        text = f"{' ' * indent}{card:>3}  {_MARKS[truth]:4} {self.view.text(card)}{aside}"
        return Line(text, _TONES[truth], hang=indent + _TEXT_COLUMN)

    def truth(self, card: str) -> bool | None:
        view = self.view
        if self.hints:
            return view.notebook.note(card).truth
        known = {each.card: each.truth for seat in view.seats for each in seat.hand}
        known |= {each.card: each.truth for each in view.table}
        known |= {each.card: each.truth for each in (view.clash.hand if view.clash else ())}
        return known.get(card)

    def _place(self, note: CardNote) -> str:
        seat = self.named([] if note.seat is None else [note.seat])
        match note.place:
            case CardPlace.HELD:
                return f"with {seat}"
            case CardPlace.TABLE:
                return f"ON THE TABLE{f', from {seat}' if seat else ''}"
            case CardPlace.GONE:
                return "gone"
        others = len(self.view.seats_in) - 1
        narrowed = 0 < len(note.maybe_with) <= _MOST_GUESSES and len(note.maybe_with) < others
        return f"perhaps with {self.named(note.maybe_with, ' or ')}" if narrowed else ""
