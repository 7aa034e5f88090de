"""One signed value for each person at a table, of which the latest replaces the rest.

They travel beside the presences and not in them, so that a released client can sit with a newer one.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar

from crypto.signing import SigningKey
from p2pliar.protocol.wire import Malformed, decode, encode
from p2pliar.table.messages import Statement, believe, state


class Checkable(Protocol):
    def check(self) -> None:
        """Raises `Malformed`."""


T = TypeVar("T", bound=Checkable)


@dataclass(frozen=True)
class _Report:
    counter: int
    value: bytes


class Bulletins(Generic[T]):
    """Someone whose value is the `usual` one has nothing to say."""

    def __init__(self, usual: T, label: str, key: SigningKey, table: bytes, counter: int) -> None:
        self.known: dict[bytes, T] = {}
        self.statements: dict[bytes, Statement] = {}
        self._usual = usual
        self._label = label
        self._key = key
        self._table = table
        self._counters = {key.public: counter}

    def of(self, key: bytes | None) -> T:
        return self.known.get(key or b"", self._usual)

    def report(self, value: T) -> Statement | None:
        """This peer's own, if it is news."""
        me = self._key.public
        if value == self.of(me):
            return None
        report = _Report(self._counters[me] + 1, encode(value))
        return self._keep(state(self._key, self._label, self._table, report), report, value)

    def hear(self, statement: Statement, people: Collection[bytes]) -> bool:
        """Whether it was news, to be passed on. Only `people` are remembered. Raises `Malformed`."""
        author, me = statement.author, self._key.public
        if author not in (me, *people) or self.statements.get(author) == statement:
            return False
        report = believe(statement, self._label, self._table, _Report)
        value = decode(type(self._usual), report.value)
        value.check()
        if not 0 <= report.counter < 2**63:
            raise Malformed("its counter is out of range")
        if author == me:
            # From an earlier run. The next `report` outbids it, if it no longer holds.
            report = replace(report, counter=max(report.counter, self._counters[me]))
        elif report.counter <= self._counters.get(author, -1):
            return False
        for key in self.known.keys() - {me, *people}:
            del self.known[key], self.statements[key], self._counters[key]
        self._keep(statement, report, value)
        return author != me

    def _keep(self, statement: Statement, report: _Report, value: T) -> Statement:
        author = statement.author
        self.known = self.known | {author: value}
        self.statements[author], self._counters[author] = statement, report.counter
        return statement
