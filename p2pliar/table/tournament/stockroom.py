"""The records that this peer has audited, by their results. It offers them, and fetches the rest."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from crypto.hashing import digest
from crypto.signing import SigningKey
from p2pliar.log.match import Match
from p2pliar.log.record import Damaged
from p2pliar.protocol.wire import MAX_ARRAY, Malformed, decode, encode
from p2pliar.table.effects import Check, Emit, Stow
from p2pliar.table.links import Links
from p2pliar.table.messages import Stocked, Supplied, Wanted
from p2pliar.table.tournament.fetch import CHUNK, Fetch
from p2pliar.tournament.results import TableResult, record_of, result_of, sealed_record
from p2pliar.tournament.sheet import ScoreSheet

MOST_OFFERS = 1024
"""From one link, in one round."""
MOST_RIVALS = 4
"""So many different endings of one match are looked into."""
_PIECE = "record-"


@dataclass(frozen=True)
class StoredRecord:
    result: TableResult
    data: bytes


class Stockroom:
    def __init__(
        self, tournament: bytes, key: SigningKey, links: Links, emit: Emit, fetched: Callable[[Match], None]
    ) -> None:
        self.records: dict[TableResult, bytes] = {}
        self.fetch: Fetch | None = None
        self._tournament = tournament
        self._key = key
        self._links = links
        self._emit = emit
        self._fetched = fetched
        self._stowed: set[str] = set()
        self._offers: dict[TableResult, list[bytes]] = {}
        self._offered: Counter[bytes] = Counter()
        self._failures: Counter[bytes] = Counter()

    def load(self, pieces: Mapping[str, bytes]) -> None:
        for name, piece in pieces.items():
            if name.startswith(_PIECE):
                with suppress(Malformed, Damaged):  # It is fetched again.
                    stored = decode(StoredRecord, piece)
                    sealed_record(stored.data, stored.result.match)
                    self.records[stored.result] = stored.data
                    self._stowed.add(name)

    def best(self, match: bytes) -> TableResult | None:
        return max(self._held_of(match), key=lambda result: result.weight, default=None)

    def add_own(self, log: Match) -> None:
        """For a match that this peer has followed, and so checked, as it was played."""
        if (result := result_of(log)) not in self.records:
            self._add(result, record_of(log.charter, log.entries, self._key))

    def keep_only(self, sheet: ScoreSheet) -> None:
        playing, counted = {table.charter.match_id for table in sheet.tables}, set(sheet.results)
        self.records = {
            result: data
            for result, data in self.records.items()
            if result in counted or result.match in playing
        }
        past = {result.match for result in counted}
        self._offers = {
            each: peers for each, peers in self._offers.items() if each in counted or each.match not in past
        }
        self._offered = Counter(peer for peers in self._offers.values() for peer in peers)

    def introduce(self, peer: bytes) -> None:
        self._links.send(peer, Stocked(tuple(self.records)[-MAX_ARRAY:]))

    def forget(self, peer: bytes) -> None:
        self._offers = {
            result: left for result, peers in self._offers.items() if (left := _without(peers, peer))
        }
        self._offered[peer] = 0
        if self.fetch and self.fetch.peer == peer and self.fetch.log is None:
            self._fail(self.fetch, dropping_offer=False)

    def hear(self, peer: bytes, message: Stocked | Wanted | Supplied) -> None:
        match message:
            case Stocked():
                for result in message.results:
                    fresh = result not in self.records and peer not in self._offers.get(result, ())
                    if fresh and result.well_formed and self._offered[peer] < MOST_OFFERS:
                        self._offered[peer] += 1
                        self._offers.setdefault(result, []).append(peer)
            case Wanted() if message.result.well_formed:
                data, start = self.records.get(message.result, b""), max(0, message.start)
                self._links.send(peer, Supplied(message.result, start, data[start : start + CHUNK]))
            case Supplied() if self.fetch and self.fetch.awaits(peer, message):
                self.fetch.add(message.data)
                self.go_on()

    def advance(
        self, sheet: ScoreSheet, needed: Iterable[TableResult], followed: Collection[bytes], now: float
    ) -> None:
        """`needed` are fetched first. Matches that this peer has `followed` live bring their own result.

        Strangers, and then those who have failed, give way to a better source, or they could keep it waiting.
        """

        def doubt(peer: bytes) -> tuple[bool, int]:
            return peer not in sheet.numbers, self._failures[peer]

        if self.fetch and self.fetch.log is None and now > self.fetch.deadline:
            self._fail(self.fetch, dropping_offer=False)
        if not self._offers or (self.fetch and self.fetch.log):
            return
        held = {table.charter.match_id: self._held_of(table.charter.match_id) for table in sheet.tables}
        open_tables = held.keys() - followed
        news = [
            each for each in self._offers if each.match in open_tables and _is_news(each, held[each.match])
        ]
        news.sort(key=lambda result: result.weight, reverse=True)
        ways = (
            (peer, each) for each in (*needed, *news, *sheet.results) for peer in self._offers.get(each, ())
        )
        best = min(ways, key=lambda way: doubt(way[0]), default=None)
        if best and (self.fetch is None or doubt(best[0]) < doubt(self.fetch.peer)):
            self.fetch = Fetch(self._tournament, *best, now, self._failures[best[0]])
            self.go_on()

    def go_on(self) -> None:
        """After each chunk, and each slice of checking."""
        if (fetch := self.fetch) is None:
            return
        if fetch.failed:
            self._fail(fetch, dropping_offer=True)
        elif fetch.log is None:
            self._links.send(fetch.peer, Wanted(fetch.result, len(fetch.data)))
        elif fetch.unchecked:
            self._emit(Check(fetch.check_slice))
        elif fetch.merging:
            self.fetch = None
            self.add_own(fetch.log)
        elif result_of(fetch.log) == fetch.result:
            self._take_in(fetch, fetch.log)
        else:
            self._fail(fetch, dropping_offer=True)

    def _take_in(self, fetch: Fetch, log: Match) -> None:
        """Two endings of one match take somebody's two signatures, and together they show whose."""
        rival = self.best(fetch.result.match)
        self._add(fetch.result, bytes(fetch.data))
        self._fetched(log)
        if rival and rival.finished and fetch.result.finished:
            fetch.merge(sealed_record(self.records[rival], rival.match).entries)
            self.go_on()
        else:
            self.fetch = None

    def _held_of(self, match: bytes) -> list[TableResult]:
        return [result for result in self.records if result.match == match]

    def _add(self, result: TableResult, data: bytes) -> None:
        self.records[result] = data
        self._offers.pop(result, None)
        if (name := _PIECE + digest("stored record", data).hex()[:32]) not in self._stowed:
            self._stowed.add(name)
            self._emit(Stow(name, encode(StoredRecord(result, data))))
        self._links.spread(Stocked((result,)), self._links.direct)

    def _fail(self, fetch: Fetch, dropping_offer: bool) -> None:
        """A peer that has failed is asked last, so that one liar cannot keep this peer from the rest."""
        self.fetch = None
        self._failures[fetch.peer] += 1
        if dropping_offer and (left := _without(self._offers.pop(fetch.result, []), fetch.peer)):
            self._offers[fetch.result] = left


def _without(peers: list[bytes], peer: bytes) -> list[bytes]:
    return [each for each in peers if each != peer]


def _is_news(result: TableResult, held: list[TableResult]) -> bool:
    rival = result.finished and sum(each.finished for each in held) < MOST_RIVALS
    return rival or all(result.weight > each.weight for each in held)
