"""Short signed messages that matter only now. They are passed on once, and never told to a latecomer."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from enum import StrEnum

from crypto.signing import SigningKey
from p2pliar.protocol.wire import Malformed
from p2pliar.table.allowance import Allowance
from p2pliar.table.messages import Statement, believe, state

_LABEL = "signal"
_BURST, _PER_SECOND = 120, 4.0
_LONGEST_FIELD = 64


class SignalKind(StrEnum):
    REACTION = "reaction"
    NUDGE = "nudge"
    CALL = "call"
    OPENING = "opening"


@dataclass(frozen=True)
class Signal:
    counter: int
    kind: str
    """A `SignalKind`. Any other is passed on and ignored."""
    match: bytes = b""
    about: str = ""
    """Which reaction, or the topic of a call."""
    value: bytes = b""
    """A call's commitment, or an opening's choice and salt."""


class Signals:
    def __init__(self, key: SigningKey, table: bytes, counter: int, random: Callable[[int], bytes]) -> None:
        self.random = random
        self._key = key
        self._table = table
        self._latest = {key.public: counter}
        self._allowances: dict[bytes, Allowance] = {}

    def sign(self, kind: SignalKind, match: bytes = b"", about: str = "", value: bytes = b"") -> Statement:
        me = self._key.public
        self._latest[me] += 1
        return state(
            self._key, _LABEL, self._table, Signal(self._latest[me], kind.value, match, about, value)
        )

    def hear(self, statement: Statement, present: Container[bytes], now: float) -> Signal | None:
        """None unless it is news. Raises `Malformed`."""
        author = statement.author
        if author not in present or author == self._key.public:
            return None
        signal = believe(statement, _LABEL, self._table, Signal)
        if max(map(len, (signal.kind, signal.match, signal.about, signal.value))) > _LONGEST_FIELD:
            raise Malformed("it is too long")
        if signal.counter <= self._latest.get(author, -1):
            return None
        self._latest[author] = signal.counter
        allowance = self._allowances.setdefault(author, Allowance(_BURST, _PER_SECOND))
        return signal if allowance.spend(now) else None
