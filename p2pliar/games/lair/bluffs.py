"""Which cards and claims were bluffs."""

from dataclasses import dataclass

from p2pliar.games.base import Bluff, Catch
from p2pliar.games.lair.events import ClaimBegan, ClaimSettled, Contradiction, Played
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.lair.view import LairView
from p2pliar.games.values import Moment


@dataclass(frozen=True)
class LaidLie(Bluff):
    """A lie laid by choice, and in the knowledge that it was one."""

    text: str


@dataclass(frozen=True)
class ClaimOnALie(Bluff):
    """An `unprovable` claim on a hand that its owner knew to hold a lie."""

    @property
    def daring(self) -> float:
        return 1


def bluff(moment: Moment) -> Bluff | None:
    view = moment.view
    if not isinstance(view, LairView):
        return None

    def known_lie(card: str, seat: int) -> bool:
        note, partner = view.notebook.note(card), view.notebook.partner(card)
        return note.truth is False and (seat,) in (note.dealt_to, partner.dealt_to)

    match moment.event:
        case Played(seat, card) if not view.sudden_death and known_lie(card, seat):
            return LaidLie(seat, view.text(card))
        case ClaimBegan(seat, ClaimKind.UNPROVABLE):
            if any(known_lie(held.card, seat) for held in view.seats[seat].hand):
                return ClaimOnALie(seat)
    return None


def catch(moment: Moment) -> Catch | None:
    match moment.event, moment.view:
        case Contradiction(), LairView(clash=clash) as view if clash:
            chosen = None if view.sudden_death else LaidLie(clash.liar, view.text(clash.lie))
            return Catch(clash.liar, clash.victor, chosen)
        case ClaimSettled(seat, ClaimKind.UNPROVABLE, False), LairView(trial=trial) if trial:
            return Catch(seat, trial.shown[-1].seat if trial.shown else None, ClaimOnALie(seat))
    return None
