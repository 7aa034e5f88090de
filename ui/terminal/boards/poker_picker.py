"""Picks one of a Poker turn's many moves in two short steps: the cards, then the bet."""

import re
from collections.abc import Iterable, Sequence

from p2pliar.errors import UserError
from p2pliar.games.poker.cards import Rank, rank_of
from p2pliar.games.poker.moves import SIZES, Name, Show
from p2pliar.games.poker.view import PokerView
from p2pliar.games.values import Move
from ui.terminal.menu import Choice, Menu, choice

_SIGNS = str.maketrans("cdhs", "♣♦♥♠")
_LETTERS = str.maketrans("♣♦♥♠,", "cdhs ")
_CARD = re.compile("([2-9tjqka])([cdhs])")
_LISTED_LIES = 3

Pick = tuple[str, ...]


def card_signs(cards: Iterable[str]) -> str:
    return " ".join(card[0].replace("T", "10") + card[1].translate(_SIGNS) for card in cards)


class CardPicker:
    def __init__(self, view: PokerView, moves: Sequence[Show | Name], others: tuple[Choice, ...]) -> None:
        assert view.seat is not None
        self._view = view
        self._hand = view.hands[view.seat]
        self._others = others
        self._naming = isinstance(moves[0], Name)
        self._bets: dict[Pick, dict[str, Move]] = {}
        for move in moves:
            self._bets.setdefault(move.cards if isinstance(move, Show) else (move.card,), {})[move.bet] = move

    def menu(self, question: str) -> Menu:
        listed = self._worth_listing()
        example = f"{' '.join(listed[-1])} small"
        return Menu(
            question,
            (*(choice(self._words(pick), self._bet_menu(pick)) for pick in listed), *self._others),
            f"Or type {'any card' if self._naming else 'it'}, with the bet if you like: {example}",
            self._read,
        )

    def _rank(self, pick: Pick) -> Rank:
        return rank_of((*self._view.board, *self._hand.shown, *pick))

    def _worth_listing(self) -> list[Pick]:
        """Every way to show cards; or the truth, and then the lies that make the best few hands."""
        picks = sorted(self._bets, key=lambda pick: -self._rank(pick).strength)
        if not self._naming:
            return picks
        lies: dict[str, Pick] = {}
        for pick in picks:
            if pick != self._hand.concealed:
                lies.setdefault(self._rank(pick).words, pick)
        return [self._hand.concealed, *list(lies.values())[:_LISTED_LIES]]

    def _words(self, pick: Pick) -> str:
        honesty = "the truth" if pick == self._hand.concealed else "a lie"
        deed = f"Name {card_signs(pick)} ({honesty})" if self._naming else f"Show {card_signs(pick)}"
        return f"{deed}, for {self._rank(pick).words}"

    def _bet_menu(self, pick: Pick) -> Menu:
        bets = (
            choice(f"{size.capitalize()}: {stake}", self._bets[pick][size], size, size[0])
            for size, stake in zip(SIZES, self._view.stakes, strict=True)
        )
        return Menu(
            f"{self._words(pick)}. And your bet?",
            (*bets, *self._others),
            "If your bets differ, you both pay the middle one. Type back for other cards.",
        )

    def _read(self, text: str) -> Move | Menu | None:
        words = [
            word for word in text.lower().translate(_LETTERS).split() if word not in ("show", "name", "bet")
        ]
        bet = words.pop() if words and words[-1] in SIZES else None
        spelled = "".join(words).replace("10", "t")
        if not spelled or _CARD.sub("", spelled):
            return None
        typed = sorted(rank.upper() + suit for rank, suit in _CARD.findall(spelled))
        for pick, bets in self._bets.items():
            if sorted(pick) == typed:
                return bets[bet] if bet else self._bet_menu(pick)
        if self._naming:
            raise UserError("Name one card that is not face up, as a rank and a suit, such as Kh or 10c.")
        wanted = len(next(iter(self._bets)))
        raise UserError(f"Pick {wanted} of your hidden cards, which are {card_signs(self._hand.concealed)}.")
