"""Points by finishing place, and the order that they give."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from crypto import signing
from p2pliar.tournament.results import TableResult
from p2pliar.tournament.sheet import Entrant, Round

WIN = 12
"""It divides evenly among the places of most tables."""


@dataclass(frozen=True)
class Placing:
    """One row of the standings. Rows that nothing tells apart share a `place`."""

    place: int
    entrant: int
    name: str
    key: bytes
    played: int
    points: int
    opposition: int
    """The points of all its opponents, which break a tie."""
    by_round: tuple[int | None, ...]
    """None for a round that it sat out."""
    final_place: int | None = None

    @property
    def fingerprint(self) -> str:
        return signing.fingerprint(self.key)


def points_at(result: TableResult) -> tuple[int, ...]:
    """For each seat: a win for first place, nothing for last, and evenly between. Level seats share."""
    others = len(result.places) - 1
    halves = (
        sum(1 + (other > place) for other in result.places if other >= place) - 1 for place in result.places
    )
    return tuple(
        0 if seat in result.cheaters else (WIN * each + others) // (2 * others)
        for seat, each in enumerate(halves)
    )


def standings(entrants: Sequence[Entrant], rounds: Sequence[Round]) -> tuple[Placing, ...]:
    """The final gives no points. It puts its players first, in the order in which they finished it."""
    numbers = range(len(entrants))
    scores: list[dict[int, int]] = []
    opponents: dict[int, list[int]] = {number: [] for number in numbers}
    played = dict.fromkeys(numbers, 0)
    finalists: dict[int, int] = {}
    for round in rounds:
        scored = dict.fromkeys(round.byes, WIN)
        for table in round.tables:
            for seat, player in enumerate(table.players if table.result else ()):
                assert table.result is not None
                played[player] += 1
                scored[player] = points_at(table.result)[seat]
                if not round.final:
                    opponents[player] += [other for other in table.players if other != player]
                elif seat not in table.result.cheaters:
                    finalists[player] = table.result.places[seat]
        scores += [] if round.final else [scored]
    points = [sum(scored.get(number, 0) for scored in scores) for number in numbers]
    rows = [
        Placing(
            0,
            number,
            entrant.name,
            entrant.key,
            played[number],
            points[number],
            sum(points[other] for other in opponents[number]),
            tuple(scored.get(number) for scored in scores),
            finalists.get(number),
        )
        for number, entrant in enumerate(entrants)
    ]
    placed = (replace(row, place=1 + sum(_merit(other) < _merit(row) for other in rows)) for row in rows)
    return tuple(sorted(placed, key=lambda row: row.place))


def _merit(row: Placing) -> tuple[int, ...]:
    return row.final_place is None, row.final_place or 0, -row.points, -row.opposition
