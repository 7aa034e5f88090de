"""What a Lair player is asked, and what each answer risks."""

from collections.abc import Sequence

from p2pliar.games.lair.moves import (
    CardMove,
    Challenge,
    Claim,
    Give,
    Play,
    Put,
    Reclaim,
    Take,
    Volunteer,
)
from p2pliar.games.lair.view import LairView
from p2pliar.games.values import Move
from ui.present.lair.cards import quoted
from ui.present.lair.claims import name_of_claim, outlook_sentence
from ui.present.lair.knowledge import Knowledge
from ui.present.language import N_, Phrase, _, pgettext, sentences

_QUESTIONS: dict[type[Move], str] = {
    Volunteer: N_("Do you volunteer to lay the first card?"),
    Play: N_("Lay a card. If it meets its partner, whoever laid the lie is out."),
    Take: N_("You are the victor: take one card from the liar’s hand."),
    Give: N_("You are out: pick the card that the victor gets."),
    Put: N_("You are out: pick a card to leave on the table."),
    Reclaim: N_("Reclaim a card from the table."),
    Claim: N_("Claim or pass. A claim that holds wins the match, and one that fails puts you out."),
}
_AGAINST_A_CLAIM = N_(
    "Sink the claim with the true partner of a card in that hand, or pass. Showing a lie puts you out."
)
_ORDERS: dict[type[Move], str] = {
    Play: N_("Pick a card from your hand to lay"),
    Reclaim: N_("Pick a card from the table to reclaim"),
    Give: N_("Pick a card from your hand to give the victor"),
    Put: N_("Pick a card from your hand to leave on the table"),
}
_CARD_MOVES: dict[type[Move], str] = {
    Play: N_("Lay {card}"),
    Take: N_("Take {card}"),
    Give: N_("Give {card}"),
    Put: N_("Put down {card}"),
    Reclaim: N_("Reclaim {card}"),
    Challenge: N_("Show {card}"),
}


class OpeningLabel(Phrase):
    QUESTION = N_("Will you lay first?")
    ADVICE = N_("Look at your hand. All answer at once, and the starter is drawn from those who volunteer.")


def ask(view: LairView, moves: Sequence[Move]) -> str:
    return _(_QUESTIONS.get(type(moves[-1]), _AGAINST_A_CLAIM))


def order(moves: Sequence[Move]) -> str:
    """Where to pick a card from, if that is all there is to do."""
    return _(_ORDERS[type(moves[0])]) if moves and type(moves[0]) in _ORDERS else ""


def describe(move: Move, view: LairView) -> str:
    match move:
        case Volunteer(start):
            return pgettext("button", "Volunteer") if start else _("Don’t volunteer")
        case Claim(claim):
            return _("Claim {claim}").format(claim=name_of_claim(claim))
        case CardMove(card):
            return _(_CARD_MOVES[type(move)]).format(card=quoted(view.text(card)))
    return _("Show no card") if view.trial else _("No claim: play on")


def warning(move: Move, view: LairView, hints: bool) -> str:
    known = Knowledge(view, hints)
    match move:
        case Play(card) if known.meets(card) and not known.truth(card):
            return sentences(_("Its partner is on the table."), _danger(known.truth(card)))
        case Challenge(card) if not known.truth(card):
            return sentences(_danger(known.truth(card)), _idle(known, card))
        case Challenge(card):
            safe = _("This card is true, so it is safe to show. Everyone will see it.")
            return sentences(safe, _idle(known, card) or _("It sinks the claim."))
        case Claim(claim):
            outlook = known.outlook(claim)
            return sentences(
                outlook_sentence(known, outlook) if outlook else "", _("If this claim fails, you are out.")
            )
    return ""


def _danger(truth: bool | None) -> str:
    if truth is None:
        return _("If this card is the lie, you are out.")
    return _("This card is a lie, so you will be out.")


def _idle(known: Knowledge, card: str) -> str:
    return (
        "" if known.answers_claim(card) else _("It cannot sink the claim: its partner is not in that hand.")
    )
