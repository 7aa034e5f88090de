"""How one table came out, in a form that is the same for every copy of its record."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO

from crypto.hashing import DIGEST_SIZE
from crypto.signing import SigningKey
from languages import N_
from p2pliar.games.places import finishing_places
from p2pliar.games.values import Out
from p2pliar.log.match import Match
from p2pliar.log.record import Damaged, LaterVersion, Record, RecordWriter, read_record
from p2pliar.protocol.charter import Charter

MAX_TABLE_RECORD = 64 * 1024 * 1024
_MOST_SEATS = 10


@dataclass(frozen=True)
class TableResult:
    match: bytes
    places: tuple[int, ...]
    """For each seat, from 1."""
    cheaters: tuple[int, ...] = ()
    """Seats."""
    progress: tuple[int, ...] = ()
    """For a match with no end: its epoch, its step, and how many have signed that step."""

    @property
    def finished(self) -> bool:
        return not self.progress

    @property
    def well_formed(self) -> bool:
        seats = range(len(self.places))
        sized = len(self.match) == DIGEST_SIZE and len(self.progress) in (0, 3) and len(seats) <= _MOST_SEATS
        return sized and list(self.cheaters) == [seat for seat in seats if seat in self.cheaters]

    @property
    def weight(self) -> tuple[object, ...]:
        """Of two results for one table, the one that knows more weighs more."""
        return (
            self.finished,
            self.progress,
            len(self.cheaters),
            len(set(self.places)),
            self.cheaters,
            self.places,
        )

    def lacks_only_witness(self, charter: Charter) -> bool:
        """Whether every player signed the first step, and the match still never began."""
        everyone = (0, 0, len(charter.seated))
        return bool(charter.witnesses) and self.progress == everyone and set(self.places) == {1}


def result_of(match: Match) -> TableResult:
    """Whoever owes the next step comes last of those still in, so pulling the plug is no better than
    resigning. A proven cheat comes last of all."""
    charter, status = match.charter, match.status
    referee = match.chain.main.referee
    outs, end = [Out(seat, why) for seat, why in referee.game.out.items()], status.end or referee.pending_end
    places = finishing_places(len(charter.seats), [*outs, end] if end else outs)
    owing = {leaver.peer for leaver in status.departed if leaver.why != "out"}
    if end is None and status.voting:
        owing.update(leaver.peer for leaver in match.grounds.leavers(match.council, match.chain.tip.head))
    elif end is None:
        owing.update(status.awaited)
    cheats = match.grounds.findings
    order = [
        (seat.peer in cheats, place, place == 1 and seat.peer in owing)
        for seat, place in zip(charter.seats, places, strict=True)
    ]
    return TableResult(
        charter.match_id,
        tuple(1 + sum(other < each for other in order) for each in order),
        tuple(number for number, seat in enumerate(charter.seats) if seat.peer in cheats),
        () if status.end else progress_of(match),
    )


def progress_of(match: Match) -> tuple[int, ...]:
    tip = match.chain.tip
    return tip.place.epoch, tip.place.step, len(tip.sound)


def result_to_count(held: Sequence[TableResult | None]) -> TableResult | None:
    """From what each voter holds of one table. A finished match speaks for itself. For a stalled one it is
    the longest copy that half of them hold, or a loser could at the last moment show a step that it had kept
    back, and leave its opponent owing the next."""
    ranked = sorted((each for each in held if each), key=lambda result: result.weight, reverse=True)
    middle = 0 if ranked and ranked[0].finished else (len(held) - 1) // 2
    return ranked[middle] if middle < len(ranked) else None


def record_of(charter: Charter, entries: Iterable[bytes], key: SigningKey) -> bytes:
    writer = RecordWriter(charter, key)
    return b"".join([writer.header(), *map(writer.frame, entries), writer.seal()])


def sealed_record(data: bytes, match: bytes | None = None) -> Record:
    """Raises `Damaged` unless it is a whole record, of `match` if given. Its entries are not checked."""
    try:
        record = read_record(BytesIO(data))
    except LaterVersion as error:
        raise Damaged(N_("it is of another match")) from error
    if match not in (None, record.charter.match_id):
        raise Damaged(N_("it is of another match"))
    if not record.sealed:
        raise Damaged(N_("it was cut short before its seal"))
    return record
