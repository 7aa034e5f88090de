"""Table talk: signed, limited in length and rate, and outside the match's chain."""

from collections import deque
from collections.abc import Container
from dataclasses import dataclass

from crypto.signing import SigningKey
from languages import _
from p2pliar.errors import UserError
from p2pliar.plain_text import harmless
from p2pliar.protocol.wire import Malformed
from p2pliar.table.allowance import Allowance
from p2pliar.table.messages import Statement, believe, state

MAX_CHAT = 300
CHAT_BURST = 8
CHAT_PER_SECOND = 1.0
KEPT_LINES = 200
_LABEL = "chat"


@dataclass(frozen=True)
class Remark:
    counter: int
    text: str


@dataclass(frozen=True)
class HeardRemark:
    number: int
    author: bytes
    text: str


class ChatRoom:
    def __init__(self, key: SigningKey, table: bytes, counter: int) -> None:
        self.lines: deque[HeardRemark] = deque(maxlen=KEPT_LINES)
        self.muted: set[bytes] = set()
        self._key = key
        self._table = table
        self._latest = {key.public: counter}
        self._allowances = {key.public: Allowance(CHAT_BURST, CHAT_PER_SECOND)}

    def say(self, text: str, now: float) -> Statement | None:
        if len(text) > MAX_CHAT:
            said = _("A chat line holds {most} characters, not {count}. Shorten it.")
            raise UserError(said.format(most=MAX_CHAT, count=len(text)))
        text, me = harmless(text).strip(), self._key.public
        if not text:
            return None
        if not self._allowances[me].spend(now):
            raise UserError(_("That is too much chat at once. Wait a moment and say it again."))
        self._add(me, text)
        return self.aside(text)

    def aside(self, text: str) -> Statement:
        """A remark that this peer's own screen does not show."""
        self._latest[self._key.public] += 1
        return state(self._key, _LABEL, self._table, Remark(self._latest[self._key.public], text))

    def hear(self, statement: Statement, present: Container[bytes], now: float) -> bool:
        """Whether to pass it on; muting is private, and does not stop that. Raises `Malformed`."""
        author = statement.author
        if author not in present or author == self._key.public:
            return False
        remark = believe(statement, _LABEL, self._table, Remark)
        if len(remark.text) > MAX_CHAT:
            raise Malformed("it is too long")
        if remark.counter <= self._latest.get(author, -1):
            return False
        self._latest[author] = remark.counter
        # Twice the sender's own limit, since a slow link delivers in bursts.
        allowance = self._allowances.setdefault(author, Allowance(2 * CHAT_BURST, 2 * CHAT_PER_SECOND))
        if not allowance.spend(now):
            return False
        if author not in self.muted:
            self._add(author, harmless(remark.text))
        return True

    def mute(self, author: bytes, muted: bool) -> None:
        (self.muted.add if muted else self.muted.discard)(author)

    def _add(self, author: bytes, text: str) -> None:
        self.lines.append(HeardRemark(self.lines[-1].number + 1 if self.lines else 1, author, text))
