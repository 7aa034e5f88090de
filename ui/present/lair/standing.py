"""How a Lair table stands: the round, each seat, and a contradiction."""

from p2pliar.games.lair.view import LairView, Phase
from ui.present.cast import CastList
from ui.present.endings import out_label
from ui.present.lair.claims import name_of_claim
from ui.present.lair.moments import WAYS_OUT
from ui.present.language import N_, NC_, Phrase, _, ngettext, series

_ORDINALS = (
    *(N_("1st"), N_("2nd"), N_("3rd"), N_("4th"), N_("5th")),
    *(N_("6th"), N_("7th"), N_("8th"), N_("9th"), N_("10th")),
)


class RoundStep(Phrase):
    LAY = NC_("a card on the table", "Lay")
    RECLAIM = N_("Reclaim")
    CLAIM = NC_("lair", "Claim")


class LairLabel(Phrase):
    TABLE = N_("On the table")
    STARTER = N_("Starter")
    LAYS_NOW = N_("lays now")
    TO_LAY = N_("to lay")
    VICTOR = N_("victor")
    SUDDEN_DEATH = N_("Sudden death: chance picks each card")
    WATCHING = N_("You are out, and may watch to the end.")
    CONTRADICTION = N_("Contradiction!")
    TRUE = N_("TRUE")
    LIE = N_("LIE")
    SPOILS = N_("The spoils are yours")


def round_title(view: LairView) -> str:
    return _("Round {number}").format(number=view.round) if view.round else _("Before the first round")


def round_step(view: LairView) -> RoundStep:
    steps = {Phase.PLAY: RoundStep.LAY, Phase.SPOILS: RoundStep.LAY, Phase.RECLAIM: RoundStep.RECLAIM}
    return steps.get(view.phase, RoundStep.CLAIM)


def opening(view: LairView, cast: CastList, starter: int | None) -> str:
    if starter is not None:
        return cast.about(starter, _("You lay first"), _("{name} lays first"))
    return _("Who will lay first?") if view.notebook.cards else _("Shuffling the truths and the lies")


def sudden_death(view: LairView) -> str:
    """The rounds until it begins; empty at a table without it."""
    if view.sudden_death:
        return _("Sudden death")
    left = view.rules.sudden_death - view.quiet_rounds
    return _("Sudden death in {rounds}").format(rounds=left) if view.rules.sudden_death else ""


def ordinal(place: int) -> str:
    return _(_ORDINALS[place - 1])


def yet_to_move(view: LairView, cast: CastList, most: int | None = None) -> str:
    """The seats that have still to lay or to reclaim, in order; empty if there are none."""
    if view.phase in (Phase.PLAY, Phase.SPOILS) and view.to_lay:
        said, seats = _("Yet to lay: {names}"), view.to_lay
    else:
        said, seats = _("Yet to reclaim: {names}"), view.to_reclaim
    names = cast.items(seats[:most])
    if more := len(seats) - len(names):
        names.append(_("{count} more").format(count=more))
    return said.format(names=series(names)) if seats else ""


def seat_status(view: LairView, seat: int) -> str:
    """Why the seat is out, or what it has claimed this round; empty if neither."""
    state = view.seats[seat]
    if state.out is not None:
        return out_label(state.out, WAYS_OUT)
    if state.claim:
        return _("Claims {claim}").format(claim=name_of_claim(state.claim))
    return _("No claim") if state.declared else ""


def hand_size(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count) if count else ""


def hand_title(cast: CastList, seat: int) -> str:
    return cast.about(seat, _("Your hand"), _("{name}’s hand"))


def in_character(view: LairView, seat: int, name: str) -> str:
    character = view.seats[seat].character
    if character is None:
        return name
    return _("{name}, as {character}").format(name=name, character=view.characters[character])


def fate(cast: CastList, seat: int, *, victor: bool) -> str:
    """Stands under the name of a seat in a contradiction."""
    if victor:
        return cast.about(
            seat, _("laid the truth\nand are the victor"), _("laid the truth\nand is the victor")
        )
    return cast.about(seat, _("laid the lie\nand are out"), _("laid the lie\nand is out"))


def spoils_advice(cast: CastList, liar: int) -> str:
    return _("Take one of {name}’s cards. The rest leave the game unseen.").format(name=cast.names[liar])
