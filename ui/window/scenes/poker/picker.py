"""The whole deck in a grid, from which the last card is named."""

from collections.abc import Iterator

from p2pliar.games.poker.cards import RANKS
from p2pliar.games.poker.moves import Name
from p2pliar.games.poker.view import PokerView
from ui.present.poker.hints import strong_lies
from ui.present.poker.prompts import BettingLabel, naming_makes
from ui.window.kit import theme
from ui.window.kit.actions import Remember
from ui.window.kit.elements import Box, Control, Element, Elements, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.scene import SceneInput
from ui.window.scenes.fittings import words
from ui.window.scenes.poker.art import ink_of, rank_label, suit
from ui.window.scenes.poker.draft import TurnDraft

PICKER = Rect(62, 596, 656, 128)
_LEGEND = Rect(736, 696, 482, 24)


def draw_picker(sitting: SceneInput, view: PokerView, seat: int, draft: TurnDraft) -> Iterator[Element]:
    legal = {move.card for move in sitting.moves if isinstance(move, Name)}
    hand = view.hands[seat]
    strong = strong_lies(view, sitting.moves, sitting.hints)
    for letter, row in zip("shdc", PICKER.rows(4, 3), strict=True):
        for card, place in zip((rank + letter for rank in RANKS), row.columns(len(RANKS), 3), strict=True):
            if card not in legal:
                yield Box(place, None, 5, theme.faded(theme.EDGE, 0.7))
                continue
            held, better = card in hand.concealed, card in strong
            corner = Rect(place.right - 12, place.y - 3, 14, 14)
            look = _cell(place, card, card in draft.cards) + (_badge(corner, held) if held or better else ())
            tip = naming_makes(view, card)
            yield Control(
                f"name:{card}", place, look, Remember(TurnDraft(draft.prompt, 1, (card,))), tip=tip, radius=5
            )
    left, right = _LEGEND.cut_left(150)
    yield from _legend(left, True, BettingLabel.REAL_CARD.text)
    if strong:
        yield from _legend(right, False, BettingLabel.STRONG_LIE.text)


def _cell(place: Rect, card: str, chosen: bool) -> Elements:
    label = Rect(place.x + 4, place.y, 21, place.height)
    return (
        Box(place.inset(-2), theme.BRASS, 6, theme.WHITE, 3) if chosen else Box(place, theme.PAPER, 5),
        Text(label, rank_label(card), 18, ink_of(card), Face.HEAVY, "centre", fixed=True),
        suit(Rect(label.right + 1, place.centre[1] - 7, 15, 15), card),
    )


def _badge(rect: Rect, held: bool) -> Elements:
    colour, symbol = (theme.TRUTH_DEEP, "tick") if held else (theme.colour(0x2463AE), "star")
    return (Box(rect, colour, rect.width), icon(symbol, rect.inset(2), theme.WHITE))


def _legend(rect: Rect, held: bool, meaning: str) -> Elements:
    mark, room = rect.cut_left(16, 6)
    return (*_badge(mark.centred(16, 16), held), words(room, meaning, theme.SMALL, theme.MUTED, align="left"))
