"""The home screen's standings and hosts, at their emptiest and fullest."""

from p2pliar.client.season import (
    FoundMatch,
    MatchOutcome,
    RecentHost,
    RecordPlace,
    SeasonFilter,
    SeasonView,
    SeatOutcome,
    SkippedFile,
)
from p2pliar.standings.gathering import Gathered
from p2pliar.standings.ranking import season_of
from tests.ui.window.staging import FINGERPRINTS, FRIENDS, LONGEST, Visitor, home_state


def staged_season(names, matches=12):
    def match(number):
        order = [(seat + number * number) % len(names) for seat in range(5)]
        seats = tuple(
            SeatOutcome(names[each], FINGERPRINTS[each], at + 1, 12 - 3 * at, not at, each % 4, at, at % 2)
            for at, each in enumerate(order)
        )
        outcome = MatchOutcome(str(number), "dice", "Den", seats, "minority" * (number == 3), number != 2, 0)
        return FoundMatch(outcome, (RecordPlace(f"{number}.p2pliar"),), 1_790_000_000 + number)

    skipped = [SkippedFile(f"{name}.p2pliar", "damaged", "its seal is broken") for name in names[:7]]
    return season_of(Gathered(list(map(match, range(matches))), skipped), SeasonFilter())


def standings(names=FRIENDS, matches=12, **view):
    return Visitor(home_state(season=SeasonView(season=staged_season(names, matches), **view)))


def with_hosts(names):
    answers = enumerate(("", "open", "closed"), 1)
    hosts = (RecentHost(names[n], FINGERPRINTS[n], names[0], "", 1_790_000_000, each) for n, each in answers)
    return Visitor(home_state(names, 1, 12, hosts=tuple(hosts)))


SCREENS = {
    "home-hosts": lambda: with_hosts(FRIENDS),
    "home-hosts-full": lambda: with_hosts(LONGEST),
    "open-file": lambda: Visitor(home_state()).click("past/open"),
    "standings": lambda: standings(saved="/home/ada/Downloads/p2pliar-standings-2026-09-21.html"),
    "standings-checking": lambda: Visitor(home_state(season=SeasonView(progress=(12, 40)))),
    "standings-empty": lambda: standings(matches=0),
    "standings-full": lambda: standings(LONGEST, 400, shared=LONGEST[0]),
    "standings-shared": lambda: standings(matches=1, shared="from-bruno.p2pliar", saving=True),
    "standings-notes": lambda: standings(LONGEST).click("standings/notes"),
}
