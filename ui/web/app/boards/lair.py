"""Liar's Lair on a phone."""

from collections.abc import Iterator

from p2pliar.games.lair.events import ClaimSettled
from p2pliar.games.lair.moves import CardMove, Claim, Volunteer
from p2pliar.games.lair.view import Clash, LairView, Phase, Trial
from ui.present.lair import claims, lessons, standing
from ui.present.lair.cards import laid_by
from ui.present.lair.standing import LairLabel
from ui.present.language import _
from ui.web.app.boards import PhoneBoard
from ui.web.app.boards.lair_cards import card_button, details_button, knowledge, notebook
from ui.web.app.nodes import Content, el, line
from ui.web.app.play import PhonePlay


def _felt(play: PhonePlay) -> Iterator[Content]:
    view: LairView = play.view
    if view.clash:
        yield _clash(play, view.clash)
    elif view.trial:
        yield _trial(play, view.trial)
    elif view.phase in (Phase.DEAL, Phase.VOLUNTEER):
        yield el("h2", standing.opening(view, play.cast, view.starter))
    elif view.phase in (Phase.CLAIM, Phase.SETTLE):
        yield el("h2", claims.ClaimLabel.ANY.text)
    if view.table or view.phase == Phase.PLAY:
        laid = [card_button(play, each.card, laid_by(play.cast, each.seat)) for each in view.table]
        yield el("h3", LairLabel.TABLE.text), el(".statements", laid)
    yield line("p.small", standing.yet_to_move(view, play.cast, 4))
    yield line("p.small", standing.sudden_death(view))


def _clash(play: PhonePlay, clash: Clash) -> Iterator[Content]:
    sides = (clash.truth, clash.victor, True), (clash.lie, clash.liar, False)
    yield el("h2.bad", LairLabel.CONTRADICTION.text)
    yield el(
        ".statements",
        (
            card_button(
                play, card, f"{play.cast.label(seat)}: {standing.fate(play.cast, seat, victor=true)}", true
            )
            for card, seat, true in sides
        ),
    )
    if clash.hand and clash.liar != play.match.me:
        yield el("h3", standing.hand_title(play.cast, clash.liar))
        yield el(".statements", (card_button(play, each.card) for each in clash.hand))


def _trial(play: PhonePlay, trial: Trial) -> Iterator[Content]:
    holds = play.event.holds if isinstance(play.event, ClaimSettled) else None
    yield el("h2", claims.trial_title(play.cast, trial.seat, trial.claim, holds))
    yield el("p.small", claims.how_settled(trial.claim))
    if trial.seat != play.match.me:
        yield el(".statements", (card_button(play, each.card) for each in play.view.seats[trial.seat].hand))
    shown = (card_button(play, each.card, play.cast.label(each.seat), each.truth) for each in trial.shown)
    yield el(".statements", shown)


def _seat(play: PhonePlay, seat: int) -> Content:
    view: LairView = play.view
    character = view.seats[seat].character
    facts = (
        "" if character is None else view.characters[character],
        LairLabel.STARTER.text if seat == view.starter else "",
        standing.seat_status(view, seat) or standing.hand_size(view.seats[seat].cards),
    )
    return el("small", " · ".join(filter(None, facts)))


def _console(play: PhonePlay) -> Iterator[Content]:
    view: LairView = play.view
    known, others = knowledge(play), [move for move in play.moves if not isinstance(move, CardMove)]
    if view.hand:
        hand = (card_button(play, each.card) for each in view.hand)
        idle = not any(isinstance(move, CardMove) and known.is_own(move.card) for move in play.moves)
        yield el(
            f".statements.hand.{'aside' * (idle and bool(view.table or view.clash or view.trial))}",
            hand,
            role="group",
            aria_label=_("Your hand"),
        )
    if len(others) < len(play.moves):
        move = next((m for m in play.moves if isinstance(m, CardMove) and m.card == play.draft), None)
        words = () if move else (_("Tap a card"),)
        yield el(
            ".row.chosen", details_button(play, play.draft), play.move_button(move, *words, look="primary")
        )
    buttons = []
    for other in others:
        words = (play.wording.describe(other, view),)
        if isinstance(other, Claim):
            outlook = known.outlook(other.claim)
            hint = claims.outlook_label(known, outlook) if outlook else ""
            buttons.append(
                play.move_button(other, words, el("small.secret", line("span", hint)), look="tall")
            )
        else:
            main = len(others) == len(play.moves) and other != Volunteer(True)
            buttons.append(play.move_button(other, look="primary" * main))
    yield el(".row.wrap", buttons)


GAME_BOARD = PhoneBoard(
    standing.round_title,
    lambda view, seat: view.seats[seat].out is not None,
    _felt,
    _seat,
    _console,
    lambda play: lessons.teachings(knowledge(play), play.moves, play.cast),
    notebook,
)
