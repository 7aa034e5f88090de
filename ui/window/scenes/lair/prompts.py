"""The choices that are not a card, the state of the round, and the line that says what to do."""

from collections.abc import Iterator

from p2pliar.games.lair.events import Declared, Volunteered
from p2pliar.games.lair.moves import Claim, Pass, Volunteer
from p2pliar.games.lair.notes import Outlook
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.lair.view import Phase
from ui.present.lair import claims as claim_words
from ui.present.lair import standing
from ui.present.lair.claims import ClaimLabel, Prospect
from ui.present.lair.notebook import NotebookTab, notebook_title
from ui.present.lair.prompts import OpeningLabel, describe, order
from ui.present.lair.standing import LairLabel, RoundStep
from ui.present.language import standing_alone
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

STRIP = Rect(300, 506, 680, 36)
NOTEBOOK_BUTTON = Rect(1100, 500, 166, 42)
_CLAIM_KEYS = dict(zip(ClaimKind, "uasbi", strict=True))
_PROSPECTS = {
    Prospect.SAFE: (theme.TRUTH, "tick"),
    Prospect.THREATENED: (theme.BRASS, "warning"),
    Prospect.SINKABLE: (theme.LIE, "cross"),
    Prospect.DOOMED: (theme.LIE, "cross"),
}
_MOST_NAMES_IN_THE_STRIP = 3
_MOST_THREATS_SHOWN = 5


def draw_opening(reading: Reading) -> Iterator[Element]:
    """From before the deal until the first round."""
    sitting, view = reading.sitting, reading.view
    offered = {move.start: Choose(move) for move in sitting.moves if isinstance(move, Volunteer)}
    if offered:
        yield panel(MIDDLE.centred(560, 230))
        yield words(Rect(380, 230, 520, 50), OpeningLabel.QUESTION.text, theme.TITLE, face=Face.DISPLAY)
        text = OpeningLabel.ADVICE.text
        yield words(Rect(400, 284, 480, 56), text, theme.BODY + 1, theme.MUTED)
        no, yes = Rect(410, 360, 460, 52).columns(2, 14)
        yield button(
            "decline", no, describe(Volunteer(False), view), offered[False], "primary", hotkey="d", first=True
        )
        yield button("volunteer", yes, describe(Volunteer(True), view), offered[True], hotkey="v")
        return
    for step in (-1, 0, 1):
        place = MIDDLE.centred(104, 140).moved(46 * step, -44 + 6 * abs(step))
        yield Group(f"deck:{step}", place, card_back(place), MIDDLE.centred(104, 140), tilt=10 * step)
    starter = sitting.event.starter if isinstance(sitting.event, Volunteered) else None
    title = standing.opening(view, reading.cast, starter)
    yield words(Rect(340, 390, 600, 44), title, theme.HEADING + 4, theme.TEXT, Face.DISPLAY)


def draw_claims(reading: Reading) -> Iterator[Element]:
    sitting = reading.sitting
    claims = [move for move in sitting.moves if isinstance(move, Claim)]
    if not claims:
        event = sitting.event
        if isinstance(event, Declared) and event.claim:
            title = claim_words.declaration(reading.cast, event.seat, event.claim)
            yield headline("declared", MIDDLE.centred(760, 56).moved(0, -26), title, theme.BRASS)
        else:
            yield words(
                MIDDLE.centred(760, 56).moved(0, -26), ClaimLabel.ANY.text, 36, theme.ON_FELT, Face.DISPLAY
            )
        text = ClaimLabel.STAKES.text
        yield words(MIDDLE.centred(760, 30).moved(0, 26), text, theme.LARGE, theme.ON_FELT)
        return
    title = ClaimLabel.CHOICE.text
    yield words(MIDDLE.cut_top(40)[0], title, theme.LARGE, face=Face.STRONG)
    area = MIDDLE.cut_top(44)[1].centred(MIDDLE.width, 296 if reading.known.outlooks else 220)
    for move, place in zip(claims, area.line_up(len(claims), 340, 10), strict=True):
        yield Group(
            f"claim:{move.claim}",
            place,
            tuple(_claim(reading, move, reading.known.outlook(move.claim), place)),
            enter="fade",
        )


