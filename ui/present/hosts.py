"""What is said of nearby tables, and of recent hosts."""

from p2pliar.client.season import RecentHost
from p2pliar.client.state import Nearby
from ui.present.language import N_, _
from ui.present.standings import day_of

_ANSWERS = {
    "": N_("Hosted “{table}” on {day}"),
    "asking": N_("Looking for their table"),
    "open": N_("Has a table open"),
    "closed": N_("No table of theirs answers at their last address"),
    "other-version": N_("A table of another version of p2pliar answers there"),
}


def host_status(host: RecentHost) -> str:
    return _(_ANSWERS[host.answer]).format(table=host.table, day=day_of(host.met_at))


def table_status(table: Nearby) -> str:
    if table.playing:
        return _("playing now")
    return _("{taken} of {seats} seats taken").format(taken=table.taken, seats=table.seats)
