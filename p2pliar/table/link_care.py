"""Tells the transport whom to keep, whom to ban and what to announce, each when it has changed."""

from collections.abc import Set

from p2pliar.table.effects import Announce, Effect, Emit, HangUp, KeepLinks, LiftBan, ServePhones
from p2pliar.table.lobby.lobby import Lobby
from p2pliar.table.lobby.plan import Plan


class LinkCare:
    def __init__(self, lobby: Lobby, emit: Emit) -> None:
        self._lobby = lobby
        self._emit = emit
        self._banned: set[bytes] = set()
        self._asked: dict[type, Effect] = {}

    def tend(self, plan: Plan, members: Set[bytes], announce: Announce) -> None:
        """`members` are those of the running match or tournament."""
        lobby = self._lobby
        # A leader is not trusted to cut a player off from a running match.
        for key in set(plan.removed) - members - self._banned:
            self._banned.add(key)
            self._emit(HangUp(key, ban=True))
        for key in self._banned - set(plan.removed):
            self._banned.remove(key)
            self._emit(LiftBan(key))
        # A phone in a running match must be able to come back.
        serve = ServePhones(lobby.phones_welcome or any(lobby.devices.of(key).phone for key in members))
        for effect in KeepLinks(frozenset(lobby.worth_linking() | members)), announce, serve:
            if self._asked.get(type(effect)) != effect:
                self._asked[type(effect)] = effect
                self._emit(effect)
