"""Who waits for a seat, and what the leader can do about a guest."""

from collections.abc import Callable
from dataclasses import dataclass

from p2pliar.client.commands import TableCommands
from p2pliar.client.state import Person, TableState
from ui.present.language import N_, _, all_of, ngettext, pgettext, sentences, series
from ui.present.table.confirmations import Confirmation

ROTATIONS = {
    False: (N_("Everyone in turn"), N_("After a match, all who played go to the back of the queue")),
    True: (N_("Winner stays"), N_("After a match, the winner keeps their seat and the others queue")),
}
"""A label and its meaning, by whether the winner stays."""


@dataclass(frozen=True)
class Measure:
    key: str
    label: str
    take: Callable[[TableCommands, str], None]
    """It is given the person's id."""
    asks_first: Confirmation | None = None


def waiting(table: TableState) -> list[Person]:
    return sorted((person for person in table.people if person.waiting), key=lambda person: person.waiting)


def queue_line(table: TableState) -> str:
    names = [_("you") if person.me else person.name for person in waiting(table)]
    return _("Next in line: {names}.").format(names=series(names)) if names else ""


def own_place(table: TableState) -> str:
    place = next((person.waiting for person in table.people if person.me), 0)
    return _("You are number {place} in the queue for a seat.").format(place=place) if place else ""


def after_the_match(table: TableState, in_lobby: tuple[str, ...]) -> str:
    """For a result: whether this player is in the next match, and who waits for them in the lobby."""
    seated = any(person.me and person.seated for person in table.people)
    next_match = _("You have a seat in the next match.") if seated and waiting(table) else own_place(table)
    back = ngettext("{names} is back in the lobby.", "{names} are back in the lobby.", len(in_lobby))
    many = ngettext(
        "{count} person is back in the lobby.", "{count} people are back in the lobby.", len(in_lobby)
    )
    said = (back if len(in_lobby) <= 3 else many).format(names=all_of(in_lobby), count=len(in_lobby))
    return sentences(next_match, said if in_lobby else "")


def measures(person: Person) -> list[Measure]:
    """From the mildest on."""
    name = person.name
    sending = _("{name} has to leave, and can join again after a few seconds.").format(name=name)
    banning = _("{name} has to leave, and cannot return until you lift the ban under People.").format(
        name=name
    )
    stand_up = Measure("stand", _("Stand up"), lambda client, who: client.stand_up(who))
    seat_again = Measure("seat", _("Seat again"), lambda client, who: client.seat_again(who))
    return [
        *([seat_again] if person.stood_up else [] if person.watching else [stand_up]),
        Measure(
            "remove",
            pgettext("send a guest away", "Remove"),
            lambda client, who: client.send_away(who),
            Confirmation(_("Remove this guest?"), sending, pgettext("send a guest away", "Remove")),
        ),
        Measure(
            "ban",
            _("Ban"),
            lambda client, who: client.ban(who),
            Confirmation(_("Ban this guest?"), banning, _("Ban")),
        ),
    ]
