"""A round's tables and their charters, as a pure function of the sheet before it and the joint coin."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations

from crypto.hashing import Stream, digest
from p2pliar.protocol.charter import NONCE_RANDOMNESS, Member, Seat, version_2_nonce
from p2pliar.protocol.electorate import FEWEST_VOTERS
from p2pliar.tournament.charter import TournamentCharter
from p2pliar.tournament.pairing import pair, table_sizes
from p2pliar.tournament.scoring import standings
from p2pliar.tournament.sheet import Entrant, Fixture, Round, ScoreSheet

SPARE_WITNESSES = 2


def draw_round(charter: TournamentCharter, sheet: ScoreSheet, present: Collection[int], coin: bytes) -> Round:
    """`sheet` has the last round's results, and is not playing."""
    return _Draw(charter, sheet, present, coin).round()


def with_next_witness(table: Fixture, entrants: Sequence[Entrant]) -> Fixture:
    """Once the spares have run out, the players go without."""
    members = table.charter.members[: len(table.charter.seated)]
    spares = [number for number in table.spares if not entrants[number].left]
    witness = tuple(_member(entrants[number], table.charter.match_id) for number in spares[:1])
    return Fixture(replace(table.charter, members=members + witness), table.players, tuple(spares[1:]))


class _Draw:
    def __init__(
        self, charter: TournamentCharter, sheet: ScoreSheet, present: Collection[int], coin: bytes
    ) -> None:
        self._charter = charter
        self._sheet = sheet
        self._coin = coin
        self._stream = Stream("tournament draw", coin)
        self._rows = {row.entrant: row for row in standings(sheet.entrants, sheet.played)}
        self._ranked = sorted(self._shuffled(sorted(present)), key=lambda each: self._rows[each].place)
        self._duties: Counter[int] = Counter()
        self._bots = list(enumerate(charter.bots, 1))

    def round(self) -> Round:
        charter, played, final = self._charter, self._sheet.played, self._sheet.round == self._charter.rounds
        players = self._ranked[: charter.seats] if final else self._ranked
        sizes = table_sizes(len(players), charter.seats, charter.seat_counts, len(charter.bots))
        had_bye = Counter(each for round in played for each in round.byes)
        spare = len(players) - sum(size.players for size in sizes)
        byes = sorted(players, key=lambda each: (had_bye[each], -players.index(each)))[:spare]
        met = Counter(
            frozenset(two)
            for round in played
            for table in round.tables
            for two in combinations(table.players, 2)
        )
        points = {each: self._rows[each].points for each in players}
        seated = [each for each in players if each not in byes]
        groups = pair(seated, [size.players for size in sizes], points, met, self._stream)
        unused, tables = list(sizes), []
        for number, group in enumerate(groups, 1):
            size = next(each for each in unused if each.players == len(group))
            unused.remove(size)
            tables.append(self._table(number, group, size.bots))
        return Round(tuple(tables), () if final else tuple(byes), final)

    def _table(self, number: int, group: Sequence[int], bots: int) -> Fixture:
        """Bots are run from another table if there is one, since whoever runs them can see their hands."""
        entrants, players = self._sheet.entrants, self._shuffled(group)
        helpers, members = self._far_from(group), list(players)
        seats = [Seat(peer, entrants[each].name, None) for peer, each in enumerate(players)]
        if bots:
            runner = min([*helpers, *players], key=lambda each: entrants[each].phone)
            members += [runner] * (runner not in members)
            taken, self._bots = self._bots[:bots], self._bots[bots:]
            # Not translated: names enter the charter.
            seats += [Seat(members.index(runner), f"Bot {count}", level) for count, level in taken]
        witnesses = [each for each in helpers if each not in members] if len(members) < FEWEST_VOTERS else []
        members += witnesses[:1]
        self._duties.update(members[len(players) :])
        signing = tuple(_member(entrants[each], self._coin) for each in members)
        charter = self._charter.match(self._sheet.round + 1, number, signing, tuple(seats))
        return Fixture(charter, tuple(players), tuple(witnesses[1 : 1 + SPARE_WITNESSES]))

    def _far_from(self, group: Sequence[int]) -> list[int]:
        """Those with the least to gain come first, once the work is spread and phones are spared."""
        rank = self._ranked.index

        def unfitness(each: int) -> tuple[int, ...]:
            distance = min(abs(rank(each) - rank(player)) for player in group)
            return self._sheet.entrants[each].phone, self._duties[each], -distance

        return sorted((each for each in self._ranked if each not in group), key=unfitness)

    def _shuffled(self, items: Sequence[int]) -> list[int]:
        return [items[at] for at in self._stream.permutation(len(items))]


def _member(entrant: Entrant, salt: bytes) -> Member:
    """The coin makes the match id fresh, so the members need not meet to agree on nonces."""
    nonce = version_2_nonce(digest("tournament nonce", salt, entrant.key)[:NONCE_RANDOMNESS])
    return Member(entrant.key, nonce, entrant.name)
