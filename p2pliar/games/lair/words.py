"""Liar's Lair in sentences, for every front end."""

from collections.abc import Sequence

from p2pliar.games.base import Bluff
from p2pliar.games.endings import narrate_ending
from p2pliar.games.lair import events, moves
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.lair.view import LairView
from p2pliar.games.values import End, Moment, Move, Out, View

CLAIM_MEANINGS = {
    ClaimKind.UNPROVABLE: "nobody can prove a lie in this hand",
    ClaimKind.ALL_TRUTH: "every card in this hand is true",
    ClaimKind.STALEMATE: "no pair is left whole among the hands",
    ClaimKind.ABSOLUTION: "this hand is all lies, and others hold their partners",
    ClaimKind.IDENTITY: "nobody else holds a truth about this character",
}

_WHY_OUT = {
    "contradiction": "laid the lie",
    "false-card": "showed a lie",
    "failed-claim": "made a claim that failed",
}


def narrate(moment: Moment, names: Sequence[str]) -> str:
    view = moment.view if isinstance(moment.view, LairView) else None
    match moment.event:
        case events.Dealing(again):
            return "The cards are dealt afresh for the seats still in." if again else "Shuffling the decks."
        case events.Dealt():
            return "The cards are dealt. Each seat knows which of its own are true."
        case events.Volunteered(volunteers, starter):
            if len(volunteers) == 1:
                return f"Only {names[starter]} volunteered to start."
            among = f"{len(volunteers)} volunteers" if volunteers else "everyone, as nobody volunteered"
            return f"{names[starter]} is drawn to start, from {among}."
        case events.RoundBegan(starter):
            return f"{f'Round {view.round}' if view else 'A new round'}: {names[starter]} lays first."
        case events.SuddenDeath():
            return "Sudden death: chance picks every card laid, until somebody goes out."
        case events.Played(seat, card):
            drawn = view is not None and view.sudden_death
            return f"{names[seat]} {'must lay' if drawn else 'lays'} {_quoted(card, view)}."
        case events.Contradiction(truth, lie):
            return f"A contradiction! {_quoted(truth, view)} is true, so {_quoted(lie, view)} is the lie."
        case events.Spoils(spoils):
            return _spoils(spoils, view, names)
        case events.Reclaimed(seat, card):
            return f"{names[seat]} reclaims {_quoted(card, view)}."
        case events.Discarded(cards):
            return f"Off the table and out of the game: {', '.join(_quoted(card, view) for card in cards)}."
        case End((winner,), why):
            how = "as the last seat in" if why == "last-seat" else f"with the {why} claim"
            return f"{names[winner]} wins {how}."
        case Out() | End():
            return narrate_ending(moment.event, names, _WHY_OUT)
    return _narrate_claims(moment, view, names)


def _narrate_claims(moment: Moment, view: LairView | None, names: Sequence[str]) -> str:
    match moment.event:
        case events.Declared(seat, declared):
            return f"{names[seat]} claims {declared}." if declared else f"{names[seat]} makes no claim."
        case events.ClaimBegan(seat, claim):
            return f"{names[seat]}’s claim is tested: {CLAIM_MEANINGS[claim]}."
        case events.HandShown(seat, _):
            return f"{names[seat]} shows their hand."
        case events.CharacterShown(seat, character):
            return f"{names[seat]} turns out to be {view.characters[character] if view else character}."
        case events.Declined(seat):
            return f"{names[seat]} shows no card."
        case events.Challenged(seat, card):
            said = f"{names[seat]} shows {_quoted(card, view)}"
            if view and view.trial:
                said += ", which is true" if view.trial.shown[-1].truth else ", which is a lie"
            return f"{said}."
        case events.ClaimSettled(seat, claim, True):
            return f"{names[seat]}’s claim holds: {CLAIM_MEANINGS[claim]}."
        case events.ClaimSettled(seat, claim, False):
            return f"{names[seat]}’s claim fails: {_why_failed(claim, view)}."
    return ""


def _why_failed(claim: ClaimKind, view: LairView | None) -> str:
    if claim is ClaimKind.UNPROVABLE and view and view.trial and not view.trial.shown:
        return "the hand holds both cards of a pair"
    return {
        ClaimKind.UNPROVABLE: "the hand is proved to hold a lie",
        ClaimKind.ALL_TRUTH: "the hand holds a lie",
        ClaimKind.STALEMATE: "both cards of some pair are still in hand",
        ClaimKind.ABSOLUTION: "not every card is a lie whose partner another seat holds",
        ClaimKind.IDENTITY: "another seat holds a truth about that character",
    }[claim]


def _spoils(card: str | None, view: LairView | None, names: Sequence[str]) -> str:
    what = _quoted(card, view) if card else "a card"
    if view is None or view.clash is None:
        return f"The spoils are {what}."
    victor, liar = names[view.clash.victor], names[view.clash.liar]
    return {
        "take": f"{victor} takes {what} from {liar}’s hand.",
        "gift": f"{victor} is given {what} from {liar}’s hand.",
        "table": f"From {liar}’s hand, {what} goes on the table.",
    }[view.rules.spoils]


def _quoted(card: str, view: View | None) -> str:
    return f"“{view.text(card).removesuffix('.')}”" if isinstance(view, LairView) else card


def ask(view: View, offered: Sequence[Move]) -> str:
    match offered[-1]:
        case moves.Volunteer():
            return "Do you volunteer to lay the first card?"
        case moves.Play():
            return "Lay a card. If it meets its partner, whoever laid the lie is out."
        case moves.Take():
            return "You are the victor: take one card from the liar’s hand."
        case moves.Give():
            return "You are out: pick the card that the victor gets."
        case moves.Put():
            return "You are out: pick a card to leave on the table."
        case moves.Reclaim():
            return "Reclaim a card from the table."
        case moves.Claim():
            return "Claim or pass. A claim that holds wins the match, and one that fails puts you out."
    return "Sink the claim with the true partner of a card in that hand, or pass. Showing a lie puts you out."


def describe(move: Move, view: View) -> str:
    match move:
        case moves.Volunteer(start):
            return "Volunteer" if start else "Don’t volunteer"
        case moves.Claim(claim):
            return f"Claim {claim}"
        case moves.CardMove(card):
            verb = {"play": "Lay", "challenge": "Show"}.get(move.kind, move.kind.capitalize())
            return f"{verb} {_quoted(card, view)}"
    return "Pass"


def bluff(moment: Moment) -> Bluff | None:
    """A lie laid by choice and in the knowledge that it was one, or an `unprovable` claim on such a lie."""
    view = moment.view
    if not isinstance(view, LairView):
        return None

    def known_lie(card: str, seat: int) -> bool:
        note, partner = view.notebook.note(card), view.notebook.partner(card)
        return note.truth is False and (seat,) in (note.dealt_to, partner.dealt_to)

    match moment.event:
        case events.Played(seat, card) if not view.sudden_death and known_lie(card, seat):
            return Bluff(seat, f"laid {_quoted(card, view)}, knowing it to be a lie")
        case events.ClaimBegan(seat, ClaimKind.UNPROVABLE):
            if any(known_lie(held.card, seat) for held in view.seats[seat].hand):
                return Bluff(seat, "claimed unprovable while knowingly holding a lie")
    return None
