"""The choices that are not a card, the state of the round, and the line that says what to do."""

from collections.abc import Iterator

from p2pliar.games.lair.events import Declared, Volunteered
from p2pliar.games.lair.moves import Challenge, Claim, Give, Pass, Play, Put, Reclaim, Volunteer
from p2pliar.games.lair.notes import Outlook
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.lair.view import Phase
from p2pliar.games.values import Move
from ui.window.kit import theme
from ui.window.kit.actions import Choose
from ui.window.kit.elements import Box, Element, Elements, Group
from ui.window.kit.geometry import Point, Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, caption, card_back, panel
from ui.window.scenes.fittings import headline, pill, words
from ui.window.scenes.lair.cards import small_card
from ui.window.scenes.lair.reading import Reading
from ui.window.scenes.lair.seats import MIDDLE
from ui.window.scenes.seating import counted, doing, name_of

STRIP = Rect(300, 506, 680, 36)
NOTEBOOK_BUTTON = Rect(1100, 500, 166, 42)
WINS_IF = {
    ClaimKind.UNPROVABLE: "Show your hand. You win unless it holds a pair, or somebody shows the true "
    "partner of one of your cards.",
    ClaimKind.ALL_TRUTH: "You win if every card in your hand is true.",
    ClaimKind.STALEMATE: "You win if no pair has both its cards among the hands still in.",
    ClaimKind.ABSOLUTION: "You win if all your cards are lies, and other seats hold all their partners.",
    ClaimKind.IDENTITY: "Reveal your character. You win if no other seat holds a truth about it.",
}
_CLAIM_KEYS = dict(zip(ClaimKind, "uasbi", strict=True))
_ORDERS: dict[type[Move], str] = {
    Play: "Pick a card from your hand to lay",
    Reclaim: "Pick a card from the table to take",
    Give: "Pick a card from your hand to give the victor",
    Put: "Pick a card from your hand to leave on the table",
}
_MOST_THREATS_SHOWN = 5


def draw_opening(reading: Reading) -> Iterator[Element]:
    """From before the deal until the first round."""
    sitting = reading.sitting
    offered = {move.start: Choose(move) for move in sitting.moves if isinstance(move, Volunteer)}
    if offered:
        yield panel(MIDDLE.centred(560, 230))
        yield words(Rect(380, 230, 520, 50), "Will you lay first?", theme.TITLE, face=Face.DISPLAY)
        text = "Look at your hand. All answer at once, and the starter is drawn from those who volunteer."
        yield words(Rect(400, 284, 480, 56), text, theme.BODY + 1, theme.MUTED)
        no, yes = Rect(410, 360, 460, 52).columns(2, 14)
        yield button("decline", no, "Don’t volunteer", offered[False], "primary", hotkey="d", first=True)
        yield button("volunteer", yes, "Volunteer", offered[True], hotkey="v")
        return
    for step in (-1, 0, 1):
        place = MIDDLE.centred(104, 140).moved(46 * step, -44 + 6 * abs(step))
        yield Group(f"deck:{step}", place, card_back(place), MIDDLE.centred(104, 140), tilt=10 * step)
    if isinstance(sitting.event, Volunteered):
        title = f"{doing(sitting, sitting.event.starter, 'lay')} first"
    else:
        title = "Who will lay first?" if reading.view.notebook.cards else "Shuffling the truths and the lies"
    yield words(Rect(340, 390, 600, 44), title, theme.HEADING + 4, theme.TEXT, Face.DISPLAY)


def draw_claims(reading: Reading) -> Iterator[Element]:
    sitting, view = reading.sitting, reading.view
    claims = [move for move in sitting.moves if isinstance(move, Claim)]
    if not claims:
        event = sitting.event
        if isinstance(event, Declared) and event.claim:
            title = f"{doing(sitting, event.seat, 'claim')} {event.claim}!"
            yield headline("declared", MIDDLE.centred(760, 56).moved(0, -26), title, theme.BRASS)
        else:
            yield words(MIDDLE.centred(760, 56).moved(0, -26), "Any claims?", 36, theme.ON_FELT, Face.DISPLAY)
        text = "A claim that holds wins the match. One that fails puts its maker out."
        yield words(MIDDLE.centred(760, 30).moved(0, 26), text, theme.LARGE, theme.ON_FELT)
        return
    title = "Claim the match, or play on. If a claim fails, you are out."
    yield words(MIDDLE.cut_top(40)[0], title, theme.LARGE, face=Face.STRONG)
    outlooks = {outlook.claim: outlook for outlook in view.notebook.outlooks if reading.hints}
    area = MIDDLE.cut_top(44)[1].centred(MIDDLE.width, 296 if outlooks else 220)
    for move, place in zip(claims, area.line_up(len(claims), 340, 10), strict=True):
        yield Group(
            f"claim:{move.claim}",
            place,
            tuple(_claim(reading, move, outlooks.get(move.claim), place)),
            enter="fade",
        )


