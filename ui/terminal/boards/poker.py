"""Liar Poker as text. A move is picked in two steps: the cards, then the bet."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from p2pliar.errors import UserError
from p2pliar.games.poker.cards import rank_of
from p2pliar.games.poker.events import Dealt, Exposed, Settled
from p2pliar.games.poker.moves import SIZES, Name, Show, Suspect, Trust
from p2pliar.games.poker.view import Hand, PokerView
from p2pliar.games.values import Moment, Move
from ui.terminal.boards.base import Board
from ui.terminal.menu import Menu, Outcome, choice
from ui.terminal.text import Line, Tone, heading

_SIGNS = str.maketrans("cdhs", "♣♦♥♠")
_LETTERS = str.maketrans("♣♦♥♠,", "cdhs ")
_CARD = re.compile("([2-9tjqka])([cdhs])")
_LISTED_LIES = 3


class PokerBoard(Board[PokerView]):
    def table(self, view: PokerView) -> list[Line]:
        limit = f" of {view.rounds}" if view.rounds else ""
        lines = heading(f"Round {view.round}{limit}: pot {view.pot}, bonus {view.bonus}")
        lines.append(Line(f"  Board: {_cards(view.board)}", Tone.STRONG))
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
            case Dealt():
                return [Line(), *lines]
            case Exposed():
                return [Line(line.text, Tone.WARNING) for line in lines]
            case Settled(chips, bonus):
                stacks = ", ".join(f"{name} {count}" for name, count in zip(self.names, chips, strict=True))
                watched = self.table(view) if self.me is None and isinstance(view, PokerView) else []
                return [*watched, *lines, Line(f"Chips: {stacks}. Bonus: {bonus}.", Tone.STRONG)]
        return lines

    def choices(self, view: PokerView, moves: Sequence[Move]) -> Menu:
        by_cards: dict[tuple[str, ...], list[Show | Name]] = {}
        others = []
        for move in moves:
            if isinstance(move, Show | Name):
                by_cards.setdefault(move.cards if isinstance(move, Show) else (move.card,), []).append(move)
            elif isinstance(move, Suspect | Trust):
                others.append(
                    self.plain_choice(move, view, *(("s",) if move.kind == "suspect" else ("b", "believe")))
                )
            else:
                others.append(self.plain_choice(move, view, "f"))
        if not by_cards:
            return Menu(self.spec.ask(view, moves), tuple(others))
        naming = any(isinstance(move, Name) for move in moves)
        listed = _worth_naming(view, by_cards) if naming else _strongest_first(view, by_cards)
        picks = (
            choice(_pick_words(view, by_cards[cards][0]), _bet_menu(view, by_cards[cards]))
            for cards in listed
        )
        example = " ".join(listed[-1])
        return Menu(
            self.spec.ask(view, moves),
            (*picks, *others),
            f"Or type {'any card' if naming else 'it'}, with the bet if you like: {example} small",
            partial(_read_cards, view, by_cards),
        )


def _cards(cards: Iterable[str]) -> str:
    return " ".join(card[0].replace("T", "10") + card[1].translate(_SIGNS) for card in cards)


def _hand(hand: Hand) -> str:
    hidden = [_cards(hand.concealed)] if hand.concealed else ["??"] * hand.face_up.count(False)
    parts = {
        "up": _cards(hand.shown),
        "named": _cards([hand.named]) if hand.named else "",
        "turned over": _cards([hand.exposed]) if hand.exposed else "",
        "hidden": " ".join(hidden),
    }
    return "  ".join(f"{label}: {cards}" for label, cards in parts.items() if cards)


def _own_hand(view: PokerView) -> Hand:
    assert view.seat is not None
    return view.hands[view.seat]


def _seen_with(view: PokerView, cards: tuple[str, ...]) -> tuple[str, ...]:
    return (*view.board, *_own_hand(view).shown, *cards)


def _strongest_first(view: PokerView, picks: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    return sorted(picks, key=lambda cards: -rank_of(_seen_with(view, cards)).strength)


def _worth_naming(view: PokerView, picks: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The truth, then the lies that make the best few hands."""
    truth = _own_hand(view).concealed
    lies: dict[str, tuple[str, ...]] = {}
    for cards in _strongest_first(view, (cards for cards in picks if cards != truth)):
        lies.setdefault(rank_of(_seen_with(view, cards)).words, cards)
    return [truth, *list(lies.values())[:_LISTED_LIES]]


def _pick_words(view: PokerView, move: Show | Name) -> str:
    if isinstance(move, Show):
        return f"Show {_cards(move.cards)}, for {rank_of(_seen_with(view, move.cards)).words}"
    honesty = "the truth" if move.card in _own_hand(view).concealed else "a lie"
    return f"Name {_cards([move.card])} ({honesty}), for {rank_of(_seen_with(view, (move.card,))).words}"


def _bet_menu(view: PokerView, moves: Sequence[Show | Name]) -> Menu:
    stakes = dict(zip(SIZES, view.stakes, strict=True))
    return Menu(
        f"{_pick_words(view, moves[0])}. And your bet?",
        tuple(
            choice(f"{move.bet.capitalize()}: {stakes[move.bet]}", move, move.bet, move.bet[0])
            for move in moves
        ),
        "Unless you both pick the same, you both pay the middle. Type back to pick other cards.",
    )


def _read_cards(
    view: PokerView, by_cards: dict[tuple[str, ...], list[Show | Name]], text: str
) -> Outcome | None:
    words = [word for word in text.lower().translate(_LETTERS).split() if word not in ("show", "name", "bet")]
    bet = words.pop() if words and words[-1] in SIZES else None
    spelled = "".join(words).replace("10", "t")
    if not spelled or _CARD.sub("", spelled):
        return None
    typed = [rank.upper() + suit for rank, suit in _CARD.findall(spelled)]
    for cards, moves in by_cards.items():
        if sorted(cards) == sorted(typed):
            return next((move for move in moves if move.bet == bet), None) or _bet_menu(view, moves)
    cards, moves = next(iter(by_cards.items()))
    if isinstance(moves[0], Name):
        raise UserError("Name one card that is not face up, such as a rank and a suit: Kh, 10c.")
    raise UserError(f"Pick {len(cards)} of your hidden cards, which are {_cards(_own_hand(view).concealed)}.")
