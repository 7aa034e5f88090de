"""The choices under the felt: cards and a bet, a card to name, or whether to suspect."""

from collections.abc import Iterator

from p2pliar.games.poker.cards import RANKS, card_words, rank_of, strength
from p2pliar.games.poker.moves import NAMING_TURN, SIZES, Fold, Name, Show, Suspect, Trust
from p2pliar.games.poker.view import PokerView
from ui.window.kit import theme
from ui.window.kit.actions import Choose, Remember
from ui.window.kit.elements import Box, Control, Element, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, caption
from ui.window.scene import Sitting
from ui.window.scenes.fittings import pill, words
from ui.window.scenes.poker.art import ink_of, rank_label, suit
from ui.window.scenes.poker.draft import Draft, cards_of
from ui.window.scenes.seating import counted, name_of

PICKER = Rect(152, 596, 546, 128)
BETS = Rect(716, 594, 412, 132)
_BET_KEYS = {"small": "s", "middle": "d", "large": "l"}


def draw_betting(sitting: Sitting, view: PokerView, draft: Draft) -> Iterator[Element]:
    assert view.seat is not None
    if view.turn == NAMING_TURN:
        yield from _card_picker(sitting, view, view.seat, draft)
        honest = draft.cards == view.hands[view.seat].concealed
        label = ("The truth", theme.TRUTH, "tick") if honest else ("A lie", theme.LIE, "mask")
        yield from pill((1076, 609), *label)
        title = f"Name the {card_words(draft.cards[0])}, and bet"
    else:
        yield from _showing_help(draft)
        title = "Then bet"
    yield words(Rect(BETS.x + 2, 598, 310, 22), title, theme.BODY, theme.BRASS, Face.STRONG, "left")
    ready = {
        move.bet: Choose(move)
        for move in sitting.moves
        if isinstance(move, Show | Name) and set(cards_of(move)) == set(draft.cards)
    }
    *places, last = Rect(BETS.x, 628, BETS.width, 54).columns(4, 8)
    stakes = dict(zip(SIZES, view.stakes, strict=True))
    for size, place in zip(reversed(SIZES), places, strict=True):
        label_text, first = f"{size.title()}\n{stakes[size]}", draft.complete and size == "middle"
        yield button(
            f"bet:{size}",
            place,
            label_text,
            ready.get(size),
            "primary",
            hotkey=_BET_KEYS[size],
            tip=f"Bet {size}",
            first=first,
        )
    fold = next(move for move in sitting.moves if isinstance(move, Fold))
    yield button("fold", last, "Fold", Choose(fold), hotkey="f", tip="Give up the pot")
    rule = "Both pay the same: small or large if you both pick it, and middle otherwise."
    yield words(Rect(BETS.x + 2, 688, BETS.width, 36), rule, theme.TINY + 1, theme.MUTED, align="left")


def _showing_help(draft: Draft) -> Iterator[Element]:
    left = draft.wanted - len(draft.cards)
    title = (
        f"Pick {counted(left, 'more card' if draft.cards else 'card')} to show" if left else "Ready to show"
    )
    yield words(Rect(176, 606, 500, 36), title, theme.HEADING, face=Face.DISPLAY, align="left")
    advice = (
        "Click your cards above, or press their numbers. Keep back the one that you may want to lie about."
    )
    yield words(Rect(176, 646, 480, 44), advice, theme.BODY, theme.MUTED, align="left")
    for number in range(draft.wanted):
        place, done = Rect(176 + 26 * number, 698, 20, 20), number < len(draft.cards)
        yield Box(place, theme.BRASS if done else None, 10, theme.BRASS, 1.5)
        if done:
            yield icon("tick", place.inset(4), theme.INK)


def _card_picker(sitting: Sitting, view: PokerView, seat: int, draft: Draft) -> Iterator[Element]:
    legal = {move.card for move in sitting.moves if isinstance(move, Name)}
    hand, rival = view.hands[seat], view.hands[1 - seat]
    for letter, row in zip("shdc", PICKER.rows(4, 2), strict=True):
        for rank, place in zip(RANKS, row.columns(len(RANKS), 2), strict=True):
            card = rank + letter
            if card not in legal:
                yield Box(place, None, 5, theme.faded(theme.EDGE, 0.7))
                continue
            chosen, held = card in draft.cards, card in hand.concealed
            cards = (*view.board, *hand.shown, card)
            tip = f"The {card_words(card)}{', which you hold,' if held else ''} makes {rank_of(cards).words}."
            better = (
                sitting.hints
                and hand.rank
                and rank_of(cards).words != hand.rank.words
                and strength(cards)
                > max(hand.rank.strength, rival.public_rank.strength if rival.public_rank else 0)
            )
            look: list[Element] = [
                Box(place, theme.BRASS if chosen else theme.PAPER, 5, theme.WHITE if chosen else None, 2.5),
                Text(
                    Rect(place.x + 2, place.y, 21, place.height),
                    rank_label(card),
                    17,
                    ink_of(card),
                    Face.HEAVY,
                    "centre",
                ),
                suit(Rect(place.x + 23, place.centre[1] - 7, 14, 14), card),
            ]
            if held:
                badge = Rect(place.right - 11, place.y - 3, 14, 14)
                look += [Box(badge, theme.TRUTH_DEEP, 7), icon("tick", badge.inset(2.5), theme.WHITE)]
            elif better:
                badge = Rect(place.right - 11, place.y - 3, 14, 14)
                look += [Box(badge, theme.WINE, 7), icon("up", badge.inset(2.5), theme.WHITE)]
                tip += " That beats both your real hand and what they show."
            action = Remember(Draft(draft.prompt, 1, (card,)))
            yield Control(f"name:{card}", place, tuple(look), action, tip=tip, radius=5)


def draw_suspecting(sitting: Sitting, view: PokerView) -> Iterator[Element]:
    assert view.seat is not None
    own, rival = view.hands[view.seat], view.hands[1 - view.seat]
    assert rival.named and rival.public_rank and own.public_rank
    lead = rival.public_rank.strength - own.public_rank.strength
    standing = "they win" if lead > 0 else "you win" if lead < 0 else "you split"
    yield caption(Rect(176, 604, 440, 18), f"As named, {standing} the pot of {view.pot}")
    question = f"Does {name_of(sitting, 1 - view.seat)} really hold the {card_words(rival.named)}?"
    yield words(Rect(176, 626, 440, 66), question, theme.HEADING, face=Face.DISPLAY, align="left")
    if rival.named in own.concealed:
        yield words(
            Rect(176, 696, 440, 22), "No: that card is in your own hand.", 17, theme.TRUTH, align="left"
        )
    left, right = Rect(650, 608, 466, 56).columns(2, 14)
    offered = {type(move): Choose(move) for move in sitting.moves}
    yield button("trust", left, "Believe it", offered[Trust], "primary", hotkey="b", first=True, size=20)
    yield button("suspect", right, "Suspect a lie", offered[Suspect], "danger", hotkey="s", size=20)
    risk = f"A caught liar pays {view.cost}. If it is true, you pay {view.cost} to the bonus."
    yield words(left.moved(0, 58), "The card stays face down, and counts as named.", theme.SMALL, theme.MUTED)
    yield words(right.moved(0, 58), risk, theme.SMALL, theme.MUTED)
