"""Who is on a phone and who served its page, and which desktops want no phones.

This travels beside the presences and not in them, so that a released client can sit with a phone.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

from crypto.signing import SigningKey
from p2pliar.protocol.wire import Malformed
from p2pliar.table.messages import Statement, believe, state

LABEL = "lobby device"


@dataclass(frozen=True)
class Device:
    phone: bool = False
    served_by: bytes = b""
    """The key of the desktop that a phone has its page from. Empty for a relay."""
    refuses_phones: bool = False


@dataclass(frozen=True)
class _Report:
    counter: int
    device: Device


class Devices:
    """A desktop that welcomes phones has nothing to say."""

    def __init__(self, key: SigningKey, table: bytes, counter: int) -> None:
        self.known: dict[bytes, Device] = {}
        self.statements: dict[bytes, Statement] = {}
        self._key = key
        self._table = table
        self._counters = {key.public: counter}

    def of(self, key: bytes | None) -> Device:
        return self.known.get(key or b"", Device())

    def report(self, device: Device) -> Statement | None:
        """This peer's own, if it is news."""
        me = self._key.public
        if device == self.of(me):
            return None
        report = _Report(self._counters[me] + 1, device)
        return self._keep(state(self._key, LABEL, self._table, report), report)

    def hear(self, statement: Statement, people: Collection[bytes]) -> bool:
        """Whether it was news, to be passed on. Only `people` are remembered. Raises `Malformed`."""
        author, me = statement.author, self._key.public
        if author not in (me, *people) or self.statements.get(author) == statement:
            return False
        report = believe(statement, LABEL, self._table, _Report)
        if len(report.device.served_by) not in (0, 32) or not 0 <= report.counter < 2**63:
            raise Malformed("its fields have the wrong size")
        if author == me:
            # From an earlier run. The next `report` outbids it, if it no longer holds.
            report = replace(report, counter=max(report.counter, self._counters[me]))
        elif report.counter <= self._counters.get(author, -1):
            return False
        for key in self.known.keys() - {me, *people}:
            del self.known[key], self.statements[key], self._counters[key]
        self._keep(statement, report)
        return author != me

    def _keep(self, statement: Statement, report: _Report) -> Statement:
        author = statement.author
        self.known = self.known | {author: report.device}
        self.statements[author], self._counters[author] = statement, report.counter
        return statement
