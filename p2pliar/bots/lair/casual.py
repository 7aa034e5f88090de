"""The `casual` level: a sensible beginner who reads the notebook, and infers nothing from how others play."""

from collections.abc import Callable, Sequence
from random import Random

from p2pliar.games.lair.cards import partner_of
from p2pliar.games.lair.moves import CardMove, Challenge, Claim, Give, Pass, Play, Put, Volunteer
from p2pliar.games.lair.notes import CardNote, CardPlace, Outlook
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.lair.view import LairView
from p2pliar.games.values import Move

SEEMS_SAFE = 0.7
IMPATIENCE = 0.05
"""How much less safe a claim need seem after each round with nobody out. This is what ends every match."""


def casual(view: LairView, moves: Sequence[Move], random: Random) -> Move:
    def best(score: Callable[[LairView, str], float]) -> Move:
        cards = [move for move in moves if isinstance(move, CardMove)]
        return max(cards, key=lambda move: (score(view, move.card), random.random()))

    match moves[-1]:
        case Volunteer():
            return Volunteer(random.random() < 0.5)
        case Play():
            return best(_worth_laying)
        case Give() | Put():
            return best(lambda view, card: -_chance_true(view.notebook.note(card)))
        case Claim():
            return _claim(view)
        case Challenge():
            return _challenge(view)
    return best(_worth_holding)


def _chance_true(note: CardNote) -> float:
    return 0.5 if note.truth is None else float(note.truth)


def _worth_laying(view: LairView, card: str) -> float:
    """Best to worst: catch a liar, shed a lie that is safe to shed, lay a truth, take the least risk."""
    note, partner = view.notebook.note(card), view.notebook.partner(card)
    doubt = 1 - _chance_true(note)
    if partner.place is CardPlace.TABLE and partner.seat is not None:
        return 3 if note.truth else -doubt
    holders = (partner.seat,) if partner.place is CardPlace.HELD else partner.maybe_with
    following = sum(seat in view.to_lay[1:] for seat in holders)
    if not following:
        return 1 + doubt if doubt and partner.place is not CardPlace.GONE else 0.9 + doubt / 5
    return 1 if note.truth else -doubt * following / len(holders) / 2


def _worth_holding(view: LairView, card: str) -> float:
    note, partner = view.notebook.note(card), view.notebook.partner(card)
    if partner.place is CardPlace.HELD and partner.seat == view.you:
        return _chance_true(note) - 0.6
    if partner.place is CardPlace.GONE and view.rules.edition == "standard":
        return 1
    return _chance_true(note)


def _claim(view: LairView) -> Move:
    outlook = max(view.notebook.outlooks, key=lambda outlook: _chance_holds(view, outlook))
    needed = SEEMS_SAFE - IMPATIENCE * view.quiet_rounds
    return Claim(outlook.claim) if _chance_holds(view, outlook) > needed else Pass()


def _chance_holds(view: LairView, outlook: Outlook) -> float:
    if outlook.doomed:
        return 0
    chance = 1.0
    for note in map(view.notebook.note, outlook.threats):
        partner = view.notebook.partner(note.card)
        match outlook.claim:
            case ClaimKind.ALL_TRUTH:
                chance *= _chance_true(note)
            case ClaimKind.ABSOLUTION:
                chance *= (1 - _chance_true(note)) * _chance_in_play(view, partner)
            case ClaimKind.STALEMATE if note.card < partner.card:
                chance *= 1 - _chance_in_play(view, note) * _chance_in_play(view, partner)
            case ClaimKind.UNPROVABLE | ClaimKind.IDENTITY:
                chance *= 1 - _chance_true(note) * _chance_in_play(view, note)
    return chance


def _chance_in_play(view: LairView, note: CardNote) -> float:
    """An unplaced card is as likely as any other to be among those still hidden in hands."""
    if note.place is not CardPlace.UNKNOWN:
        return float(note.place is not CardPlace.GONE)
    places = [other.place for other in view.notebook.cards]
    hidden = sum(seat.cards for seat in view.seats) - places.count(CardPlace.HELD)
    return hidden / places.count(CardPlace.UNKNOWN)


def _challenge(view: LairView) -> Move:
    """Shows a card that might sink the claim, since a claim that holds loses the match anyway."""
    assert view.trial is not None
    claimed = {held.card for held in view.seats[view.trial.seat].hand}
    notes = [view.notebook.note(held.card) for held in view.hand if partner_of(held.card) in claimed]
    likeliest = max(notes, key=_chance_true, default=None)
    return Pass() if likeliest is None or likeliest.truth is False else Challenge(likeliest.card)
