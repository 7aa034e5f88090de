"""When a round is over in this peer's eyes, and whom it still waits for. `now` leaves out time asleep."""

from collections.abc import Collection

from p2pliar.table.tournament.attendance import SHOW_PROGRESS_EVERY
from p2pliar.table.tournament.stockroom import Stockroom
from p2pliar.tournament.ledger import SlipLedger
from p2pliar.tournament.results import TableResult
from p2pliar.tournament.sheet import MOST_MISSED, Fixture, ScoreSheet
from p2pliar.tournament.slips import VoterHolding
from p2pliar.tournament.voter import due_to_open, holding_of, openings

BREAK = 20.0
"""How long a person gets with the standings, unless they say that they are ready."""
LONGEST_COIN = 60.0
"""How long the coin waits for an entrant who can be reached."""
COIN_ABSENCE = 30.0
"""And for one who cannot, counted from when it was lost."""


class RoundWatch:
    def __init__(self, me: bytes, ledger: SlipLedger, stockroom: Stockroom, drop_after: float) -> None:
        self.here: set[bytes] = {me}
        self.quorum_lost_at: float | None = None
        self.over_at: float | None = None
        """Since when every table has had a result, or has been at rest."""
        self.resting: set[bytes] = set()
        """The matches that have no end, and that nobody is playing."""
        self.opened: Collection[bytes] = ()
        self.awaited: tuple[bytes, ...] = ()
        """Those whose share of the coin is still waited for."""
        self.ready_at: float | None = None
        self._me = me
        self._ledger = ledger
        self._stockroom = stockroom
        self._drop_after = drop_after
        self._round = -1
        self._lost_at: dict[bytes, float] = {}
        self._grew: dict[bytes, tuple[TableResult | None, float]] = {}

    def observe(self, sheet: ScoreSheet, reachable: Collection[bytes], now: float) -> None:
        self._track(sheet, reachable, now)
        if sheet.round != self._round:
            self._round, self.over_at, self.ready_at = sheet.round, None, None
        unfinished = [each for each in sheet.tables if not self._finished(each)]
        self.resting = {each.charter.match_id for each in unfinished if self._rests(each, now)}
        self.opened = openings(self._ledger)
        all_rest = len(self.resting) == len(unfinished)
        # Someone who is still auditing must not miss the coin that the others have begun to toss.
        tossing = 2 * sum(sheet.entrants[each].key in self.opened for each in sheet.voters) > len(
            sheet.voters
        )
        self.over_at = _since(self.over_at, all_rest or tossing, now)
        patient = self.over_at is not None and now < self.over_at + LONGEST_COIN
        self.awaited = tuple(
            key
            for key, entrant in (due_to_open(self._ledger).items() if patient else ())
            if key not in self.opened
            and not self._lost_for(
                key, min(COIN_ABSENCE, self._drop_after) * (entrant.missed < MOST_MISSED), now
            )
        )
        self.ready_at = _since(self.ready_at, all_rest and not self.awaited, now)

    def holding(self, sheet: ScoreSheet, now: float) -> VoterHolding | None:
        best = {each.charter: self._stockroom.best(each.charter.match_id) for each in sheet.tables}
        unwitnessed = [
            charter.match_id
            for charter, result in best.items()
            if charter.match_id in self.resting and result and result.lacks_only_witness(charter)
        ]
        # If too few agree that a witness is missing, the round must still end.
        ready = self.ready_at is not None and now >= self.ready_at + LONGEST_COIN * bool(unwitnessed)
        results = [each for each in best.values() if each] if ready else None
        return holding_of(self._ledger, results, unwitnessed)

    def _track(self, sheet: ScoreSheet, reachable: Collection[bytes], now: float) -> None:
        self.here = {self._me, *reachable}
        quorum = 2 * sum(sheet.entrants[each].key in self.here for each in sheet.voters) > len(sheet.voters)
        # Without a quorum it may be this peer that is away, so nobody's absence counts.
        kept = self._lost_at if quorum and self.quorum_lost_at is None else {}
        self._lost_at = {key: kept.get(key, now) for key in self._ledger.names if key not in self.here}
        self.quorum_lost_at = _since(self.quorum_lost_at, not quorum, now)

    def _lost_for(self, key: bytes, seconds: float, now: float) -> bool:
        return key in self._lost_at and now >= self._lost_at[key] + seconds

    def _finished(self, table: Fixture) -> bool:
        best = self._stockroom.best(table.charter.match_id)
        return best is not None and best.finished

    def _rests(self, table: Fixture, now: float) -> bool:
        """Each member must have stopped at the longest copy, or a loser could stop the table by its word."""
        ledger, match = self._ledger, table.charter.match_id
        best = self._stockroom.best(match)
        if match not in self._grew or self._grew[match][0] != best or self.quorum_lost_at is not None:
            self._grew[match] = best, now
        idle = SHOW_PROGRESS_EVERY + ledger.charter.terms.turn_clock + 2 * self._drop_after + 90
        leavers = ledger.leavers
        return now >= self._grew[match][1] + idle or all(
            key in leavers
            or self._lost_for(key, self._drop_after, now)
            or (best is not None and ledger.halts.get((key, match)) == best.progress)
            for key in (member.key for member in table.charter.members)
        )


def _since(start: float | None, holds: bool, now: float) -> float | None:
    return (now if start is None else start) if holds else None
