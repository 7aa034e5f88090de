"""How long Lair takes, and how to make it short."""

from p2pliar.games.base import Pace
from p2pliar.games.lair.options import Rules
from p2pliar.games.values import Options

_BY_SUDDEN_DEATH = {1: 0.62, 2: 0.8, 3: 0.9}


def _party(seats: int) -> Options:
    """Spare pairs let a claim hold sooner, and sudden death ends a stand-off."""
    return {"spare-pairs": seats // 2, "sudden-death": 2 if seats <= 4 else 1}


def _decisions(seats: int, options: Options) -> float:
    rules = Rules.of(options)
    usual = 20 * seats * (rules.hand / 4) ** 0.5 * _BY_SUDDEN_DEATH.get(rules.sudden_death, 1)
    spare = 2 * rules.spare_pairs / (seats * rules.hand)
    return float(1.7 * usual if rules.edition == "original" else usual / (1 + spare))


PACE = Pace(_party, ("play", "reclaim"), _decisions, 6)
