"""Liar's Lair as text. A card goes by its pair's number and its face, such as 7a."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from p2pliar.errors import UserError
from p2pliar.games.lair import events
from p2pliar.games.lair.cards import card_number, cards_of, pair_of
from p2pliar.games.lair.moves import CardMove, Claim, Volunteer
from p2pliar.games.lair.view import LairView
from p2pliar.games.values import Moment, Move, Prompt
from ui.present.lair import standing
from ui.present.lair.claims import wins_if
from ui.present.lair.knowledge import Knowledge
from ui.present.lair.standing import LairLabel
from ui.present.language import N_, _, series
from ui.terminal.boards.base import Board, Page
from ui.terminal.boards.lair_notebook import LairPages
from ui.terminal.menu import Choice, Menu, choice, no_words, yes_words
from ui.terminal.text import TextLine, Tone, heading

_CARD = r"0*(\d{1,2}) ?([ab])"
_CARD_MOVE = re.compile(rf"(?:(?:lay|play|take|give|put|reclaim|show|challenge) +)?{_CARD}", re.IGNORECASE)
_CARD_NOTE = re.compile(rf"{_CARD}(?:[: ]+(.*))?", re.IGNORECASE)


class LairBoard(Board[LairView]):
    # Translators: "note 7a" is typed, and stays English.
    note_meaning = N_("keep a private note; note 7a TEXT puts it on a card, and note 7a takes it off")

    def table(self, view: LairView, moves: Sequence[Move] = ()) -> list[TextLine]:
        """Without the cards that the menu for these moves will list."""
        pages, listed_below = (
            self._pages(view, moves),
            [move.card for move in moves if isinstance(move, CardMove)],
        )
        title = " · ".join(filter(None, (standing.round_title(view), standing.sudden_death(view))))
        lines = heading(title) + self._seats(view)
        if queue := standing.yet_to_move(view, self.cast):
            lines.append(TextLine(queue))
        groups = {LairLabel.TABLE.text: [each.card for each in view.table]}
        for number, seat in enumerate(view.seats):
            groups[standing.hand_title(self.cast, number)] = [each.card for each in seat.hand]
        for label, cards in groups.items():
            if unlisted := [card for card in cards if card not in listed_below]:
                lines += [
                    TextLine(f"{label}:", Tone.STRONG),
                    *(pages.card(card, indent=5) for card in unlisted),
                ]
        return lines

    def before_question(self, prompt: Prompt) -> list[TextLine]:
        view = prompt.view
        assert isinstance(view, LairView)
        lines = self.table(view, prompt.moves)
        claiming = any(isinstance(move, Claim) for move in prompt.moves)
        return lines + (self._pages(view).outlooks() if claiming else [])

    def moment(self, moment: Moment) -> list[TextLine]:
        lines, view = super().moment(moment), moment.view
        match moment.event:
            case events.RoundBegan():
                return [TextLine(), *(replace(line, tone=Tone.STRONG) for line in lines)]
            case events.Contradiction() | events.ClaimSettled() | events.SuddenDeath() | events.ClaimBegan():
                return [replace(line, tone=Tone.WARNING) for line in lines]
            case events.HandShown(_, cards) if isinstance(view, LairView):
                return [*lines, *(self._pages(view).card(card, indent=5) for card in cards)]
            case (
                events.Played(_, card)
                | events.Reclaimed(_, card)
                | events.Challenged(_, card)
                | events.Spoils(str(card))
            ):
                return [replace(line, text=f"{line.text} [{card}]") for line in lines]
        return lines

    def choices(self, view: LairView, moves: Sequence[Move]) -> Menu:
        return Menu(
            self.wording.ask(view, moves),
            tuple(self._choice(view, move, moves) for move in sorted(moves, key=_place_in_menu)),
            read=partial(_read_card, moves),
        )

    def pages(self) -> list[Page]:
        return [
            *super().pages(),
            Page(
                "notebook",
                _("all that you have seen"),
                lambda view: self._pages(view).notebook(),
                is_hint=True,
            ),
            Page("cards", _("what every card says"), lambda view: self._pages(view).every_card()),
        ]

    def note(self, text: str, view: LairView) -> tuple[str, str]:
        typed = _CARD_NOTE.fullmatch(text)
        if typed is None:
            return super().note(text, view)
        card = _card_in(typed)
        if pair_of(card) >= len(view.pairs):
            # Translators: in "Type cards", cards is a command and stays English.
            raise UserError(
                _("There is no card {card} in this match. Type cards to see them all.").format(card=card)
            )
        return card, typed[3] or ""

    def _pages(self, view: LairView, moves: Sequence[Move] = ()) -> LairPages:
        return LairPages(Knowledge(view, self.hints), self.cast, self.notes, moves)

    def _choice(self, view: LairView, move: Move, moves: Sequence[Move]) -> Choice:
        match move:
            case CardMove(card):
                return Choice(self._pages(view, moves).card(card), move)
            case Volunteer(start):
                return choice(
                    self.wording.describe(move, view), move, *(yes_words() if start else no_words())
                )
            case Claim(claim):
                # Not translated: these are typed.
                words = (claim, f"claim {claim}", *["claim"] * (len(view.rules.claims) == 1))
                return choice(f"{self.wording.describe(move, view)}: {wins_if(claim)}", move, *words)
        return self.plain_choice(move, view, "p")

    def _seats(self, view: LairView) -> list[TextLine]:
        entries = []
        for seat, name in enumerate(self.names):
            marks = [
                *self.cast.items([seat] if seat == self.me else []),
                *[LairLabel.STARTER.text] * (seat == view.starter),
                *filter(None, [standing.seat_status(view, seat)]),
            ]
            entries.append(standing.in_character(view, seat, name) + (f" ({series(marks)})" if marks else ""))
        return [TextLine(" · ".join(entries))]


def _place_in_menu(move: Move) -> tuple[bool, int]:
    """Safe moves first, cards in the order of the hand, and yes before no."""
    if isinstance(move, Volunteer):
        return move.risky, not move.start
    return move.risky, card_number(move.card) if isinstance(move, CardMove) else 0


def _card_in(typed: re.Match[str]) -> str:
    return cards_of(int(typed[1]))[typed[2].lower() == "b"]


def _read_card(moves: Sequence[Move], text: str) -> Move | None:
    typed = _CARD_MOVE.fullmatch(text)
    by_card = {move.card: move for move in moves if isinstance(move, CardMove)}
    if typed is None or not by_card:
        return None
    if _card_in(typed) not in by_card:
        raise UserError(
            _("You cannot pick {card} now. Choose from {cards}.").format(
                card=_card_in(typed), cards=series(list(by_card))
            )
        )
    return by_card[_card_in(typed)]


GAME_BOARD = LairBoard
