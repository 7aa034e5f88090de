"""Lair's cards on a phone: their faces, all that is known of one, and the notebook."""

from collections.abc import Iterator
from functools import partial

from p2pliar.client.notes import MAX_NOTE
from p2pliar.games.lair.cards import cards_of, pair_of
from p2pliar.games.lair.moves import CardMove
from ui.present.lair import cards
from ui.present.lair import notebook as pages
from ui.present.lair.claims import outlook_sentence
from ui.present.lair.knowledge import Knowledge
from ui.present.lair.notebook import NotebookLabel
from ui.present.language import _, pgettext, standing_alone
from ui.web.app.nodes import Content, Node, button, el, icon, line, lines, text_form
from ui.web.app.play import PhonePlay


def knowledge(play: PhonePlay) -> Knowledge:
    return Knowledge(play.view, play.hints)


def card_button(play: PhonePlay, card: str, caption: str = "", proved: bool | None = None) -> Node:
    """A tap picks the card if it can be played, and otherwise tells what is known of it."""
    known = knowledge(play)
    face = _face(play, card, caption, proved), line("small.flag", _flag(play, card))
    look = f"statement.{'secret' * (known.is_own(card) and proved is None)}"
    if moves := [move for move in play.moves if isinstance(move, CardMove) and move.card == card]:
        return play.draft_button(
            card, card, face, look=f"{look}.offered.{play.cue(moves[0])}", pressed=play.draft == card
        )
    return button(f"card/{card}", partial(_open, play, card), face, look=look)


def details_button(play: PhonePlay, card: str | None) -> Node:
    tell = partial(_open, play, card) if card else None
    return button(f"details/{card}", tell, icon("question"), look="tool", label=_("About this card"))


def notebook(play: PhonePlay) -> Iterator[Content]:
    known, cast = knowledge(play), play.cast
    yield lines("p", (outlook_sentence(known, outlook) for outlook in known.outlooks))
    yield el("p.muted", NotebookLabel.PAIRS.text)
    entries = []
    for card in (card for pair in range(len(known.view.pairs)) for card in cards_of(pair)):
        where = standing_alone(cards.place(known, cast, card)) if known.hints else ""
        face = _face(play, card, where), line("small", cards.own_note(play.match.notes.get(card, "")))
        entries.append(button(f"entry/{card}", partial(_open, play, card), face, look="statement"))
    yield el(".statements", entries)
    for turns in (each for lists in pages.rounds(known) for each in lists if each.turns):
        yield el("h3", turns.title)
        for seat, card in turns.turns:
            text = known.view.text(card) if card else NotebookLabel.TO_COME.text
            yield el("p.small", el("b", cast.label(seat)), " ", text)


def _face(play: PhonePlay, card: str, caption: str = "", proved: bool | None = None) -> Iterator[Content]:
    truth = knowledge(play).truth(card) if proved is None else proved
    emblem, label = el(f"span.emblem.emblem-{pair_of(card)}", aria_hidden="true"), None
    if truth is not None:
        look = f"{'true' if truth else 'lie'}.{'secret' * (proved is None)}"
        label = el(f"span.truth.{look}", el("span", cards.truth_label(truth)))
    yield el("span", emblem, label, el("wbr"), el("span.words", play.view.text(card)))
    yield line("small", caption)


def _flag(play: PhonePlay, card: str) -> str:
    known = knowledge(play)
    view = known.view
    shown = [held.card for held in view.seats[view.trial.seat].hand] if view.trial else []
    if card in shown:
        flag = known.flag_on_trial(card, shown)
    elif view.you is not None and known.is_own(card):
        flag = known.flag_in_hand(card, view.you, play.moves)
    else:
        flag = known.flag_on_offer(card, play.moves)
    return flag.text if flag else ""


def _open(play: PhonePlay, card: str) -> None:
    def note(text: str) -> None:
        (play.guide or play.phone.client).set_note(card, text)
        play.phone.close()

    def details() -> Iterator[Content]:
        known, cast = knowledge(play), play.cast
        facts = (
            cards.truth_sentence(known.truth(card)),
            cards.contradicts(known, card),
            cards.partner_place(known, cast, card),
            cards.origin(known, cast, card),
            *cards.story(known, cast, card),
        )
        yield el(".statement", _face(play, card))
        yield lines("p", facts)
        written = play.match.notes.get(card, "")
        yield text_form(
            f"note/{card}", note, _("Your private note"), pgettext("save a note", "Keep"), MAX_NOTE, written
        )

    play.phone.open(_("About this card"), details)
