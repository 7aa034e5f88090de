"""The next sheet is the union of what a quorum holds. So a leader can neither add to it nor take away."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from crypto.errors import require
from crypto.hashing import digest
from p2pliar.tournament.charter import FEWEST_ENTRANTS, MOST_ENTRANTS, TournamentCharter
from p2pliar.tournament.draw import draw_round, with_next_witness
from p2pliar.tournament.results import result_to_count
from p2pliar.tournament.sheet import Entrant, Round, ScoreSheet
from p2pliar.tournament.slips import CoinShare, EntrantRoll, VoterHolding, commitment_to, read_application

MOST_EVER = 2 * MOST_ENTRANTS
"""Entrants in all, counting those who have left."""


@dataclass(frozen=True)
class Opened:
    key: bytes
    share: CoinShare


@dataclass(frozen=True)
class Departed:
    key: bytes


Fact: TypeAlias = Entrant | Opened | Departed
"""What an admission, an opening and a departure say."""


def entrant_from(charter: TournamentCharter, application: bytes) -> Entrant:
    key, asked = read_application(charter, application)
    return Entrant(key, asked.name, asked.phone, asked.commitments)


def first_sheet(charter: TournamentCharter, roll: EntrantRoll) -> ScoreSheet:
    """Raises `Invalid`."""
    require(FEWEST_ENTRANTS <= len(roll.applications) <= MOST_ENTRANTS, "it has too few or too many entrants")
    entrants = tuple(entrant_from(charter, each) for each in roll.applications)
    require(len({each.key for each in entrants}) == len(entrants), "it lists an entrant twice")
    require(entrants[0].key == charter.organiser, "it does not start with the organiser")
    require(0 < roll.successor < len(entrants), "it names no successor")
    return ScoreSheet(charter.id, entrants, roll.successor)


def next_sheet(
    charter: TournamentCharter,
    sheet: ScoreSheet,
    holdings: Sequence[VoterHolding],
    facts: Mapping[bytes, Fact],
) -> ScoreSheet | None:
    """It ends the round if a quorum is ready for that. If not, it only sees leavers off and replaces
    witnesses, and is None if there are none."""
    held = [facts[each] for each in sorted({slip for holding in holdings for slip in holding.slips})]
    leavers = {fact.key for fact in held if isinstance(fact, Departed)}
    entrants = tuple(replace(each, left=each.left or each.key in leavers) for each in sheet.entrants)
    ending = [holding for holding in holdings if holding.ends_round]
    if 2 * len(ending) > len(sheet.voters):
        played = sheet.played + ((_with_results(sheet.playing, ending),) if sheet.playing else ())
        return _after_round(charter, ScoreSheet(sheet.id, entrants, sheet.successor, played), held, leavers)
    tables = tuple(
        with_next_witness(table, entrants)
        if table.charter.witnesses
        and 2 * sum(table.charter.match_id in each.unwitnessed for each in holdings) > len(sheet.voters)
        else table
        for table in sheet.tables
    )
    if (entrants, tables) == (sheet.entrants, sheet.tables):
        return None
    playing = sheet.playing and replace(sheet.playing, tables=tables)
    closed = all(entrants[number].left for number in sheet.voters)
    return replace(sheet, previous=sheet.id, entrants=entrants, playing=playing, closed=closed)


def opens(charter: TournamentCharter, entrant: Entrant, share: CoinShare) -> bool:
    return entrant.commitments[share.round - 1] == commitment_to(charter, entrant.key, share)


def newcomers(sheet: ScoreSheet, facts: Iterable[Fact], leavers: Collection[bytes]) -> list[Entrant]:
    """The latecomers who have been admitted, as far as there is room."""
    admitted = {fact.key: fact for fact in facts if isinstance(fact, Entrant)}
    waiting = [each for key, each in admitted.items() if key not in sheet.numbers and key not in leavers]
    staying = sum(not each.left for each in sheet.entrants)
    return waiting[: min(MOST_ENTRANTS - staying, MOST_EVER - len(sheet.entrants))]


def _with_results(round: Round, holdings: Sequence[VoterHolding]) -> Round:
    by_match = [{result.match: result for result in holding.results} for holding in holdings]
    tables = (
        replace(table, result=result_to_count([each.get(table.charter.match_id) for each in by_match]))
        for table in round.tables
    )
    return replace(round, tables=tuple(tables))


def _after_round(
    charter: TournamentCharter, sheet: ScoreSheet, held: Sequence[Fact], leavers: Collection[bytes]
) -> ScoreSheet:
    if sheet.round == charter.last_round:
        return replace(sheet, closed=True)
    openings = [each for each in held if isinstance(each, Opened) and each.share.round == sheet.round + 1]

    def salt_of(entrant: Entrant) -> bytes:
        own = (each.share for each in openings if each.key == entrant.key and not entrant.left)
        return next((share.salt for share in own if opens(charter, entrant, share)), b"")

    # A latecomer may have committed after seeing the others' shares, so its own shows only that it is there.
    salts = [salt_of(each) for each in sheet.entrants]
    entrants = [
        replace(each, missed=0 if salt else each.missed + 1)
        for each, salt in zip(sheet.entrants, salts, strict=True)
    ]
    entrants += filter(salt_of, newcomers(sheet, held, leavers))
    sheet = replace(sheet, entrants=tuple(entrants))
    if len(sheet.voters) < 2:
        return replace(sheet, closed=True)
    present = [number for number, each in enumerate(entrants) if not each.missed]
    return replace(
        sheet, playing=draw_round(charter, sheet, present, digest("tournament coin", charter.id, *salts))
    )
