"""The choices under the felt: cards and a bet, a card to name, or whether to suspect."""

from collections.abc import Iterator

from languages import _
from p2pliar.games.poker.moves import NAMING_TURN, SIZES, Fold, Name, Show, Suspect, Trust
from p2pliar.games.poker.view import PokerView
from p2pliar.games.values import Move
from ui.present.poker import prompts
from ui.present.poker.prompts import BettingLabel, describe
from ui.window.kit import theme
from ui.window.kit.actions import Choose
from ui.window.kit.elements import Box, Element
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, caption, tag_width
from ui.window.scene import SceneInput
from ui.window.scenes.fittings import pill, words
from ui.window.scenes.poker.draft import TurnDraft, cards_of
from ui.window.scenes.poker.picker import draw_picker
from ui.window.scenes.seating import cast_of

CONSOLE = Rect(50, 586, 1180, 148)

BETS = Rect(736, 594, 482, 132)
_BET_KEYS = {"small": "s", "middle": "d", "large": "l"}


def draw_betting(sitting: SceneInput, view: PokerView, draft: TurnDraft) -> Iterator[Element]:
    assert view.seat is not None
    title = BettingLabel.THEN_BET.text
    if view.turn == NAMING_TURN:
        yield from draw_picker(sitting, view, view.seat, draft)
        honest = draft.cards == view.hands[view.seat].concealed
        label = (
            (BettingLabel.TRUTH.text, theme.TRUTH, "tick")
            if honest
            else (BettingLabel.LIE.text, theme.LIE, "mask")
        )
        yield from pill((BETS.right - tag_width(*label[::2]) / 2, 609), *label)
        title = prompts.naming(draft.cards[0])
    else:
        yield from _showing_help(draft)
        rule = BettingLabel.BOTH_PAY.text
        yield words(BETS.cut_bottom(36)[0], rule, theme.SMALL, theme.MUTED, align="left")
    yield words(Rect(BETS.x, 597, 350, 26), title, theme.LARGE, theme.BRASS, Face.STRONG, "left")
    ready = {
        move.bet: Choose(move)
        for move in sitting.moves
        if isinstance(move, Show | Name) and set(cards_of(move)) == set(draft.cards)
    }
    last, row = Rect(BETS.x, 630, BETS.width, 54).cut_right(100, 8)
    for size, place in zip(reversed(SIZES), row.columns(len(SIZES), 6), strict=True):
        text, first = prompts.bet_label(view, size), draft.complete and size == "middle"
        yield button(
            f"bet:{size}", place, text, ready.get(size), "primary", hotkey=_BET_KEYS[size], first=first
        )
    fold = next(move for move in sitting.moves if isinstance(move, Fold))
    yield button(
        "fold", last, describe(fold, view), Choose(fold), hotkey="f", tip=BettingLabel.FOLD_MEANS.text
    )


def _showing_help(draft: TurnDraft) -> Iterator[Element]:
    title = prompts.left_to_pick(len(draft.cards), draft.wanted)
    yield words(Rect(84, 602, 600, 36), title, theme.HEADING, face=Face.DISPLAY, align="left")
    advice = _("Click your cards above, or press their numbers.") + f"\n{BettingLabel.KEEP_BACK.text}"
    yield words(Rect(84, 640, 600, 48), advice, theme.BODY, theme.MUTED, align="left")
    for number in range(draft.wanted):
        place, done = Rect(84 + 26 * number, 696, 20, 20), number < len(draft.cards)
        yield Box(place, theme.BRASS if done else None, 10, theme.BRASS, 1.5)
        if done:
            yield icon("tick", place.inset(4), theme.INK)


def draw_committed(move: Move, view: PokerView) -> Iterator[Element]:
    yield icon("lock", Rect.around((CONSOLE.centre[0], 612), 24, 24), theme.BRASS)
    yield words(Rect(160, 628, 960, 44), prompts.committed(move, view), theme.HEADING + 4, face=Face.DISPLAY)
    yield words(Rect(160, 676, 960, 40), BettingLabel.SEALED.text, theme.BODY + 1, theme.MUTED)


def draw_suspecting(sitting: SceneInput, view: PokerView) -> Iterator[Element]:
    yield caption(Rect(84, 606, 600, 18), prompts.as_named(view))
    question = prompts.doubt(view, cast_of(sitting))
    yield words(Rect(84, 626, 620, 66), question, theme.HEADING, face=Face.DISPLAY, align="left")
    if certain := prompts.certain_lie(view, sitting.hints):
        yield words(Rect(84, 694, 600, 22), certain, 17, theme.TRUTH, align="left")
    left, right = Rect(BETS.x, 606, BETS.width - 8, 56).columns(2, 14)
    offered = {type(move): Choose(move) for move in sitting.moves}
    yield button(
        "trust", left, describe(Trust(), view), offered[Trust], "primary", hotkey="b", first=True, size=20
    )
    yield button("suspect", right, describe(Suspect(), view), offered[Suspect], "danger", hotkey="s", size=20)
    risk = prompts.suspicion_stakes(view)
    yield words(left.moved(0, 58), BettingLabel.TRUST_MEANS.text, theme.SMALL, theme.MUTED)
    yield words(right.moved(0, 58), risk, theme.SMALL, theme.MUTED)