def _claim(reading: Reading, move: Claim, outlook: Outlook | None, place: Rect) -> Iterator[Element]:
    yield panel(place)
    title, rest = place.inset(14, 12).cut_top(36)
    press, rest = rest.cut_bottom(44, 8)
    meaning, rest = rest.cut_top(96)
    yield words(
        title, standing_alone(claim_words.name_of_claim(move.claim)), theme.HEADING, theme.BRASS, Face.DISPLAY
    )
    yield words(meaning, claim_words.wins_if(move.claim), theme.BODY)
    if outlook:
        yield from outlook_pill(reading, (place.centre[0], rest.y + 16), outlook)
        yield from _threats(reading, outlook, rest.cut_bottom(46)[0])
    sure = outlook is not None and not outlook.threats
    action, hotkey = Choose(move), _CLAIM_KEYS[move.claim]
    yield button(
        f"claim-{move.claim}",
        press,
        describe(move, reading.view),
        action,
        "primary" if sure else "plain",
        hotkey=hotkey,
    )


def _threats(reading: Reading, outlook: Outlook, row: Rect) -> Iterator[Element]:
    shown = outlook.threats[:_MOST_THREATS_SHOWN]
    more = len(outlook.threats) - len(shown)
    places = row.line_up(len(shown) + bool(more), 38, 3)
    for which, place in zip(shown, places, strict=False):
        yield small_card(reading, f"threat-{outlook.claim}", place, which)
    if more:
        yield words(places[-1].inset(-3, 0).moved(3, 0), f"+{more}", theme.TINY, theme.MUTED, Face.HEAVY)


def outlook_pill(reading: Reading, centre: Point, outlook: Outlook) -> Elements:
    look = _PROSPECTS[claim_words.prospect_of(reading.known, outlook)]
    return pill(centre, claim_words.outlook_label(reading.known, outlook), *look)


def draw_strip(reading: Reading) -> Iterator[Element]:
    """Between the table and the hand."""
    view, sitting = reading.view, reading.sitting
    yield from _round(reading)
    if view.pairs:
        label = notebook_title(reading.known)
        yield button(
            "notebook",
            NOTEBOOK_BUTTON,
            label,
            reading.turning_to(NotebookTab.CARDS),
            symbol="book",
            hotkey="n",
        )
    if Pass() in sitting.moves:
        label = describe(Pass(), view)
        yield button(
            "pass",
            STRIP.centred(240, 38).moved(0, 2),
            label,
            Choose(Pass()),
            "primary",
            hotkey="p",
            first=True,
        )
    elif what_to_pick := order(sitting.moves):
        yield words(STRIP, what_to_pick, theme.LARGE, theme.BRASS, Face.STRONG)
    elif view.phase is Phase.PLAY and view.sudden_death:
        yield headline("sudden-death", STRIP, LairLabel.SUDDEN_DEATH.text, theme.LIE, 24)
    elif view.phase is Phase.RECLAIM and view.to_reclaim:
        queue = standing.yet_to_move(view, reading.cast, _MOST_NAMES_IN_THE_STRIP)
        yield words(STRIP, queue, theme.BODY, theme.ON_FELT)


def _round(reading: Reading) -> Iterator[Element]:
    view = reading.view
    if not view.round:
        return
    box = Rect(14, 556, 180, 110)
    yield Box(box, theme.PANEL, 14, theme.faded(theme.EDGE, 0.8), shadow=6)
    title, steps = box.inset(14, 8).cut_top(22)
    yield caption(title, standing.round_title(view), theme.MUTED)
    now = list(RoundStep).index(standing.round_step(view))
    for step, (name, row) in enumerate(zip(RoundStep, steps.rows(3), strict=True)):
        mark, label = row.cut_left(14, 8)
        ink = theme.BRASS if step == now else theme.MUTED
        if step <= now:
            yield icon("play" if step == now else "tick", mark, ink)
        yield words(label, name.text, theme.BODY, ink, Face.HEAVY if step == now else Face.REGULAR, "left")
    if text := standing.sudden_death(view):
        yield from pill((box.centre[0], 538), text, theme.LIE if view.sudden_death else theme.RAISED, "clock")
