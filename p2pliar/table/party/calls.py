"""Onlookers' calls on one match. Each is a commitment until its answer is public, so it tips nobody off."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from crypto import commitment
from crypto.errors import Invalid
from p2pliar.games.topics import Topic, Topics, out_seats, topics_of
from p2pliar.referee.joint.steps import Task
from p2pliar.table.match.running import RunningMatch

# A call can overtake the move that it is about, so a few on topics not yet seen are kept.
_MOST_EARLY = 8


@dataclass
class SealedCall:
    commitment: bytes
    choice: int | None = None
    """Known for this peer's own at once, and for another's when it has been opened."""
    salt: bytes = field(default=b"", repr=False)
    """Only of this peer's own, and only until it has been opened."""


@dataclass(frozen=True)
class JudgedCall:
    key: bytes
    topic: Topic
    right: bool


class Calls:
    def __init__(self, match: RunningMatch, me: bytes) -> None:
        self.match = match
        self.made: dict[bytes, dict[str, SealedCall]] = {}
        self._me = me
        self._topics: Topics = {}
        self._topics_read: object = None
        self._out: set[int] = set()
        self._out_read = (0, 0)

    @property
    def topics(self) -> Topics:
        match, keeper = self.match, self.match.keeper
        if (read := (keeper.history, len(keeper.moments), bool(match.opened))) != self._topics_read:
            spec, seats = match.charter.spec, len(match.charter.seats)
            self._topics_read, self._topics = (
                read,
                topics_of(spec.topics, seats, keeper.moments, match.opened or ()),
            )
        return self._topics

    @property
    def out(self) -> set[int]:
        """It is asked after every event, so only new moments are read."""
        keeper, (history, count) = self.match.keeper, self._out_read
        if history != keeper.history:
            self._out, count = set(), 0
        self._out |= out_seats(keeper.moments[count:])
        self._out_read = keeper.history, len(keeper.moments)
        return self._out

    def may_call(self, key: bytes) -> bool:
        """Not a player who is still in, nor anyone while this peer cannot tell what is still secret."""
        match, peer = self.match, self.match.charter.peer_with(key)
        own = (n for n, seat in enumerate(match.charter.seats) if seat.peer == peer and seat.bot is None)
        decided = match.over or match.status.doing == Task.CLOSE
        return self.out.issuperset(own) and not decided and match.backlog is not None

    def make(self, name: str, choice: int, random: Callable[[int], bytes]) -> bytes | None:
        """The commitment to send. A call that comes late, or names no choice, is ignored."""
        topic, mine = self.topics.get(name), self.made.setdefault(self._me, {})
        if not (topic and topic.open and choice in topic.choices and self.may_call(self._me)) or name in mine:
            return None
        salt = random(commitment.SALT_SIZE)
        sealed = commitment.commit(self._context(self._me, name), bytes([choice]), salt)
        mine[name] = SealedCall(sealed, choice, salt)
        return sealed

    def hear_call(self, key: bytes, name: str, sealed: bytes) -> None:
        topic, theirs = self.topics.get(name), self.made.setdefault(key, {})
        in_time = topic.open if topic else len(theirs.keys() - self.topics.keys()) < _MOST_EARLY
        if in_time and self.may_call(key):
            theirs.setdefault(name, SealedCall(sealed))

    def hear_opening(self, key: bytes, name: str, opening: bytes) -> None:
        if call := self.made.get(key, {}).get(name):
            try:
                commitment.check(self._context(key, name), call.commitment, opening[:1], opening[1:])
            except Invalid:
                return
            call.choice = opening[0]

    def openings_due(self) -> Iterator[tuple[str, bytes]]:
        """Each once."""
        for name, call in self.made.get(self._me, {}).items():
            if call.salt and call.choice is not None and self._answered(name):
                salt, call.salt = call.salt, b""
                yield name, bytes([call.choice]) + salt

    def judged(self) -> Iterator[JudgedCall]:
        """A call that is never opened earns nothing, as a wrong one does."""
        for key, calls in self.made.items():
            for name, call in calls.items():
                if call.choice is not None and (topic := self._answered(name)):
                    yield JudgedCall(key, topic, call.choice in (topic.answer or ()))

    def _answered(self, name: str) -> Topic | None:
        topic = self.topics.get(name)
        return topic if topic and topic.answer is not None else None

    def _context(self, key: bytes, name: str) -> bytes:
        return b"side call" + self.match.charter.match_id + key + name.encode()
