"""The results of all the matches at this table, with those that ended before this peer came.

Nobody's word counts for a result: its entries are fetched and checked here. That the match was played at
this table is shown by its players' own presences, which are signed for this table and name its charter.
The leader must list it too, since a guest could play one apart from the table.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from p2pliar.log.match import Match
from p2pliar.protocol.charter import Charter
from p2pliar.protocol.wire import Malformed
from p2pliar.table.effects import Check, Emit
from p2pliar.table.events import Checked
from p2pliar.table.links import Links
from p2pliar.table.lobby.lobby import Lobby
from p2pliar.table.lobby.presence import LABEL, Presence
from p2pliar.table.match.inbox import Inbox
from p2pliar.table.match.matches import KEPT_MATCHES, Matches
from p2pliar.table.match.replication import Replication
from p2pliar.table.messages import Batch, Done, Have, Hurry, PlayedHere, Statement, believe

FETCH_WAIT = 20.0
_MOST_VOUCHERS = 10


@dataclass
class _Fetch:
    source: bytes
    log: Match
    replication: Replication
    deadline: float
    inbox: Inbox = field(default_factory=Inbox)
    whole: bool = False
    busy: bool = False


class Evening:
    def __init__(self, lobby: Lobby, matches: Matches, links: Links, table: bytes, emit: Emit) -> None:
        self._lobby = lobby
        self._matches = matches
        self._links = links
        self._table = table
        self._emit = emit
        self._vouchers: dict[Charter, dict[bytes, Statement]] = {}
        self._told: set[Charter] = set()
        self._offers: dict[bytes, deque[tuple[Charter, dict[bytes, Statement]]]] = {}
        """By link, so that one which offers junk crowds out only its own."""
        self._fetch: _Fetch | None = None

    def introduce(self, peer: bytes) -> None:
        for charter in self._told:
            self._tell(charter, [peer])

    def forget(self, peer: bytes) -> None:
        self._offers.pop(peer, None)
        if self._fetch and self._fetch.source == peer and not self._fetch.whole:
            self._fetch = None

    def hear_played(self, peer: bytes, message: PlayedHere) -> None:
        """Raises `Malformed`."""
        if not 0 < len(message.presences) <= _MOST_VOUCHERS:
            raise Malformed("it has too many presences, or none")
        charter = believe(message.presences[0], LABEL, self._table, Presence).playing
        if charter is None or charter in self._told:
            return
        charter.check()
        if any(believe(each, LABEL, self._table, Presence).playing != charter for each in message.presences):
            raise Malformed("its presences name different matches")
        vouchers = {each.author: each for each in message.presences}
        if _vouched(charter, vouchers):
            self._offers.setdefault(peer, deque(maxlen=KEPT_MATCHES)).append((charter, vouchers))

    def hear(self, peer: bytes, message: Have | Batch | Hurry | Done) -> bool:
        """Whether it belongs to the match that is being fetched."""
        fetch = self._fetch
        if fetch is None or (peer, message.match) != (fetch.source, fetch.replication.match):
            return False
        entries = fetch.replication.hear(peer, message)
        if isinstance(message, Batch) and not fetch.whole:
            fetch.whole = not fetch.inbox.offer(None, entries) or message.caught_up
        return True

    def advance(self, now: float, *, fetching: bool) -> None:
        self._collect_vouchers()
        for charter in self._matches.results.keys() - self._told:
            if _vouched(charter, self._vouchers.get(charter, {})):
                self._told.add(charter)
                self._tell(charter, self._links.direct)
        if self._fetch is None and fetching:
            self._fetch = self._next_fetch(now)
        fetch = self._fetch
        if fetch is None or fetch.busy:
            return
        if fetch.inbox:
            self._check(fetch)
        elif fetch.whole or now > fetch.deadline:
            self._fetch = None
            if fetch.whole and (end := fetch.log.end):
                self._matches.add_past(fetch.log.charter, end, fetch.log.entries)
            self._links.spread(Done(fetch.replication.match), self._links.direct.keys() & {fetch.source})
            self.advance(now, fetching=fetching)

    def _collect_vouchers(self) -> None:
        match = self._matches.current
        if match and match.charter not in self._told:
            held = self._vouchers.setdefault(match.charter, {})
            for peer in match.charter.seated:
                key = match.charter.members[peer].key
                if key not in held and (statement := self._lobby.statement_playing(key, match.charter)):
                    held[key] = statement

    def _next_fetch(self, now: float) -> _Fetch | None:
        following = {match.charter for match in self._matches if not match.closed}
        for peer, offers in self._offers.items():
            for offer in [each for each in offers if self._lobby.house.has_played(each[0].match_id)]:
                offers.remove(offer)
                charter, self._vouchers[charter] = offer
                if charter not in self._matches.results and charter not in following:
                    self._offers[peer] = self._offers.pop(peer)  # The other links have their turn first.
                    replication = Replication(charter.match_id, self._links.send)
                    replication.open((), [peer])
                    return _Fetch(peer, Match(charter), replication, now + FETCH_WAIT)
        return None

    def _check(self, fetch: _Fetch) -> None:
        entries, _ = fetch.inbox.take()

        def work() -> Checked:
            for entry in entries:
                fetch.log.receive(entry)
            fetch.busy = False
            return Checked(b"")

        fetch.busy = True
        self._emit(Check(work))

    def _tell(self, charter: Charter, peers: Iterable[bytes]) -> None:
        self._links.spread(PlayedHere(tuple(self._vouchers[charter].values())), peers)


def _vouched(charter: Charter, vouchers: dict[bytes, Statement]) -> bool:
    """By over half of its players, since a winner alone could bring a match from another evening."""
    return 2 * sum(charter.members[peer].key in vouchers for peer in charter.seated) > len(charter.seated)