def _claim(reading: Reading, move: Claim, outlook: Outlook | None, place: Rect) -> Iterator[Element]:
    yield panel(place)
    title, rest = place.inset(14, 12).cut_top(36)
    press, rest = rest.cut_bottom(44, 8)
    meaning, rest = rest.cut_top(96)
    yield words(title, move.claim.capitalize(), theme.HEADING, theme.BRASS, Face.DISPLAY)
    yield words(meaning, WINS_IF[move.claim], theme.BODY)
    warning = "If this claim fails, you are out."
    if outlook:
        yield from outlook_pill((place.centre[0], rest.y + 16), outlook)
        yield from _threats(reading, outlook, rest.cut_bottom(44)[0].cut_top(38)[0])
        warning = f"Your notebook says: {outlook_words(outlook).lower()}. {warning}"
    sure = outlook is not None and not outlook.threats
    action, hotkey = Choose(move, warning), _CLAIM_KEYS[move.claim]
    yield button(
        f"claim-{move.claim}",
        press,
        f"Claim {move.claim}",
        action,
        "primary" if sure else "plain",
        hotkey=hotkey,
    )


def _threats(reading: Reading, outlook: Outlook, row: Rect) -> Iterator[Element]:
    shown = outlook.threats[:_MOST_THREATS_SHOWN]
    more = len(outlook.threats) - len(shown)
    places = row.line_up(len(shown) + bool(more), 26, 3)
    for which, place in zip(shown, places, strict=False):
        yield small_card(reading, f"threat-{outlook.claim}", place, which)
    if more:
        yield words(places[-1].inset(-3, 0).moved(3, 0), f"+{more}", theme.TINY, theme.MUTED, Face.HEAVY)


def outlook_words(outlook: Outlook) -> str:
    if outlook.doomed:
        return "It can surely be sunk" if outlook.claim is ClaimKind.UNPROVABLE else "Sure to fail"
    return f"{counted(len(outlook.threats), 'card')} could sink it" if outlook.threats else "Sure to hold"


def outlook_pill(centre: Point, outlook: Outlook) -> Elements:
    if outlook.doomed:
        return pill(centre, outlook_words(outlook), theme.LIE, "cross")
    look = (theme.BRASS, "warning") if outlook.threats else (theme.TRUTH, "tick")
    return pill(centre, outlook_words(outlook), *look)


def draw_strip(reading: Reading) -> Iterator[Element]:
    """Between the table and the hand."""
    view, sitting = reading.view, reading.sitting
    yield from _round(reading)
    if view.pairs:
        label = "Notebook" if reading.hints else "All cards"
        yield button(
            "notebook", NOTEBOOK_BUTTON, label, reading.turning_to("Cards"), symbol="book", hotkey="n"
        )
    if Pass() in sitting.moves:
        against = any(isinstance(move, Challenge) for move in sitting.moves)
        label = "Show no card" if against else "No claim: play on"
        yield button(
            "pass",
            STRIP.centred(240, 38).moved(0, 2),
            label,
            Choose(Pass()),
            "primary",
            hotkey="p",
            first=True,
        )
    elif sitting.moves and (order := _ORDERS.get(type(sitting.moves[0]))):
        yield words(STRIP, order, theme.LARGE, theme.BRASS, Face.STRONG)
    elif view.phase is Phase.PLAY and view.sudden_death:
        yield headline("sudden-death", STRIP, "Sudden death: chance picks each card", theme.LIE, 24)
    elif view.phase is Phase.RECLAIM and view.to_reclaim:
        names = [name_of(sitting, seat, "you") for seat in view.to_reclaim]
        more = f", and {len(names) - 3} more" if len(names) > 3 else ""
        yield words(STRIP, f"Reclaiming: {', then '.join(names[:3])}{more}", theme.BODY, theme.ON_FELT)


def _round(reading: Reading) -> Iterator[Element]:
    view = reading.view
    if not view.round:
        return
    box = Rect(14, 556, 180, 110)
    yield Box(box, theme.PANEL, 14, theme.faded(theme.EDGE, 0.8), shadow=6)
    title, steps = box.inset(14, 8).cut_top(22)
    yield caption(title, f"Round {view.round}", theme.MUTED)
    now = {Phase.PLAY: 0, Phase.SPOILS: 0, Phase.RECLAIM: 1}.get(view.phase, 2)
    for step, (name, row) in enumerate(zip(("Lay", "Reclaim", "Claim"), steps.rows(3), strict=True)):
        mark, label = row.cut_left(14, 8)
        ink = theme.BRASS if step == now else theme.MUTED
        if step <= now:
            yield icon("play" if step == now else "tick", mark, ink)
        yield words(label, name, theme.BODY, ink, Face.HEAVY if step == now else Face.REGULAR, "left")
    if view.rules.sudden_death:
        left = view.rules.sudden_death - view.quiet_rounds
        text = "Sudden death" if view.sudden_death else f"Sudden death in {left}"
        yield from pill((box.centre[0], 538), text, theme.LIE if view.sudden_death else theme.RAISED, "clock")
