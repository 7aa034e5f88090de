"""What an honest entrant signs next in the vote on a sheet, and which records it needs for that."""

from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass

from p2pliar.log.ballots import next_in_ballot
from p2pliar.protocol.entries import Accept, Head, Outcome, Promise
from p2pliar.tournament.council import SheetCouncil
from p2pliar.tournament.ledger import SlipLedger
from p2pliar.tournament.results import TableResult
from p2pliar.tournament.sheet import Entrant
from p2pliar.tournament.slips import SheetPromise, SlipKind, VoterHolding
from p2pliar.tournament.union import Departed, Opened, newcomers, opens


def due_to_open(ledger: SlipLedger) -> dict[bytes, Entrant]:
    """Everyone who could sit in the next round."""
    sheet, leavers = ledger.sheet, ledger.leavers
    if sheet is None or sheet.closed or sheet.round == ledger.charter.last_round:
        return {}
    facts = (fact for _, fact in sorted(ledger.facts.items()))
    return {
        each.key: each
        for each in (*sheet.entrants, *newcomers(sheet, facts, leavers))
        if each.key not in leavers
    }


def openings(ledger: SlipLedger) -> dict[bytes, bytes]:
    """By key, the id of each sound opening of the next round's coin."""
    due, sheet = due_to_open(ledger), ledger.sheet
    return {
        fact.key: slip
        for slip, fact in ledger.facts.items()
        if sheet and isinstance(fact, Opened) and fact.share.round == sheet.round + 1
        if fact.key in due and opens(ledger.charter, due[fact.key], fact.share)
    }


def holding_of(
    ledger: SlipLedger, results: Sequence[TableResult] | None, unwitnessed: Sequence[bytes] = ()
) -> VoterHolding | None:
    """`results` are given once the round is over in this voter's eyes. None if there is nothing to decide."""
    sheet = ledger.sheet
    assert sheet is not None
    staying = {each.key for each in sheet.entrants if not each.left}
    facts = ledger.facts.items()
    leaving = {fact.key: slip for slip, fact in facts if isinstance(fact, Departed) and fact.key in staying}
    if results is None:
        slips = tuple(sorted(leaving.values()))
        return VoterHolding(False, slips, (), tuple(unwitnessed)) if leaving or unwitnessed else None
    arriving = {each for key, each in due_to_open(ledger).items() if key not in sheet.numbers}
    admissions = {fact: slip for slip, fact in facts if fact in arriving}
    slips = tuple(sorted((*leaving.values(), *admissions.values(), *openings(ledger).values())))
    return VoterHolding(True, slips, tuple(results))


@dataclass(frozen=True)
class SheetVoter:
    """The `Standpoint` of an entrant. It builds on, and accepts, only results that it has `audited`."""

    council: SheetCouncil
    me: int
    holding: VoterHolding | None
    audited: Container[TableResult]
    cheats: Collection[bytes]
    absent: Collection[bytes]

    def next_slip(self, timed_out: bool) -> tuple[SlipKind, object] | None:
        vote = next_in_ballot(self.council, self, self.me, timed_out)
        if isinstance(vote, Promise):
            return SlipKind.PROMISE, SheetPromise(
                vote.ballot, vote.accepted, self.council.holdings[vote.head]
            )
        kind = SlipKind.ACCEPT if isinstance(vote, Accept) else SlipKind.PROPOSAL
        return None if vote is None else (kind, vote)

    def wanted(self) -> list[TableResult]:
        """The results that it has been asked to accept, or to build on as a leader."""
        council = self.council
        ballot = council.promised(self.me)
        drafts = (council.drafts[cast.vote.outcome.head] for cast in council.proposals.values())
        promises = council.promises.values() if council.leader(ballot) == self.me else ()
        holdings = (council.holdings[each.vote.head] for each in promises if each.vote.ballot == ballot)
        return [result for each in drafts for result in each.results] + [
            result for each in holdings for result in each.results
        ]

    def trusts(self, peer: int) -> bool:
        return self.council.sheet.entrants[peer].key not in self.cheats

    def leaving(self) -> Container[int]:
        numbers = self.council.sheet.numbers
        return {numbers[key] for key in (*self.absent, *self.cheats) if key in numbers}

    def head(self) -> Head | None:
        """Whoever has accepted a sheet must see the vote out, with or without grounds of its own."""
        holding = self.holding or (self.council.accepted(self.me) and VoterHolding(False, ()))
        return self.council.head_for(holding) if holding else None

    def holds(self, head: Head) -> bool:
        return all(result in self.audited for result in self.council.holdings[head].results)

    def supports(self, outcome: Outcome, ballot: int) -> bool:
        added = self.council.drafts[outcome.head].results[len(self.council.sheet.results) :]
        return all(result in self.audited for result in added)

    def outcome_at(self, head: Head) -> Outcome | None:
        return Outcome(head, ()) if head in self.council.drafts else None
