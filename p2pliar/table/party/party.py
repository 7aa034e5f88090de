"""Ties calls, reactions, nudges and wishes to the table's links and to the match being played."""

from collections import Counter, deque
from dataclasses import dataclass
from typing import get_args

from p2pliar.table.allowance import Allowance
from p2pliar.table.effects import Emit, Notify
from p2pliar.table.links import Links
from p2pliar.table.lobby.chat import ChatRoom
from p2pliar.table.lobby.lobby import Lobby
from p2pliar.table.match.matches import Matches
from p2pliar.table.match.running import RunningMatch
from p2pliar.table.messages import Signalled, Statement
from p2pliar.table.party.calls import Calls
from p2pliar.table.party.idling import NUDGE_AFTER, Idling
from p2pliar.table.party.signals import Signal, SignalKind, Signals
from p2pliar.table.setup import Preferences, Reaction

KEPT_REACTIONS = 8
_REACTION_BURST, _REACTIONS_PER_SECOND = 4, 0.5


@dataclass(frozen=True)
class HeardReaction:
    number: int
    author: bytes
    reaction: Reaction
    at: float


class Party:
    def __init__(
        self, signals: Signals, lobby: Lobby, chat: ChatRoom, matches: Matches, links: Links, emit: Emit
    ) -> None:
        self.reactions: deque[HeardReaction] = deque(maxlen=KEPT_REACTIONS)
        self.calls: Calls | None = None
        self.idling: Idling | None = None
        self.side_points: Counter[bytes] = Counter()
        """From the matches before the present one."""
        self._signals = signals
        self._lobby = lobby
        self._chat = chat
        self._matches = matches
        self._links = links
        self._emit = emit
        self._reacting: dict[bytes, Allowance] = {}
        self._nudges = Allowance(1, 1 / NUDGE_AFTER)

    def react(self, reaction: Reaction, now: float) -> None:
        if self._add_reaction(self._lobby.me.key, reaction, now):
            self._send(self._signals.sign(SignalKind.REACTION, about=reaction))

    def nudge(self) -> None:
        """Reaches whomever the table waits for."""
        self._send(self._signals.sign(SignalKind.NUDGE))

    def call(self, topic: str, choice: int) -> None:
        if self.calls and (sealed := self.calls.make(topic, choice, self._signals.random)):
            self._send(self._signals.sign(SignalKind.CALL, self.calls.match.charter.match_id, topic, sealed))

    def set_away(self, away: bool) -> None:
        self._lobby.take_stance(away_in=self._match_id if away else b"")

    def wish_to_skip(self, wanted: bool) -> None:
        self._lobby.take_stance(would_skip=self._match_id if wanted else b"")

    def move_on(self, now: float) -> None:
        if self.idling and self.idling.may_move_on(now):
            self._lobby.take_stance(moving_on=self.idling.step)
            self.nudge()

    def say_still_here(self) -> None:
        if self.idling and self.idling.match.peer in self.idling.idle_peers:
            self._lobby.take_stance(still_here=self._lobby.stance.still_here + 1)

    def hear(self, peer: bytes, message: Signalled, now: float) -> None:
        """Raises `Malformed`."""
        author = message.statement.author
        if signal := self._signals.hear(message.statement, self._lobby.present, now):
            self._links.spread(message, (each for each in self._links.direct if each not in (peer, author)))
            self._take(author, signal, now)

    def advance(self, preferences: Preferences, now: float) -> None:
        match, lobby = self._matches.current, self._lobby
        if match is None:
            return
        if self.calls is None or self.idling is None or self.calls.match is not match:
            for each in self.calls.judged() if self.calls else ():
                self.side_points[each.key] += each.right * each.topic.points
            self.calls, self.idling = Calls(match, lobby.me.key), Idling(match, now)
        for topic, opening in self.calls.openings_due():
            self._send(self._signals.sign(SignalKind.OPENING, self._match_id, topic, opening))
        self._mind_the_idle(self.idling, preferences, now)
        away = lobby.stance.away_in == self._match_id
        match.turns.hand_over(preferences.bot_level if away else None)
        waiting = self.yet_to_skip()
        if waiting and preferences.unattended:
            self.wish_to_skip(True)
        alone = len(match.charter.members) == 1
        match.turns.hurry(lobby.stance.would_skip == self._match_id if alone else waiting == [])

    def yet_to_skip(self) -> list[bytes] | None:
        """The players here who have not agreed to skip to the end. None unless only bots are left."""
        match, lobby = self._matches.current, self._lobby
        if match is None or match.over:
            return None
        charter, out = match.charter, self.calls.out if self.calls and self.calls.match is match else set()
        people = {n: charter.members[seat.peer].key for n, seat in enumerate(charter.seats) if not seat.bot}
        if not out.issuperset(people):
            return None
        here = (key for key in people.values() if key in lobby.present and not lobby.present[key].older)
        return [key for key in here if lobby.stance_of(key).would_skip != charter.match_id]

    @property
    def _match_id(self) -> bytes:
        return self._matches.current.charter.match_id if self._matches.current else b""

    def _mind_the_idle(self, idling: Idling, preferences: Preferences, now: float) -> None:
        match, lobby = idling.match, self._lobby
        stances = {peer: lobby.stance_of(each.key) for peer, each in enumerate(match.charter.members)}
        if idling.observe(stances, now) and lobby.stance.moving_on:
            lobby.take_stance(moving_on=None)
        if idling.deadline is not None and _is_asked(match):
            if preferences.unattended:
                self.say_still_here()  # A program that is running is thinking, and cannot be asked.
            elif now >= idling.deadline:
                self.set_away(True)
                self._emit(Notify("bot-took-over"))

    def _take(self, author: bytes, signal: Signal, now: float) -> None:
        calls = self.calls if self.calls and signal.match == self.calls.match.charter.match_id else None
        match signal.kind:
            case SignalKind.CALL if calls:
                calls.hear_call(author, signal.about, signal.value)
            case SignalKind.OPENING if calls:
                calls.hear_opening(author, signal.about, signal.value)
            case _ if author in self._chat.muted:
                pass
            case SignalKind.REACTION:
                for reaction in (each for each in get_args(Reaction) if each == signal.about):
                    self._add_reaction(author, reaction, now)
            case SignalKind.NUDGE if self._keeps_others_waiting() and self._nudges.spend(now):
                self._emit(Notify("nudged", (self._lobby.present[author].name,)))

    def _keeps_others_waiting(self) -> bool:
        match = self._matches.current
        if match and not match.over:
            return _is_asked(match)
        return self._lobby.member and not self._lobby.me.ready

    def _add_reaction(self, author: bytes, reaction: Reaction, now: float) -> bool:
        allowed = self._reacting.setdefault(author, Allowance(_REACTION_BURST, _REACTIONS_PER_SECOND)).spend(
            now
        )
        if allowed:
            number = self.reactions[-1].number + 1 if self.reactions else 1
            self.reactions.append(HeardReaction(number, author, reaction, now))
        return allowed

    def _send(self, statement: Statement) -> None:
        self._links.spread(Signalled(statement), self._links.direct)


def _is_asked(match: RunningMatch) -> bool:
    return match.turns.question is not None
