"""Picks one of a Poker turn's many moves in two short steps: the cards, then the bet."""

import re
from collections.abc import Sequence

from languages import _, ngettext, sentences
from p2pliar.errors import UserError
from p2pliar.games.poker.cards import HandClass
from p2pliar.games.poker.moves import SIZES, Name, Show
from p2pliar.games.poker.view import PokerView
from p2pliar.games.values import Move
from ui.present.poker.cards import card_signs
from ui.present.poker.hints import strong_lies, would_make
from ui.present.poker.prompts import BettingLabel, bet_label, pick_label
from ui.terminal.menu import Choice, Menu, choice

_LETTERS = str.maketrans("♣♦♥♠,", "cdhs ")
_CARD = re.compile("([2-9tjqka])([cdhs])")
_LISTED_LIES = 3

Pick = tuple[str, ...]


class CardPicker:
    def __init__(
        self, view: PokerView, moves: Sequence[Show | Name], others: tuple[Choice, ...], hints: bool
    ) -> None:
        assert view.seat is not None
        self._view = view
        self._hand = view.hands[view.seat]
        self._others = others
        self._naming = isinstance(moves[0], Name)
        self._strong_lies = strong_lies(view, moves, hints) if self._naming else []
        self._bets: dict[Pick, dict[str, Move]] = {}
        for move in moves:
            self._bets.setdefault(move.cards if isinstance(move, Show) else (move.card,), {})[move.bet] = move

    def menu(self, question: str) -> Menu:
        listed = self._worth_listing()
        # Not translated: it is typed.
        example = f"{' '.join(listed[-1])} small"
        advice = (
            _("Or type any card, with the bet if you like: {example}")
            if self._naming
            else _("Or type it, with the bet if you like: {example}")
        )
        return Menu(
            question,
            (*(choice(pick_label(self._view, pick), self._bet_menu(pick)) for pick in listed), *self._others),
            advice.format(example=example),
            self._read,
        )

    def _worth_listing(self) -> list[Pick]:
        """Every way to show cards; or the truth, and then a strong lie for each of the best few hands."""
        if not self._naming:
            return sorted(self._bets, key=lambda pick: -would_make(self._view, pick).strength)
        lies: dict[tuple[HandClass, tuple[str, ...]], Pick] = {}
        for card in self._strong_lies:
            rank = would_make(self._view, [card])
            lies.setdefault((rank.hand_class, rank.leading), (card,))
        return [self._hand.concealed, *list(lies.values())[:_LISTED_LIES]]

    def _bet_menu(self, pick: Pick) -> Menu:
        bets = (choice(bet_label(self._view, size), self._bets[pick][size], size, size[0]) for size in SIZES)
        return Menu(
            f"{pick_label(self._view, pick)} · {BettingLabel.WHICH_BET.text}",
            (*bets, *self._others),
            # Translators: back is a command, and stays English.
            sentences(BettingLabel.BOTH_PAY.text, _("Type back for other cards.")),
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
            raise UserError(_("Name one card that is not face up, as a rank and a suit, such as Kh or 10c."))
        wanted = len(next(iter(self._bets)))
        said = ngettext(
            "Pick {count} of your hidden cards, which are {cards}.",
            "Pick {count} of your hidden cards, which are {cards}.",
            wanted,
        )
        raise UserError(said.format(count=wanted, cards=card_signs(self._hand.concealed)))
