"""How the leader fits its plan to the people who have come and gone."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TypeAlias

from p2pliar.table.lobby.house import House, queued
from p2pliar.table.lobby.plan import Plan, fitted_to_party, lined_up, seating, with_witnesses
from p2pliar.table.lobby.presence import WITNESSING, Presence

People: TypeAlias = Mapping[bytes, Presence]


def in_line(plan: Plan, present: People, known: People, reachable: Collection[bytes]) -> Plan:
    unable = [key for key, each in present.items() if each.older and plan.needs_version_2]
    here = [key for key in present if (key in reachable or key in plan.line) and key not in unable]
    gone = {key for key, presence in known.items() if presence.gone}
    return lined_up(plan, here, gone.union(unable), _watching(present, known))


def seated(
    plan: Plan, house: House, present: People, known: People, seat_requests: Mapping[bytes, int]
) -> tuple[Plan, House]:
    watching = _watching(present, known)
    house = queued(
        house,
        [key for key in plan.line if key not in watching],
        {key: seat_requests[key] for key in plan.line},
    )
    plan = seating(plan, [key for key in house.queue if key in present])
    house = replace(house, queue=tuple(dict.fromkeys([*plan.players, *house.queue])))
    plan = fitted_to_party(plan) if house.party else plan
    line = [present[key] for key in plan.line if key in present]
    # An older player holds the match at version 1, and could not even read a plan with witnesses.
    possible = not any(each.older and not each.watching for each in line)
    offering = [each.key for each in line if each.watching and WITNESSING in each.offers]
    return with_witnesses(plan, offering if possible else []), house


def _watching(present: People, known: People) -> set[bytes]:
    return {key for key, presence in {**known, **present}.items() if presence.watching}
