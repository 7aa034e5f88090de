"""What the leader can do to the rules and to the people at the table."""

from collections.abc import Callable
from dataclasses import replace

from p2pliar.games.values import Options
from p2pliar.table.lobby import plan as plans
from p2pliar.table.lobby.house import House, seated_again, with_stood_up
from p2pliar.table.lobby.lobby import Lobby
from p2pliar.table.setup import PARTY_CLOCK, Preset, TableTerms

SENT_AWAY_FOR = 10.0
"""Long enough for everyone to hear of it, and for the guest to go."""


def set_options(lobby: Lobby, changes: Options) -> None:
    """Choosing otherwise than the party preset would ends it, and leaves the options as they then are."""
    lobby.edit(lambda plan: plans.with_options(plan, changes))
    if (plan := lobby.plan) and not plan.spec.pace.party(plan.seats).items() <= plan.options.items():
        _keep(lobby, lambda house: replace(house, party=False))


def set_rules(lobby: Lobby, options: Options, terms: TableTerms, *, party: bool) -> None:
    """Replaces every option and term."""
    lobby.edit(
        lambda plan: plans.with_terms(plans.with_options(plan, {**plan.spec.defaults, **options}), terms)
    )
    _keep(lobby, lambda house: replace(house, party=party))


def set_preset(lobby: Lobby, preset: Preset, *, alone: bool) -> None:
    """The terms stay, but for the clock. Someone alone with bots keeps nobody waiting."""
    if lobby.plan:
        clock = PARTY_CLOCK if preset == "party" and not alone else 0
        set_rules(lobby, {}, replace(lobby.plan.table_terms, turn_clock=clock), party=preset == "party")


def set_rotation(lobby: Lobby, *, winner_stays: bool) -> None:
    _keep(lobby, lambda house: replace(house, winner_stays=winner_stays))


def free_seat(lobby: Lobby, seat: int) -> None:
    if lobby.plan and 0 <= seat < len(lobby.plan.players):
        stand_up(lobby, lobby.plan.players[seat])
    else:
        lobby.edit(lambda plan: plans.without_bot(plan, seat))


def stand_up(lobby: Lobby, key: bytes) -> None:
    _keep(lobby, lambda house: with_stood_up(house, key, lobby.stances.of(key).seat_requests))


def seat_again(lobby: Lobby, key: bytes) -> None:
    _keep(lobby, lambda house: seated_again(house, key))


def send_away(lobby: Lobby, key: bytes, now: float) -> None:
    """A ban that lifts by itself."""
    ban(lobby, key)
    lobby.sent_away[key] = now + SENT_AWAY_FOR


def ban(lobby: Lobby, key: bytes) -> None:
    lobby.edit(lambda plan: plans.without_person(plan, key, lobby.me.key))
    lobby.sent_away.pop(key, None)


def lift_ban(lobby: Lobby, key: bytes) -> None:
    lobby.edit(lambda plan: plans.with_bans_lifted(plan, {key}))


def _keep(lobby: Lobby, change: Callable[[House], House]) -> None:
    lobby.edit(lambda plan: plan)  # Refuses anyone but the leader.
    lobby.house = change(lobby.house)
