"""Compares Lair's notebook with every deal that fits, checks it against the real deal, and times it."""

import argparse
import time
from collections import Counter

from p2pliar.games.lair.conclusions import conclusions
from p2pliar.games.values import Options
from tests.p2pliar.games.lair.every_deal import SMALL_TABLES, check_match, check_sound, sights
from tests.p2pliar.games.lair.judged_matches import judged_match

FULL_TABLES: tuple[tuple[int, Options], ...] = (
    (8, {}),
    (10, {"edition": "original"}),
    (10, {"edition": "original", "hand": 8, "spare-pairs": 20}),
    (10, {"edition": "original", "hand": 8, "characters": "secret", "absolution": "on"}),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, help="how many matches to play at each kind of table")
    tally: Counter[str] = Counter()
    for seed in range(parser.parse_args().seeds):
        for seats, options in SMALL_TABLES:
            check_match(seats, options, 100 + seed, tally)
        judged_match(100 + seed, check_sound)
    print("No difference in", dict(tally))
    for seats, options in FULL_TABLES:
        spent, cut_short = [], 0
        for _, view in sights(seats, options, 0, 250):
            began = time.process_time()
            cut_short += not conclusions(view).complete
            spent.append(1000 * (time.process_time() - began))
        spent.sort()
        times = f"median {spent[len(spent) // 2]:.1f} ms, most {spent[-1]:.0f} ms"
        print(f"{seats} seats, {options}: {len(spent)} views, {cut_short} cut short, {times}")


if __name__ == "__main__":
    main()
