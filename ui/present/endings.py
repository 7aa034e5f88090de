"""What all games share: a seat going out, and the result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from p2pliar.games.values import End, Event, Out, is_abandoned
from ui.present.language import N_, NC_, Phrase, _, all_of, ngettext


@dataclass(frozen=True)
class WayOut:
    label: str
    """For the seat's nameplate."""
    sentence: str


_DEPARTURES = {
    "resigned": WayOut(N_("Resigned"), N_("{name} resigned, and is out.")),
    "dropped": WayOut(N_("Dropped"), N_("{name} was dropped, and is out.")),
    "timed-out": WayOut(N_("Out of time"), N_("{name} ran out of time, and is out.")),
    "cheated": WayOut(N_("Caught cheating"), N_("{name} was caught cheating, and is out.")),
}
_OUT = WayOut(NC_("of the match", "Out"), N_("{name} is out."))
_LEAVINGS = {
    "out": N_("{name} went out."),
    "resigned": N_("{name} resigned."),
    "dropped": N_("{name} was dropped."),
    "timed-out": N_("{name} ran out of time."),
    "cheated": N_("{name} was caught cheating."),
}


class ResultLabel(Phrase):
    BLUFFS = N_("Who bluffed")
    NO_BLUFFS = N_("Nobody bluffed. What an honest table.")


def out_label(why: str, own_ways: Mapping[str, WayOut]) -> str:
    """`own_ways` are a game's own grounds for going out, such as having no dice left."""
    return _(_way_out(why, own_ways).label)


def leaving(name: str, why: str) -> str:
    """How a player left the table."""
    return _(_LEAVINGS[why]).format(name=name)


def narrate_ending(event: Event, names: Sequence[str], own_ways: Mapping[str, WayOut]) -> str:
    match event:
        case Out(seat, why):
            return _(_way_out(why, own_ways).sentence).format(name=names[seat])
        case End((), why):
            return _("The match is abandoned.") if is_abandoned(why) else _("The match is drawn.")
        case End(winners):
            said = ngettext("{names} wins the match.", "{names} win the match.", len(winners))
            return said.format(names=all_of([names[seat] for seat in winners]))
    return ""


def result_headline(winners: Sequence[int], names: Sequence[str], you: int | None, *, undecided: bool) -> str:
    if you in winners:
        return _("You win!")
    if winners:
        said = ngettext("{names} wins", "{names} win", len(winners))
        return said.format(names=all_of([names[seat] for seat in winners]))
    return _("Unfinished") if undecided else _("A draw")


def times(count: int) -> str:
    if count == 2:
        return _("twice")
    return ngettext("once", "{count} times", count).format(count=count)


def _way_out(why: str, own_ways: Mapping[str, WayOut]) -> WayOut:
    return own_ways.get(why) or _DEPARTURES.get(why, _OUT)
