"""Liar Poker as text."""

from collections.abc import Sequence

from p2pliar.games.poker.events import Exposed, HandsDealt, Settled
from p2pliar.games.poker.moves import Name, Show, Suspect
from p2pliar.games.poker.view import Hand, PokerView
from p2pliar.games.values import Moment, Move, Prompt
from ui.present.poker import prompts, standing
from ui.present.poker.cards import card_signs
from ui.present.poker.moments import stacks
from ui.present.poker.standing import PokerLabel
from ui.terminal.boards.base import Board
from ui.terminal.boards.poker_picker import CardPicker
from ui.terminal.menu import Menu
from ui.terminal.text import TextLine, Tone, heading

_WORDS = {"fold": ("f",), "suspect": ("s",), "trust": ("b", "believe")}


class PokerBoard(Board[PokerView]):
    def table(self, view: PokerView) -> list[TextLine]:
        pools = f"{PokerLabel.POT.text} {view.pot} · {PokerLabel.BONUS.text} {view.bonus}"
        lines = heading(f"{standing.round_title(view)} · {pools}")
        lines.append(TextLine(f"  {PokerLabel.BOARD.text}: {card_signs(view.board)}", Tone.STRONG))
        for seat, hand in enumerate(view.hands):
            line = f"  {self.name_column(seat)} {standing.chips_words(view.chips[seat]):>11}  {_hand(hand)}"
            lines.append(TextLine(line, Tone.STRONG if seat == self.me else Tone.PLAIN, hang=6))
            if ranks := [f"{label.text}: {words}" for label, words in standing.ranks(view, hand)]:
                lines.append(TextLine(f"      {' · '.join(ranks)}", Tone.FAINT, hang=6))
        return lines

    def before_question(self, prompt: Prompt) -> list[TextLine]:
        view = prompt.view
        assert isinstance(view, PokerView)
        suspecting = Suspect() in prompt.moves
        facts = (prompts.as_named(view), prompts.certain_lie(view, self.hints)) if suspecting else ()
        return self.table(view) + [TextLine(f"  {fact}") for fact in facts if fact]

    def after_answer(self, prompt: Prompt, index: int) -> list[TextLine]:
        assert isinstance(prompt.view, PokerView)
        return [TextLine(prompts.committed(prompt.moves[index], prompt.view), Tone.STRONG)]

    def moment(self, moment: Moment) -> list[TextLine]:
        lines, view = super().moment(moment), moment.view
        match moment.event:
            case HandsDealt():
                return [TextLine(), *lines]
            case Exposed():
                return [TextLine(line.text, Tone.WARNING) for line in lines]
            case Settled() as settled:
                watched = self.table(view) if self.me is None and isinstance(view, PokerView) else []
                return [*watched, *lines, TextLine(stacks(settled, self.names), Tone.STRONG)]
        return lines

    def choices(self, view: PokerView, moves: Sequence[Move]) -> Menu:
        question = self.wording.ask(view, moves)
        bets = [move for move in moves if isinstance(move, Show | Name)]
        others = tuple(
            self.plain_choice(move, view, *_WORDS[move.kind])
            for move in moves
            if not isinstance(move, Show | Name)
        )
        return CardPicker(view, bets, others, self.hints).menu(question) if bets else Menu(question, others)


def _hand(hand: Hand) -> str:
    hidden = [card_signs(hand.concealed)] if hand.concealed else ["??"] * hand.face_up.count(False)
    parts = {
        PokerLabel.SHOWN: card_signs(hand.shown),
        PokerLabel.NAMED: card_signs([hand.named]) if hand.named else "",
        PokerLabel.TURNED_OVER: card_signs([hand.exposed]) if hand.exposed else "",
        PokerLabel.HIDDEN: " ".join(hidden),
    }
    return "  ".join(f"{label.text}: {cards}" for label, cards in parts.items() if cards)


GAME_BOARD = PokerBoard
