"""The log's own vote, put to deciding the sheet after this one."""

from collections.abc import Iterable, Mapping

from crypto.errors import require
from p2pliar.log.council import Cast, Council
from p2pliar.protocol.electorate import Electorate
from p2pliar.protocol.entries import Head, Outcome, Promise, Proposal
from p2pliar.tournament.charter import TournamentCharter
from p2pliar.tournament.sheet import ScoreSheet
from p2pliar.tournament.slips import SheetPromise, VoterHolding
from p2pliar.tournament.union import Fact, next_sheet


class SheetElectorate(Electorate):
    """A strict majority of the sheet's voters, however few they are."""

    @property
    def holds_votes(self) -> bool:
        return True


class SheetCouncil(Council):
    """A promise's head is the id of its holding, and an outcome's head is the id of a sheet."""

    def __init__(
        self, charter: TournamentCharter, number: int, sheet: ScoreSheet, facts: Mapping[bytes, Fact]
    ):
        super().__init__(number, Head(number, sheet.id), SheetElectorate(sheet.voters, len(sheet.entrants)))
        self.sheet = sheet
        self.holdings: dict[Head, VoterHolding] = {}
        self.drafts: dict[Head, ScoreSheet] = {}
        self._charter = charter
        self._facts = facts
        self._unions: dict[tuple[bytes, ...], Head] = {}

    def head_for(self, holding: VoterHolding) -> Head:
        self.holdings[head := Head(self.epoch, holding.id)] = holding
        return head

    def promise_in(self, body: SheetPromise) -> Promise:
        """Raises `Invalid`."""
        holding = body.holding
        require(all(each in self._facts for each in holding.slips), "it holds a slip of the wrong kind")
        seats = {table.charter.match_id: len(table.charter.seats) for table in self.sheet.tables}
        for result in holding.results:
            require(
                seats.pop(result.match, None) == len(result.places) and result.well_formed,
                "it holds a result that is of no table in this round",
            )
        return Promise(body.ballot, self.head_for(holding), body.accepted)

    def required(self, promises: Iterable[Promise]) -> Outcome | Head:
        """The latest accepted sheet, or else the union. That has no draft if it would change nothing."""
        promises = list(promises)
        if any(each.accepted is not None for each in promises):
            return super().required(promises)
        cited = tuple(sorted(each.head.previous for each in promises))
        if cited not in self._unions:
            holdings = [self.holdings[each.head] for each in promises]
            draft = next_sheet(self._charter, self.sheet, holdings, self._facts)
            self._unions[cited] = Head(self.epoch + 1, draft.id if draft else b"")
            self.drafts |= {self._unions[cited]: draft} if draft else {}
        return self._unions[cited]

    def _require_promises(self, cast: Cast[Proposal]) -> None:
        super()._require_promises(cast)
        proposal = cast.vote
        senders = {self.promises[each].sender for each in proposal.promises}
        require(len(senders) == len(proposal.promises), "it counts a voter twice")
        require(proposal.outcome.head in self.drafts and not proposal.outcome.leavers, "it is no sheet")
