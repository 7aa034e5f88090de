"""What a player can do at the table that is shown."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from p2pliar.games.values import Options
from p2pliar.table.lobby import plan as plans
from p2pliar.table.lobby.plan import Plan
from p2pliar.table.match.running import RunningMatch
from p2pliar.table.setup import Role, TableTerms
from p2pliar.table.table import Table


class TableCommands(ABC):
    def say(self, text: str) -> None:
        self._at_table(lambda table: table.talk.say(text, table.now))

    def mute(self, person: str, muted: bool = True) -> None:
        self._at_table(lambda table: table.chat.mute(_key(person), muted))

    # Lobby

    def set_ready(self, ready: bool, revision: str) -> None:
        self._at_table(lambda table: table.set_ready(_key(revision) if ready else None))

    def set_role(self, role: Role) -> None:
        self._at_table(lambda table: table.lobby.ask_to_be(role))

    def set_game(self, game: str) -> None:
        self._edit(lambda plan, _: plans.with_game(plan, game))

    def set_options(self, changes: Options) -> None:
        self._edit(lambda plan, _: plans.with_options(plan, changes))

    def set_terms(self, terms: TableTerms) -> None:
        self._edit(lambda plan, _: plans.with_terms(plan, terms))

    def set_seats(self, count: int) -> None:
        self._edit(lambda plan, _: plans.with_seats(plan, count))

    def add_bot(self, level: str) -> None:
        self._edit(lambda plan, _: plans.with_bot(plan, level))

    def fill_with_bots(self, level: str) -> None:
        self._edit(lambda plan, _: plans.filled_with_bots(plan, level))

    def set_bot_level(self, seat: int, level: str) -> None:
        self._edit(lambda plan, _: plans.with_bot_level(plan, seat, level))

    def remove_seat(self, seat: int) -> None:
        self._edit(lambda plan, me: plans.without_seat(plan, seat, me))

    def remove_person(self, person: str) -> None:
        self._edit(lambda plan, me: plans.without_person(plan, _key(person), me))

    # Match

    def answer(self, question: int, index: int) -> None:
        self._in_match(lambda match: match.answer(question, index))

    def shown(self, moments: int) -> None:
        self._in_match(lambda match: match.turns.show(moments))

    def hold_bots(self, held: bool) -> None:
        self._at_table(lambda table: table.hold_bots(held))

    def hurry_bots(self, hurried: bool) -> None:
        """For the rest of this match, and whatever the pace in the settings."""
        self._in_match(lambda match: match.turns.hurry(hurried))

    def resign(self) -> None:
        self._in_match(RunningMatch.resign)

    def rematch(self) -> None:
        self._at_table(lambda table: table.to_lobby(again=True))

    def to_lobby(self) -> None:
        self._at_table(lambda table: table.to_lobby(again=False))

    @abstractmethod
    def _at_table(self, command: Callable[[Table], None]) -> None: ...

    def _edit(self, change: Callable[[Plan, bytes], Plan]) -> None:
        self._at_table(lambda table: table.lobby.edit(lambda plan: change(plan, table.lobby.me.key)))

    def _in_match(self, command: Callable[[RunningMatch], None]) -> None:
        self._at_table(lambda table: command(table.matches.current) if table.matches.current else None)


def _key(text: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError:
        return b""
