"""What a player can do at the table that is shown."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from p2pliar.client.house_rules import HouseRules
from p2pliar.games.decks import OwnDeck, Pair
from p2pliar.games.values import Options
from p2pliar.table.decks.choice import with_party_deck
from p2pliar.table.lobby import leading
from p2pliar.table.lobby import plan as plans
from p2pliar.table.lobby.plan import Plan
from p2pliar.table.match.running import RunningMatch
from p2pliar.table.setup import Preset, Reaction, Role, TableTerms
from p2pliar.table.table import Table
from p2pliar.table.tournament.running import RunningTournament


class TableCommands(ABC):
    def say(self, text: str) -> None:
        self._at_table(lambda table: table.talk.say(text, table.now))

    def mute(self, person: str, muted: bool = True) -> None:
        self._at_table(lambda table: table.chat.mute(_key(person), muted))

    def react(self, reaction: Reaction) -> None:
        self._at_table(lambda table: table.party.react(reaction, table.now))

    def nudge(self) -> None:
        self._at_table(lambda table: table.party.nudge())

    # Lobby

    def set_ready(self, ready: bool, revision: str) -> None:
        self._at_table(lambda table: table.set_ready(_key(revision) if ready else None))

    def set_role(self, role: Role) -> None:
        self._at_table(lambda table: table.lobby.ask_to_be(role))

    def set_game(self, game: str) -> None:
        self._edit(lambda plan: plans.with_game(plan, game))

    def set_options(self, changes: Options) -> None:
        self._at_table(lambda table: leading.set_options(table.lobby, changes))

    def set_preset(self, preset: Preset) -> None:
        self._at_table(lambda table: leading.set_preset(table.lobby, preset, alone=table.alone))

    def set_rules(self, rules: HouseRules) -> None:
        self._at_table(
            lambda table: leading.set_rules(table.lobby, rules.options, rules.terms, party=rules.party)
        )

    def set_rotation(self, winner_stays: bool) -> None:
        self._at_table(lambda table: leading.set_rotation(table.lobby, winner_stays=winner_stays))

    def set_terms(self, terms: TableTerms) -> None:
        self._edit(lambda plan: plans.with_terms(plan, terms))

    def set_deck(self, deck: OwnDeck | None) -> None:
        """None for the English cards."""
        self._at_table(lambda table: table.cards.choose(deck))

    def set_party_deck(self, on: bool) -> None:
        self._edit(lambda plan: with_party_deck(plan, on))

    def write_pair(self, pair: Pair) -> None:
        self._at_table(lambda table: table.cards.write(pair))

    def erase_pair(self, pair: Pair) -> None:
        self._at_table(lambda table: table.cards.erase(pair))

    def set_seats(self, count: int) -> None:
        self._edit(lambda plan: plans.with_seats(plan, count))

    def add_bot(self, level: str) -> None:
        self._edit(lambda plan: plans.with_bot(plan, level))

    def fill_with_bots(self, level: str) -> None:
        self._edit(lambda plan: plans.filled_with_bots(plan, level))

    def set_bot_level(self, seat: int, level: str) -> None:
        self._edit(lambda plan: plans.with_bot_level(plan, seat, level))

    def remove_seat(self, seat: int) -> None:
        """Takes a bot away, or stands a player up."""
        self._at_table(lambda table: leading.free_seat(table.lobby, seat))

    def stand_up(self, person: str) -> None:
        self._at_table(lambda table: leading.stand_up(table.lobby, _key(person)))

    def seat_again(self, person: str) -> None:
        self._at_table(lambda table: leading.seat_again(table.lobby, _key(person)))

    def send_away(self, person: str) -> None:
        self._at_table(lambda table: leading.send_away(table.lobby, _key(person), table.now))

    def ban(self, person: str) -> None:
        self._at_table(lambda table: leading.ban(table.lobby, _key(person)))

    def lift_ban(self, person: str) -> None:
        self._at_table(lambda table: leading.lift_ban(table.lobby, _key(person)))

    # Match

    def answer(self, question: int, index: int) -> None:
        self._in_match(lambda match: match.answer(question, index))

    def shown(self, moments: int) -> None:
        self._in_match(lambda match: match.turns.show(moments))

    def hold_bots(self, held: bool) -> None:
        self._at_table(lambda table: table.hold_bots(held))

    def hurry_bots(self, hurried: bool) -> None:
        """Agrees to skip to the end of this match, once only bots are left."""
        self._at_table(lambda table: table.party.wish_to_skip(hurried))

    def call(self, topic: str, choice: int) -> None:
        self._at_table(lambda table: table.party.call(topic, choice))

    def set_away(self, away: bool) -> None:
        """While away, a bot plays this player's seat."""
        self._at_table(lambda table: table.party.set_away(away))

    def move_on(self) -> None:
        self._at_table(lambda table: table.party.move_on(table.now))

    def say_still_here(self) -> None:
        self._at_table(lambda table: table.party.say_still_here())

    def resign(self) -> None:
        self._in_match(RunningMatch.resign)

    def rematch(self) -> None:
        self._at_table(lambda table: table.to_lobby(again=True))

    def to_lobby(self) -> None:
        self._at_table(lambda table: table.to_lobby(again=False))

    # Tournament

    def start_tournament(self) -> None:
        """For the organiser, with those who have come."""
        self._in_tournament(lambda tournament: tournament.signer.start())

    def name_successor(self, person: str) -> None:
        self._in_tournament(lambda tournament: tournament.door.name_successor(_key(person)))

    def end_break(self) -> None:
        self._in_tournament(lambda tournament: tournament.signer.end_break())

    def watch_table(self, match: str) -> None:
        """`to_lobby` goes back to the standings."""
        self._in_tournament(lambda tournament: tournament.attendance.watch(_key(match)))

    def _in_tournament(self, command: Callable[[RunningTournament], None]) -> None:
        self._at_table(lambda table: command(table.tournament) if table.tournament else None)

    @abstractmethod
    def _at_table(self, command: Callable[[Table], None]) -> None: ...

    def _edit(self, change: Callable[[Plan], Plan]) -> None:
        self._at_table(lambda table: table.lobby.edit(change))

    def _in_match(self, command: Callable[[RunningMatch], None]) -> None:
        self._at_table(lambda table: command(table.matches.current) if table.matches.current else None)


def _key(text: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError:
        return b""
