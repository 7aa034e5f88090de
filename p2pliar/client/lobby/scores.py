"""The evening's running score, over the matches that this peer saw decided."""

from collections import Counter
from collections.abc import Collection

from p2pliar.client.state import Score
from p2pliar.plain_text import distinct_names
from p2pliar.protocol.charter import Charter


class Scoreboard:
    def __init__(self, me: bytes) -> None:
        self.scores: tuple[Score, ...] = ()
        self._me = me
        # A player is known by their key, and a bot by its name.
        self._names: dict[bytes | str, str] = {}
        self._wins: Counter[bytes | str] = Counter()
        self._played: Counter[bytes | str] = Counter()

    def count(self, charter: Charter, winners: Collection[int]) -> None:
        for number, seat in enumerate(charter.seats):
            who = charter.members[seat.peer].key if seat.bot is None else seat.name
            self._names[who] = seat.name
            self._played[who] += 1
            self._wins[who] += number in winners
        scores = (
            Score(name, self._wins[who], self._played[who], who == self._me)
            for who, name in zip(self._names, distinct_names(self._names.values()), strict=True)
        )
        self.scores = tuple(sorted(scores, key=lambda score: -score.wins))
