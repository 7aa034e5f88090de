"""What one audited match means for the standings. Nothing here opens a file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from crypto.hashing import DIGEST_SIZE
from crypto.signing import fingerprint
from p2pliar.audit.report import Report, Verdict
from p2pliar.client.season import LeftOut, MatchOutcome, SeatOutcome
from p2pliar.games.base import Bluff, GameSpec
from p2pliar.games.places import finishing_places
from p2pliar.games.values import End, Moment, is_abandoned
from p2pliar.plain_text import distinct_names, harmless
from p2pliar.protocol.charter import TOURNAMENT
from p2pliar.tournament.results import TableResult
from p2pliar.tournament.scoring import points_at


@dataclass(frozen=True)
class ToldBluff:
    bluff: Bluff
    caught: bool = False
    catcher: int | None = None

    @property
    def merit(self) -> float:
        """Any bluff that came off beats any that did not."""
        return self.bluff.daring + (not self.caught)


def told_bluffs(spec: GameSpec, moments: Sequence[Moment]) -> list[ToldBluff]:
    told: list[ToldBluff] = []
    for moment in moments:
        if bluff := spec.bluff(moment):
            told.append(ToldBluff(bluff))
        if catch := spec.catch(moment):
            for at in [at for at, each in enumerate(told) if each.bluff == catch.bluff][-1:]:
                told[at] = replace(told[at], caught=True, catcher=catch.catcher)
    return told


def outcome_of(report: Report, end: End | None, moments: Sequence[Moment], open_hands: bool) -> MatchOutcome:
    """`end` is the audit's result, which may not be the one that the moments reach."""
    charter = report.charter
    assert charter is not None
    events = [*(moment.event for moment in moments), End(report.winners, report.why)]
    places = _cheats_last(finishing_places(len(charter.seats), events), report.cheaters)
    points = points_at(TableResult(charter.match_id, tuple(places), report.cheaters))
    told = told_bluffs(charter.spec, moments)
    catches = list(filter(None, map(charter.spec.catch, moments)))
    bluffs = Counter(each.bluff.seat for each in told)
    # A key has one row, so any further seat of its own is taken for a bot's.
    own = {seat.peer: number for number, seat in reversed(list(enumerate(charter.seats))) if not seat.bot}
    seats = tuple(
        SeatOutcome(
            name,
            fingerprint(charter.members[seat.peer].key) if own.get(seat.peer) == number else "",
            places[number],
            points[number],
            number in report.winners,
            bluffs[number],
            sum(each.catcher == number for each in catches),
            sum(each.liar == number for each in catches),
            number in report.cheaters,
            seat.name,
        )
        for number, (seat, name) in enumerate(zip(charter.seats, distinct_names(charter.names), strict=True))
    )
    daring = max((each.merit for each in told if seats[each.bluff.seat].fingerprint), default=0.0)
    tournament = next(
        (each.value[:DIGEST_SIZE].hex() for each in charter.clauses if each.name == TOURNAMENT), ""
    )
    table = harmless(charter.table)
    return MatchOutcome(
        charter.match_id.hex(),
        charter.game,
        table,
        seats,
        _obstacle(report, end),
        open_hands,
        float(daring),
        tournament,
    )


def _cheats_last(places: Sequence[int], cheaters: Sequence[int]) -> list[int]:
    order = [len(places) + 1 if seat in cheaters else place for seat, place in enumerate(places)]
    return [1 + sum(other < each for other in order) for each in order]


def _obstacle(report: Report, end: End | None) -> LeftOut:
    """Proof of cheating does not void a result, or a loser could wipe a defeat by incriminating itself."""
    if report.verdict is Verdict.INCOMPLETE:
        return "disputed" if report.disputed else "unfinished"
    if end is None or is_abandoned(end.why) or not all(each.signed for each in report.signers):
        return "cheating" if report.cheaters or report.findings else "unfinished"
    if not report.corroborated:
        return "minority"
    return "practice" if len(report.signers) == 1 else ""
