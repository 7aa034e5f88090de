"""Keeps the ledger: takes slips from the links, and signs this peer's own, each saved before it counts."""

from collections.abc import Mapping
from contextlib import suppress

from crypto.signing import SigningKey
from p2pliar.protocol.wire import Malformed, decode
from p2pliar.table.effects import Emit, HangUp, Stow
from p2pliar.table.links import Links
from p2pliar.table.match.inbox import Inbox
from p2pliar.table.match.replication import Replication
from p2pliar.table.match.resuming import LINKING_TIME, RELAYING_TIME
from p2pliar.table.messages import Batch, Done, Have, Hurry
from p2pliar.tournament.archive import SlipBundle, bundles
from p2pliar.tournament.charter import TournamentCharter
from p2pliar.tournament.ledger import SlipLedger
from p2pliar.tournament.slips import SlipKind, sign_slip

ASK_AGAIN = 10.0
_PIECE = "slips-"


class Clerk:
    def __init__(self, charter: TournamentCharter, key: SigningKey, links: Links, emit: Emit) -> None:
        self.ledger = SlipLedger(charter)
        self.replication = Replication(charter.id, links.send)
        self.inbox = Inbox()
        self.holding_back = False
        """It has come back, perhaps with files older than its last vote, and has not been caught up yet."""
        self._key = key
        self._links = links
        self._emit = emit
        self._pieces = self._stowed = self._passed_on = self._sheets = 0
        self._signing: tuple[str, bytes] | None = None
        self._heard: set[bytes] = set()
        self._first_heard: float | None = None
        self._ask_again_at = 0.0

    @property
    def free(self) -> bool:
        """Whether it can sign now."""
        return self._signing is None and not self.holding_back

    @property
    def caught_up(self) -> bool:
        return bool(self._heard) and not self.inbox

    def load(self, pieces: Mapping[str, bytes], returned: bool) -> None:
        numbers = sorted(int(name.removeprefix(_PIECE)) for name in pieces if name.startswith(_PIECE))
        for number in numbers:
            with suppress(Malformed):  # The others send again what is lost.
                self.ledger.restore(decode(SlipBundle, pieces[f"{_PIECE}{number}"]).slips)
        self._pieces, self.holding_back = max(numbers, default=0), returned
        self._stowed = self._passed_on = len(self.ledger.slips)
        self.replication.open(self.ledger.slips, self._links.direct)

    def hear(self, peer: bytes, message: Have | Batch | Hurry | Done) -> None:
        slips, sheet = self.replication.hear(peer, message), self.ledger.sheet
        if isinstance(message, Batch) and message.caught_up:
            self._heard.add(peer)
        if not self.inbox.offer(sheet.numbers.get(peer) if sheet else None, slips):
            self._emit(HangUp(peer))

    def advance(self, quorum_here: bool, now: float) -> None:
        ledger, links = self.ledger, self._links
        for slip in self.inbox.take()[0]:
            ledger.receive(slip)
        self._pass_on(urgent=False)
        if len(ledger.councils) != self._sheets:
            self._sheets = len(ledger.councils)
            self._stow()
        self.replication.ask_for_hurry(not links.reachable <= links.direct.keys())
        if not ledger.lacks_slips:
            self._ask_again_at = now + ASK_AGAIN
        elif now >= self._ask_again_at:
            self._ask_again_at = now + ASK_AGAIN
            for peer in links.direct:
                self.replication.greet(peer)
        if self.holding_back:
            self._hold(quorum_here, now)

    def sign(self, kind: SlipKind, body: object, sheet: bytes = b"") -> bool:
        """False if it is busy, or has signed just that before."""
        if not self.free:
            return False
        slip = sign_slip(self._key, self.ledger.charter.id, kind, body, sheet)
        if self.ledger.holds(slip):
            return False
        self._signing = self._stow(slip), slip
        return True

    def stowed(self, name: str) -> None:
        if self._signing and self._signing[0] == name:
            self.ledger.restore([self._signing[1]])
            self._signing = None
            self._pass_on(urgent=True)

    def _hold(self, quorum_here: bool, now: float) -> None:
        if not (self._heard and quorum_here):
            self._first_heard = None
        elif self._first_heard is None:
            self._first_heard = now
        else:
            wait = LINKING_TIME if self._heard >= self._links.reachable else LINKING_TIME + RELAYING_TIME
            self.holding_back = now < self._first_heard + wait

    def _stow(self, *own: bytes) -> str:
        """Returns the name of the last piece."""
        fresh, self._stowed = self.ledger.slips[self._stowed :], len(self.ledger.slips)
        for bundle in bundles([*fresh, *own]):
            self._pieces += 1
            self._emit(Stow(f"{_PIECE}{self._pieces}", bundle))
        return f"{_PIECE}{self._pieces}"

    def _pass_on(self, *, urgent: bool) -> None:
        fresh, self._passed_on = self.ledger.slips[self._passed_on :], len(self.ledger.slips)
        if fresh:
            self.replication.add(fresh, urgent=urgent)
