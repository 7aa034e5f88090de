"""Liar Poker on a phone."""

from collections.abc import Iterator, Sequence
from functools import partial

from p2pliar.games.poker.cards import RANKS, SUITS
from p2pliar.games.poker.events import Exposed
from p2pliar.games.poker.moves import SIZES, Name, Show, Suspect
from p2pliar.games.poker.view import Hand, PokerView
from ui.present.language import _, pgettext
from ui.present.poker import lessons, prompts, standing
from ui.present.poker.cards import card_signs, card_words
from ui.present.poker.hints import strong_lies
from ui.present.poker.prompts import BettingLabel
from ui.present.poker.standing import PokerLabel, RankLabel
from ui.web.app.boards import PhoneBoard
from ui.web.app.nodes import Content, Node, button, el, icon, line, lines
from ui.web.app.play import PhonePlay

_LISTED_LIES = 4


def _card(card: str | None, look: str = "") -> Node:
    if card is None:
        return el("span.playing.back", role="img", aria_label=PokerLabel.HIDDEN.text)
    signs = card_signs([card])
    # The selector keeps a phone from drawing the suit as an emoji.
    face = el("b", signs[:-1]), el("span", f"{signs[-1]}\N{VARIATION SELECTOR-15}")
    return el(f"span.playing.suit-{card[1]}.{look}", face, role="img", aria_label=card_words(card))


def _felt(play: PhonePlay) -> Content:
    view: PokerView = play.view
    if view.settlement and view.settled:
        headline, more = standing.round_winner(view.settlement, play.cast), ""
    elif isinstance(play.event, Exposed):
        headline, more = standing.exposure(play.event, play.cast)
    else:
        headline, more = standing.news(view, play.event, play.cast)
    board = el(".cards", map(_card, view.board), role="group", aria_label=PokerLabel.BOARD.text)
    pot, bonus = (
        el(".purse", el("b", str(chips)), label)
        for label, chips in ((standing.pot_label(view), view.pot), (PokerLabel.BONUS.text, view.bonus))
    )
    return el(".middle", pot, board, bonus), el("h2", headline), line("p.small", more)


def _seat(play: PhonePlay, seat: int) -> Iterator[Content]:
    view: PokerView = play.view
    hand = view.hands[seat]
    gain = standing.net_gain(view.settlement, seat) if view.settlement and view.settled else None
    yield el(
        "small",
        standing.seat_status(view, seat) or standing.chips_words(view.chips[seat]),
        "" if gain is None else f" · {standing.gain_words(gain)}",
    )
    told = [_card(hand.named, "named")] if hand.named else []
    if hand.exposed:
        told.append(_card(hand.exposed, "caught" if hand.caught else "honest"))
    backs = [_card(None)] * (0 if told else len(hand.cards) - len(hand.shown))
    yield el(".cards.small", map(_card, hand.shown), told, backs)
    for label, words in standing.ranks(view, hand):
        if label != RankLabel.REAL or hand.exposed:
            yield el("small", f"{label.text}: {words}")


def _console(play: PhonePlay) -> Iterator[Content]:
    view: PokerView = play.view
    if view.seat is None:
        return
    hand, first = view.hands[view.seat], next((m for m in play.moves if isinstance(m, Show | Name)), None)
    if made := play.committed:
        yield el("p.secret", el("b", prompts.committed(made, view)))
        yield el("p.small.muted", BettingLabel.SEALED.text)
    elif isinstance(first, Show):
        yield _showing(play, hand, len(first.cards))
    elif isinstance(first, Name):
        yield _naming(play, hand)
    else:
        yield _hidden(_card(card, "secret") for card in hand.concealed) if hand.concealed else None
        if Suspect() in play.moves:
            yield el("p.small.secret", el("span", prompts.certain_lie(view, play.hints)))
            yield lines("p.small", (prompts.as_named(view), prompts.suspicion_stakes(view)))
        yield el(".row", (play.move_button(move, look="danger" * (move == Suspect())) for move in play.moves))


def _hidden(cards: Content) -> Node:
    return el(".sleeve", el("span.tag", icon("lock"), PokerLabel.HIDDEN.text), el(".cards", cards))


def _showing(play: PhonePlay, hand: Hand, wanted: int) -> Iterator[Content]:
    picked: tuple[str, ...] = play.draft or ()

    def toggling(card: str) -> tuple[str, ...]:
        return tuple(each for each in picked if each != card) if card in picked else (*picked, card)[-wanted:]

    yield _hidden(
        play.draft_button(card, toggling(card), _card(card, "secret"), look="bare", pressed=card in picked)
        for card in hand.concealed
    )
    whole = len(picked) == wanted
    said = prompts.pick_label(play.view, picked) if whole else prompts.left_to_pick(len(picked), wanted)
    yield el(f"p.small.{'secret' * whole}", el("span", said))
    yield _bets(play, [m for m in play.moves if isinstance(m, Show) and set(m.cards) == set(picked)])


def _naming(play: PhonePlay, hand: Hand) -> Iterator[Content]:
    real: str = hand.concealed[0]
    named: str = play.draft or real
    lies = strong_lies(play.view, play.moves, play.hints)[:_LISTED_LIES]
    offered = [real, *lies] if named in (real, *lies) else [real, *lies[:-1], named]

    def every_card() -> Content:
        allowed = {move.card for move in play.moves if isinstance(move, Name)}
        deck = (rank + suit for rank in reversed(RANKS) for suit in SUITS)
        picks = {card: partial(name, card) for card in allowed}
        return el(
            ".deck", (button(f"name/{card}", picks.get(card), _card(card), look="bare") for card in deck)
        )

    def name(card: str) -> None:
        play.draft = card
        play.phone.close()

    yield el(
        ".cards.secret",
        (play.draft_button(card, card, _card(card), look="bare", pressed=card == named) for card in offered),
        button(
            "deck", lambda: play.phone.open(_("Name any card"), every_card), pgettext("another card", "Other")
        ),
    )
    truth = (BettingLabel.TRUTH if named == real else BettingLabel.LIE).text
    yield el("p.small.secret", el("span", el("b", truth), " · ", prompts.pick_label(play.view, (named,))))
    yield _bets(play, [move for move in play.moves if isinstance(move, Name) and move.card == named])


def _bets(play: PhonePlay, bets: Sequence[Show | Name]) -> Content:
    by_size = {move.bet: move for move in bets}
    folds = (play.move_button(move) for move in play.moves if not isinstance(move, Show | Name))
    sizes = (
        play.move_button(by_size.get(size), prompts.bet_label(play.view, size), look="primary")
        for size in reversed(SIZES)
    )
    return el(".row.bets", folds, sizes), line("p.small.muted.roomy", BettingLabel.BOTH_PAY.text)


GAME_BOARD = PhoneBoard(
    standing.round_title,
    lambda view, seat: view.out[seat] is not None,
    _felt,
    _seat,
    _console,
    lambda play: lessons.teachings(play.view, play.moves),
)
