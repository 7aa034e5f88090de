"""The bluffs that are worth retelling."""

from dataclasses import dataclass

from p2pliar.client.season import FoundMatch, Season
from p2pliar.standings.auditing import bluffs_in
from p2pliar.standings.cores import on_all_cores
from p2pliar.standings.outcomes import ToldBluff

MOST_HIGHLIGHTS = 6
_REPEAT_PENALTY = 0.25


@dataclass(frozen=True)
class BestBluff:
    match: FoundMatch
    told: ToldBluff

    @property
    def bluffer(self) -> str:
        """A fingerprint; empty for a bot."""
        return self.match.outcome.seats[self.told.bluff.seat].fingerprint


def best_bluffs(season: Season) -> list[BestBluff]:
    """Replays the few matches that hold them. They are spread over the players and the matches."""
    daring = [match for match in season.counted if match.outcome.daring]
    matches = sorted(daring, key=lambda match: -match.outcome.daring)[:MOST_HIGHLIGHTS]
    with on_all_cores(bluffs_in, [(match.outcome.id, match.copies) for match in matches]) as replayed:
        found = dict.fromkeys(
            BestBluff(match, each) for match, told in zip(matches, replayed, strict=True) for each in told
        )
    best: list[BestBluff] = []

    def appeal(each: BestBluff) -> float:
        repeats = sum((each.bluffer == other.bluffer) + (each.match is other.match) for other in best)
        return each.told.merit - _REPEAT_PENALTY * repeats

    candidates = [each for each in found if each.bluffer]
    for _ in range(min(MOST_HIGHLIGHTS, len(candidates))):
        best.append(max(candidates, key=appeal))
        candidates.remove(best[-1])
    return best
