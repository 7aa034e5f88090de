"""Liar Poker as text."""

from collections.abc import Sequence

from p2pliar.games.poker.events import Exposed, HandsDealt, Settled
from p2pliar.games.poker.moves import Name, Show
from p2pliar.games.poker.view import Hand, PokerView
from p2pliar.games.values import Moment, Move
from ui.terminal.boards.base import Board
from ui.terminal.boards.poker_picker import CardPicker, card_signs
from ui.terminal.menu import Menu
from ui.terminal.text import Line, Tone, heading

_WORDS = {"fold": ("f",), "suspect": ("s",), "trust": ("b", "believe")}


class PokerBoard(Board[PokerView]):
    def table(self, view: PokerView) -> list[Line]:
        limit = f" of {view.rounds}" if view.rounds else ""
        lines = heading(f"Round {view.round}{limit}: pot {view.pot}, bonus {view.bonus}")
        lines.append(Line(f"  Board: {card_signs(view.board)}", Tone.STRONG))
        for seat, hand in enumerate(view.hands):
            line = f"  {self.name_column(seat)} {view.chips[seat]:>5} chips  {_hand(hand)}"
            lines.append(Line(line, Tone.STRONG if seat == self.me else Tone.PLAIN, hang=6))
            ranks = {"holds": hand.rank, "shows": hand.public_rank}
            if words := "; ".join(f"{verb} {rank.words}" for verb, rank in ranks.items() if rank):
                lines.append(Line(f"      {words}", Tone.FAINT, hang=6))
        return lines

    def moment(self, moment: Moment) -> list[Line]:
        lines, view = super().moment(moment), moment.view
        match moment.event:
            case HandsDealt():
                return [Line(), *lines]
            case Exposed():
                return [Line(line.text, Tone.WARNING) for line in lines]
            case Settled(chips, bonus):
                stacks = ", ".join(f"{name} {count}" for name, count in zip(self.names, chips, strict=True))
                watched = self.table(view) if self.me is None and isinstance(view, PokerView) else []
                return [*watched, *lines, Line(f"Chips: {stacks}. Bonus: {bonus}.", Tone.STRONG)]
        return lines

    def choices(self, view: PokerView, moves: Sequence[Move]) -> Menu:
        question = self.spec.ask(view, moves)
        bets = [move for move in moves if isinstance(move, Show | Name)]
        others = tuple(
            self.plain_choice(move, view, *_WORDS[move.kind])
            for move in moves
            if not isinstance(move, Show | Name)
        )
        return CardPicker(view, bets, others).menu(question) if bets else Menu(question, others)


def _hand(hand: Hand) -> str:
    hidden = [card_signs(hand.concealed)] if hand.concealed else ["??"] * hand.face_up.count(False)
    parts = {
        "up": card_signs(hand.shown),
        "named": card_signs([hand.named]) if hand.named else "",
        "turned over": card_signs([hand.exposed]) if hand.exposed else "",
        "hidden": " ".join(hidden),
    }
    return "  ".join(f"{label}: {cards}" for label, cards in parts.items() if cards)
