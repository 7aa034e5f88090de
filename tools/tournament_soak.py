"""Seeded tournaments under faults, through the shipped client on a virtual clock."""

import gc
import signal
import time
from argparse import ArgumentParser
from collections import Counter
from random import Random

from tests.crypto.stand_in import stand_in_group
from tests.faults.tournaments import run_tournament

FAILED = "FAILED"
# The cost grows with the cube of the entrants, so most are small.
SIZES = {range(4, 7): 176, range(7, 11): 18, range(11, 17): 4, range(17, 32): 1, range(32, 33): 1}


def entrants_for(seed: int) -> int:
    random = Random(f"size {seed}")
    return random.choice(random.choices(list(SIZES), list(SIZES.values()))[0])


def soak(seeds: range, entrants: int | None, minutes: float) -> int:
    outcomes: Counter[str] = Counter()
    sizes: Counter[str] = Counter()
    facts: Counter[str] = Counter()
    for seed in seeds:
        if time.process_time() > 60 * minutes:
            break
        size = entrants or entrants_for(seed)
        band = next(f"{each[0]} to {each[-1]}" for each in SIZES if size in each)
        try:
            report = run_tournament(seed, size)
        except KeyboardInterrupt:
            break
        except Exception as error:
            print(f"tournament {seed} of {size}: {error!r:.300}", flush=True)
            outcomes[FAILED] += 1
        else:
            outcomes[report.outcome] += 1
            facts.update(report.facts)
        sizes[band] += 1
        if outcomes.total() % 50 == 0:
            print(f"{outcomes.total()} tournaments, {outcomes[FAILED]} failed", flush=True)
    for title, counts in ("outcome", outcomes), ("entrants", sizes), ("tournaments with", facts):
        print(f"\n{title}", *(f"{number:7,} {name}" for name, number in counts.most_common()), sep="\n")
    print(f"\n{outcomes.total():,} tournaments in {time.process_time() / 60:.1f} minutes of CPU")
    return int(outcomes[FAILED] > 0)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument(
        "--entrants", type=int, choices=range(4, 33), metavar="N", help="the same size for all"
    )
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop after so much CPU time")
    given = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.set_threshold(100_000)
    with stand_in_group():
        raise SystemExit(soak(range(given.first, given.first + given.count), given.entrants, given.minutes))
