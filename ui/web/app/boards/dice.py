"""Liar's Dice on a phone."""

from collections.abc import Iterator, Sequence

from p2pliar.games.dice.moves import FACES, Bid, Call, SpotOn
from p2pliar.games.dice.view import DiceView, PlacedBid, counts_for
from ui.present.dice import lessons, prompts, standing
from ui.present.dice.prompts import BiddingLabel
from ui.present.language import _, sentences
from ui.web.app.boards import PhoneBoard
from ui.web.app.nodes import Content, Node, el, icon, line
from ui.web.app.play import PhonePlay


def _die(face: int | None, look: str = "") -> Node:
    return el(f"span.die.face-{face or 0}.{look}", role="img", aria_label=str(face or _("hidden die")))


def _cup(view: DiceView, dice: Sequence[int | None], look: str = "") -> Node:
    bid = view.showing.bid if view.showing and view.shown else None
    faces = sorted(dice, key=lambda die: die or 0)
    idle = [bid is not None and not counts_for(die, bid.face, view.wild) for die in faces]
    return el(f".cup.{look}", (_die(die, "idle" * dim) for die, dim in zip(faces, idle, strict=True)))


def _bid(bid: PlacedBid) -> Node:
    return el(".bid", str(bid.count), el("small", "×"), _die(bid.face))


def _felt(play: PhonePlay) -> Iterator[Content]:
    view: DiceView = play.view
    if view.showing and view.shown:
        showing = view.showing
        headline, right = standing.outcome(showing)
        yield el("p", standing.doubter(play.cast, showing.caller, spot_on=showing.spot_on))
        yield _bid(showing.bid)
        yield el(f"h2.{'good' if right else 'bad'}", headline)
        yield el("p", standing.loser(play.cast, showing))
    elif view.bid:
        yield el("p", standing.standing_bid(play.cast, view.bid))
        yield _bid(view.bid)
        if play.hints:
            odds = sentences(prompts.standing_chance(view), prompts.exact_chance(view))
            yield el("p.small.secret", el("span", odds))
    elif view.starter is not None:
        yield el("h2", standing.opener(play.cast, view.starter))
    yield el("p.small", standing.table_facts(view))


def _seat(play: PhonePlay, seat: int) -> Content:
    view: DiceView = play.view
    cup = view.dice[seat] if view.shown else (None,) * len(view.dice[seat])
    return el("small", standing.seat_status(view, seat, 2)), _cup(view, cup)


def _console(play: PhonePlay) -> Iterator[Content]:
    view: DiceView = play.view
    if view.own_dice:
        yield _cup(view, view.own_dice, "own.secret")
    bids = [move for move in play.moves if isinstance(move, Bid)]
    draft: Bid | None = play.draft or next(iter(bids), None)
    if draft:
        yield _picker(play, bids, draft)
    if play.moves:
        yield el(
            ".row",
            play.move_button(Call(), BiddingLabel.CALL.text, look="danger") if Call() in play.moves else None,
            play.move_button(SpotOn(), BiddingLabel.SPOT_ON.text) if SpotOn() in play.moves else None,
            play.move_button(draft, look="primary") if draft else None,
        )


def _picker(play: PhonePlay, bids: Sequence[Bid], draft: Bid) -> Iterator[Content]:
    def lowest(face: int, count: int) -> Bid | None:
        return next((bid for bid in bids if bid.face == face and bid.count >= count), None)

    fewer = next((bid for bid in bids if bid.count == draft.count - 1 and bid.face >= draft.face), None)
    chance = prompts.chance_it_holds(play.view, draft.count, draft.face) if play.hints else ""
    yield el(
        ".row.faces",
        (
            play.draft_button(
                f"face/{face}", lowest(face, draft.count), _die(face), pressed=face == draft.face
            )
            for face in FACES
        ),
        role="group",
        aria_label=BiddingLabel.FACE.text,
    )
    yield el(
        ".row.stepper",
        play.draft_button("fewer", fewer, icon("minus"), label=_("Fewer dice")),
        el("output", el("b", str(draft.count)), el("small.secret", line("span", chance))),
        play.draft_button("more", lowest(draft.face, draft.count + 1), icon("plus"), label=_("More dice")),
        role="group",
        aria_label=BiddingLabel.COUNT.text,
    )


GAME_BOARD = PhoneBoard(
    standing.round_title,
    lambda view, seat: view.out[seat] is not None,
    _felt,
    _seat,
    _console,
    lambda play: lessons.teachings(play.view, play.moves, play.cast),
)
