"""The choices under the felt: cards and a bet, a card to name, or whether to suspect."""

from collections.abc import Iterator

from p2pliar.games.poker.cards import card_words
from p2pliar.games.poker.moves import NAMING_TURN, SIZES, Fold, Name, Show, Suspect, Trust
from p2pliar.games.poker.view import PokerView
from ui.window.kit import theme
from ui.window.kit.actions import Choose
from ui.window.kit.elements import Box, Element
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, caption
from ui.window.scene import SceneInput
from ui.window.scenes.fittings import pill, words
from ui.window.scenes.poker.draft import TurnDraft, cards_of
from ui.window.scenes.poker.picker import draw_picker
from ui.window.scenes.seating import counted, name_of

CONSOLE = Rect(50, 586, 1180, 148)

BETS = Rect(736, 594, 482, 132)
_BET_KEYS = {"small": "s", "middle": "d", "large": "l"}


def draw_betting(sitting: SceneInput, view: PokerView, draft: TurnDraft) -> Iterator[Element]:
    assert view.seat is not None
    title = "Then bet"
    if view.turn == NAMING_TURN:
        yield from draw_picker(sitting, view, view.seat, draft)
        honest = draft.cards == view.hands[view.seat].concealed
        label = ("The truth", theme.TRUTH, "tick") if honest else ("A lie", theme.LIE, "mask")
        yield from pill((BETS.right - 48, 609), *label)
        title = f"Name the {card_words(draft.cards[0])}, and bet"
    else:
        yield from _showing_help(draft)
        rule = "Both pay the same: small or large if you both pick it, otherwise middle."
        yield words(BETS.cut_bottom(36)[0], rule, theme.SMALL, theme.MUTED, align="left")
    yield words(Rect(BETS.x, 597, 370, 24), title, theme.LARGE, theme.BRASS, Face.STRONG, "left")
    ready = {
        move.bet: Choose(move)
        for move in sitting.moves
        if isinstance(move, Show | Name) and set(cards_of(move)) == set(draft.cards)
    }
    last, row = Rect(BETS.x, 630, BETS.width, 54).cut_right(86, 8)
    stakes = dict(zip(SIZES, view.stakes, strict=True))
    for size, place in zip(reversed(SIZES), row.columns(len(SIZES), 6), strict=True):
        text, first = f"{size.title()} {stakes[size]}", draft.complete and size == "middle"
        yield button(
            f"bet:{size}", place, text, ready.get(size), "primary", hotkey=_BET_KEYS[size], first=first
        )
    fold = next(move for move in sitting.moves if isinstance(move, Fold))
    yield button("fold", last, "Fold", Choose(fold), hotkey="f", tip="Give up the pot")


def _showing_help(draft: TurnDraft) -> Iterator[Element]:
    left = draft.wanted - len(draft.cards)
    title = (
        f"Pick {counted(left, 'more card' if draft.cards else 'card')} to show" if left else "Ready to show"
    )
    yield words(Rect(84, 602, 600, 36), title, theme.HEADING, face=Face.DISPLAY, align="left")
    advice = (
        "Click your cards above, or press their numbers.\nKeep back the one that you may want to lie about."
    )
    yield words(Rect(84, 640, 600, 48), advice, theme.BODY, theme.MUTED, align="left")
    for number in range(draft.wanted):
        place, done = Rect(84 + 26 * number, 696, 20, 20), number < len(draft.cards)
        yield Box(place, theme.BRASS if done else None, 10, theme.BRASS, 1.5)
        if done:
            yield icon("tick", place.inset(4), theme.INK)


def draw_suspecting(sitting: SceneInput, view: PokerView) -> Iterator[Element]:
    assert view.seat is not None
    own, rival = view.hands[view.seat], view.hands[1 - view.seat]
    assert rival.named and rival.public_rank and own.public_rank
    lead = rival.public_rank.strength - own.public_rank.strength
    standing = "they win" if lead > 0 else "you win" if lead < 0 else "you split"
    yield caption(Rect(84, 606, 600, 18), f"As named, {standing} the pot of {view.pot}")
    question = f"Does {name_of(sitting, 1 - view.seat)} really hold the {card_words(rival.named)}?"
    yield words(Rect(84, 626, 620, 66), question, theme.HEADING, face=Face.DISPLAY, align="left")
    if sitting.hints and rival.named in own.concealed:
        yield words(
            Rect(84, 694, 600, 22), "No: that card is in your own hand.", 17, theme.TRUTH, align="left"
        )
    left, right = Rect(BETS.x, 606, BETS.width - 8, 56).columns(2, 14)
    offered = {type(move): Choose(move) for move in sitting.moves}
    yield button("trust", left, "Believe it", offered[Trust], "primary", hotkey="b", first=True, size=20)
    yield button("suspect", right, "Suspect a lie", offered[Suspect], "danger", hotkey="s", size=20)
    risk = f"A caught liar pays {view.cost}. If it is true, you pay {view.cost} to the bonus."
    yield words(left.moved(0, 58), "The card stays face down, and counts as named.", theme.SMALL, theme.MUTED)
    yield words(right.moved(0, 58), risk, theme.SMALL, theme.MUTED)
