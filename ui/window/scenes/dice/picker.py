"""The console: a bid picker that can only ever stand on a legal bid, and the calls."""

from collections.abc import Iterator
from dataclasses import dataclass

from p2pliar.games.dice.moves import FACES, Bid, Call, SpotOn
from p2pliar.games.dice.view import DiceView
from ui.present.dice import prompts, standing
from ui.present.dice.prompts import BiddingLabel
from ui.present.language import _, pgettext, sentences
from ui.window.kit import theme
from ui.window.kit.actions import Choose, Remember
from ui.window.kit.elements import Box, Control, Element
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, caption, panel
from ui.window.scene import SceneInput
from ui.window.scenes.dice.art import die
from ui.window.scenes.fittings import words
from ui.window.scenes.seating import cast_of

_CONSOLE = Rect(140, 586, 1000, 148)
CALLS = Rect(160, 602, 190, 116)
RAISES = Rect(384, 594, 746, 132)
_ROW = 628


@dataclass(frozen=True)
class BidDraft:
    prompt: int
    face: int
    count: int = 0
    """The count asked for; a face that needs more gets the least that it may."""


def draw_console(sitting: SceneInput, view: DiceView) -> Iterator[Element]:
    yield panel(_CONSOLE)
    if view.seat is None or view.out[view.seat] is not None:
        yield from _last_round(sitting, view)
        return
    yield from _calls(sitting, view)
    yield Box(Rect(372, 604, 1, 112), theme.EDGE, 0)
    counts: dict[int, list[int]] = {}
    for move in sitting.moves:
        if isinstance(move, Bid):
            counts.setdefault(move.face, []).append(move.count)
    draft = _draft(sitting, view, counts)
    bid = Bid(max(draft.count, min(counts[draft.face])), draft.face) if counts else None
    yield from _count(draft, bid, counts.get(draft.face, []))
    yield from _faces(draft, bid, counts)
    label = prompts.describe(bid, view) if bid else BiddingLabel.BID.text
    action = Choose(bid) if bid else None
    yield button(
        "bid", Rect(930, _ROW, 190, 56), label, action, "primary", hotkey="b", first=bool(bid), size=20
    )
    if bid and sitting.hints:
        chance = prompts.chance_it_holds(view, bid.count, bid.face)
        yield words(Rect(930, 692, 190, 20), chance, theme.SMALL, theme.MUTED)


def _draft(sitting: SceneInput, view: DiceView, counts: dict[int, list[int]]) -> BidDraft:
    kept = sitting.local
    if isinstance(kept, BidDraft) and kept.prompt == sitting.prompt_number and kept.face in counts:
        return kept
    best_held = max(counts, key=lambda face: (view.own_dice.count(face) * (face > 1), face), default=1)
    return BidDraft(
        sitting.prompt_number, view.bid.face if view.bid and view.bid.face in counts else best_held
    )


def _count(draft: BidDraft, bid: Bid | None, legal: list[int]) -> Iterator[Element]:
    ink = theme.BRASS if bid else theme.faded(theme.MUTED, 0.55)
    yield caption(Rect(394, 602, 164, 18), BiddingLabel.COUNT.text, ink, "centre")
    for key, x, step, symbol, hotkey in (("fewer", 394, -1, "minus", "down"), ("more", 512, 1, "plus", "up")):
        count = bid.count + step if bid else 0
        action = Remember(BidDraft(draft.prompt, draft.face, count)) if count in legal else None
        tip = pgettext("dice", "More") if step > 0 else pgettext("dice", "Fewer")
        yield button(key, Rect(x, _ROW + 5, 46, 46), "", action, symbol=symbol, hotkey=hotkey, tip=tip)
    if bid:
        yield words(Rect(442, _ROW, 68, 56), str(bid.count), 46, face=Face.DISPLAY)
        yield words(Rect(394, 692, 164, 20), _("Keys ↓ and ↑"), theme.SMALL, theme.MUTED)


def _faces(draft: BidDraft, bid: Bid | None, counts: dict[int, list[int]]) -> Iterator[Element]:
    row = Rect(578, _ROW, 336, 56)
    ink = theme.BRASS if bid else theme.faded(theme.MUTED, 0.55)
    yield caption(Rect(row.x, 602, row.width, 18), BiddingLabel.FACE.text, ink, "centre")
    for face, place in zip(FACES, row.columns(len(FACES)), strict=True):
        chosen = bid is not None and face == bid.face
        look = die(
            place.inset(3 if chosen else 7), face, True if chosen else None if face in counts else False
        )
        action = Remember(BidDraft(draft.prompt, face, draft.count)) if face in counts else None
        tip = prompts.lowest_bid(min(counts[face]), face) if face in counts else ""
        yield Control(f"face:{face}", place, look, action, str(face), tip)
    if bid:
        yield words(Rect(row.x, 692, row.width, 20), _("Keys 1 to 6"), theme.SMALL, theme.MUTED)


def _calls(sitting: SceneInput, view: DiceView) -> Iterator[Element]:
    offered = {type(move): Choose(move) for move in sitting.moves if not isinstance(move, Bid)}
    call, spot_on = offered.get(Call), offered.get(SpotOn)
    places = CALLS.rows(2, 10) if view.spot_on else [Rect(CALLS.x, _ROW, CALLS.width, 56)]
    only = len(offered) == len(sitting.moves)
    tip = BiddingLabel.CALL_MEANS.text
    yield button(
        "call", places[0], BiddingLabel.CALL.text, call, "danger", hotkey="c", tip=tip, first=only, size=20
    )
    if view.spot_on:
        chance = prompts.exact_chance(view) if spot_on and sitting.hints else ""
        tip = sentences(BiddingLabel.SPOT_ON_MEANS.text, chance)
        yield button("spot-on", places[1], BiddingLabel.SPOT_ON.text, spot_on, hotkey="s", tip=tip, size=20)
    elif call and view.bid:
        doubt = prompts.call_says(view.bid.count, view.bid.face)
        yield words(Rect(CALLS.x, 692, CALLS.width, 20), doubt, theme.SMALL, theme.MUTED)


def _last_round(sitting: SceneInput, view: DiceView) -> Iterator[Element]:
    title, *lines = standing.last_call(cast_of(sitting), view.showing)
    yield caption(Rect(160, 612, 960, 20), title, align="centre")
    yield words(Rect(160, 640, 960, 66), "\n".join(lines), theme.LARGE)
