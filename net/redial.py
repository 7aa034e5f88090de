"""Where to dial a peer that we keep linked, and when. No I/O and no clock."""

from dataclasses import dataclass, field

from net.address import Address, Contact, distinct

# TCP doubles its wait after each loss, so a fresh attempt every second is what finds a returning link soon.
_EAGER = 1.0
_PATIENT = 8.0
_EAGER_ATTEMPTS = 600
# Lets the lower key dial first, so that two peers seldom make two links at once.
_COURTESY = 0.5
# How long one attempt that was answered holds back the others.
_FINISHING = 1.5


@dataclass
class Redial:
    defers: bool
    # What the peer says about itself.
    contact: Contact = field(default_factory=Contact)
    # Where we last met it, which behind a forwarded port it may not know itself.
    met_at: Address | None = None
    # Where mDNS says it is. Anybody can say that, so these come last.
    hints: tuple[Address, ...] = ()
    _attempts: int = 0
    _since: float | None = None
    _finishing_until: float = float("-inf")

    def ways(self) -> Contact:
        met = [self.met_at] if self.met_at else []
        return Contact(distinct([*met, *self.contact.addresses, *self.hints]), self.contact.relay)

    def learn(self, contact: Contact) -> None:
        if contact != self.contact:
            self.contact = contact
            self._attempts = 0

    def linked(self) -> None:
        self._attempts, self._since = 0, None

    def due(self, now: float, *, reached_otherwise: bool) -> bool:
        """Asked again and again while there is no sound link. True counts as an attempt."""
        if self._since is None:
            self._since = now
        if self._attempts == 0:
            wait = _COURTESY if self.defers else 0
        elif reached_otherwise:
            wait = min(self._attempts * _EAGER, _PATIENT)
        else:
            wait = _EAGER if self._attempts < _EAGER_ATTEMPTS else _PATIENT
        if now - self._since < wait or now < self._finishing_until:
            return False
        self._attempts, self._since = self._attempts + 1, now
        return True

    def may_finish(self, now: float) -> bool:
        if now < self._finishing_until:
            return False
        self._finishing_until = now + _FINISHING
        return True
