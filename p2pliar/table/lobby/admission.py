"""Whether this peer can stay at the table."""

from collections.abc import Collection

from p2pliar.table.effects import Fail
from p2pliar.table.lobby.lobby import Lobby

LET_IN_WAIT = 15.0


def too_old_for_witnesses(lobby: Lobby) -> list[bytes]:
    """Those who keep this peer from being the witness that it asks to be."""
    older = lobby.older_people() if lobby.role == "witness" and lobby.plan else ()
    deciding = (lobby.leader, *lobby.plan.players) if lobby.plan else ()
    return [key for key in older if key in deciding]


def no_seat_for_a_program(lobby: Lobby, reachable: Collection[bytes]) -> Fail | None:
    """A program cannot chat its way to a seat, and must not wait for ever."""
    plan = lobby.plan
    if len(lobby.present) == 1:
        return Fail("deserted")
    if plan is None or plan.free or lobby.me.watching or lobby.me.key in plan.players:
        return None
    # Whoever has just vanished keeps their seat for a few seconds, and then it is free.
    return Fail("full", detail=str(plan.seats)) if all(key in reachable for key in plan.players) else None
