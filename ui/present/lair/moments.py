"""What happened at a Lair table."""

from collections.abc import Sequence

from p2pliar.games.base import Bluff
from p2pliar.games.lair import events
from p2pliar.games.lair.bluffs import LaidLie
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.lair.view import LairView
from p2pliar.games.values import End, Event, Moment, Out
from ui.present.endings import WayOut, narrate_ending
from ui.present.lair import claims
from ui.present.lair.cards import quoted
from ui.present.language import N_, _, sentences, series

WAYS_OUT = {
    "contradiction": WayOut(N_("Out: laid a lie"), N_("{name} laid the lie, and is out.")),
    "false-card": WayOut(N_("Out: showed a lie"), N_("{name} showed a lie, and is out.")),
    "failed-claim": WayOut(N_("Out: failed claim"), N_("{name} made a claim that failed, and is out.")),
}


def narrate(moment: Moment, names: Sequence[str]) -> str:
    view = moment.view if isinstance(moment.view, LairView) else None
    match moment.event:
        case events.Dealing(True):
            return _("The cards are dealt afresh for the seats still in.")
        case events.Dealing():
            return _("Shuffling the decks.")
        case events.Dealt():
            return _("The cards are dealt. Each seat knows which of its own are true.")
        case events.Volunteered(volunteers, starter):
            return _starter(len(volunteers)).format(name=names[starter], count=len(volunteers))
        case events.RoundBegan(starter) if view:
            return _("Round {number}: {name} lays first.").format(number=view.round, name=names[starter])
        case events.RoundBegan(starter):
            return _("A new round: {name} lays first.").format(name=names[starter])
        case events.SuddenDeath():
            return _("Sudden death: chance picks every card laid, until somebody goes out.")
        case events.Played(seat, card):
            said = _("{name} must lay {card}.") if view and view.sudden_death else _("{name} lays {card}.")
            return said.format(name=names[seat], card=_card(card, view))
        case events.Contradiction(truth, lie):
            said = _("A contradiction! {truth} is true, so {lie} is the lie.")
            return said.format(truth=_card(truth, view), lie=_card(lie, view))
        case events.Spoils(spoils):
            return _spoils(spoils, view, names)
        case events.Reclaimed(seat, card):
            return _("{name} reclaims {card}.").format(name=names[seat], card=_card(card, view))
        case events.Discarded(cards):
            gone = series([_card(card, view) for card in cards])
            return _("Off the table and out of the game: {cards}.").format(cards=gone)
        case End((winner,), "last-seat"):
            return _("{name} wins as the last seat in.").format(name=names[winner])
        case End((winner,), why) if why in tuple(ClaimKind):
            claim = claims.name_of_claim(ClaimKind(why))
            return _("{name} wins with the {claim} claim.").format(name=names[winner], claim=claim)
        case Out() | End():
            return narrate_ending(moment.event, names, WAYS_OUT)
    return _claiming(moment.event, view, names)


def bluff(made: Bluff, name: str) -> str:
    if isinstance(made, LaidLie):
        return _("{name} laid {card}, knowing it to be a lie.").format(name=name, card=quoted(made.text))
    return _("{name} claimed unprovable while knowingly holding a lie.").format(name=name)


def _starter(volunteers: int) -> str:
    if volunteers == 0:
        return _("{name} is drawn to start, from everyone, as nobody volunteered.")
    if volunteers == 1:
        return _("Only {name} volunteered to start.")
    return _("{name} is drawn to start, from {count} volunteers.")


def _claiming(event: Event, view: LairView | None, names: Sequence[str]) -> str:
    trial = view.trial if view else None
    match event:
        case events.Declared(seat, ClaimKind() as claim):
            return _("{name} claims {claim}.").format(name=names[seat], claim=claims.name_of_claim(claim))
        case events.Declared(seat):
            return _("{name} makes no claim.").format(name=names[seat])
        case events.ClaimBegan(seat, claim):
            return sentences(_("{name}’s claim is tested.").format(name=names[seat]), claims.says(claim))
        case events.HandShown(seat):
            return _("{name} shows their hand.").format(name=names[seat])
        case events.CharacterShown(seat, character) if view:
            said = _("{name} turns out to be {character}.")
            return said.format(name=names[seat], character=view.characters[character])
        case events.CharacterShown(seat):
            return _("{name} shows their character.").format(name=names[seat])
        case events.Declined(seat):
            return _("{name} shows no card.").format(name=names[seat])
        case events.Challenged(seat, card):
            said = {
                None: _("{name} shows {card}."),
                True: _("{name} shows {card}, which is true."),
                False: _("{name} shows {card}, which is a lie."),
            }[trial.shown[-1].truth if trial else None]
            return said.format(name=names[seat], card=_card(card, view))
        case events.ClaimSettled(seat, claim, True):
            return sentences(_("{name}’s claim holds.").format(name=names[seat]), claims.says(claim))
        case events.ClaimSettled(seat, claim, False):
            at_once = claim is ClaimKind.UNPROVABLE and trial is not None and not trial.shown
            why = claims.ClaimLabel.WHOLE_PAIR.text if at_once else claims.failure(claim)
            return sentences(_("{name}’s claim fails.").format(name=names[seat]), why)
    return ""


def _spoils(card: str | None, view: LairView | None, names: Sequence[str]) -> str:
    if view is None or view.clash is None:
        return _("The spoils are settled.")
    seen, unseen = {
        "take": (
            _("{victor} takes {card} from {liar}’s hand."),
            _("{victor} takes a card from {liar}’s hand."),
        ),
        "gift": (
            _("{victor} is given {card} from {liar}’s hand."),
            _("{victor} is given a card from {liar}’s hand."),
        ),
        "table": (
            _("From {liar}’s hand, {card} goes on the table."),
            _("From {liar}’s hand, a card goes on the table."),
        ),
    }[view.rules.spoils]
    seats = {"victor": names[view.clash.victor], "liar": names[view.clash.liar]}
    return seen.format(card=_card(card, view), **seats) if card else unseen.format(**seats)


def _card(card: str, view: LairView | None) -> str:
    return quoted(view.text(card)) if view else card
