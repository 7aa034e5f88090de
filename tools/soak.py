"""Seeded schedules of faults through the real table code, or a kill at every point of a match."""

import gc
import os
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext

from tests.crypto.stand_in import stand_in_group
from tests.faults.schedules import GAMES, kill, kill_points, run_schedule

REAL_GROUP_EVERY = 100
FAILED = "FAILED"


def one_schedule(seed: int) -> tuple[str, frozenset[str]]:
    with nullcontext() if seed % REAL_GROUP_EVERY == 0 else stand_in_group():
        try:
            report = run_schedule(seed)
        except Exception as error:
            print(f"schedule {seed}: {error!r:.300}", flush=True)
            return FAILED, frozenset()
    return report.outcome, report.facts


def soak(count: int, first: int, jobs: int) -> int:
    outcomes: Counter[str] = Counter()
    facts: Counter[str] = Counter()
    with ProcessPoolExecutor(jobs, initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        for outcome, found in pool.map(one_schedule, range(first, first + count), chunksize=5):
            outcomes[outcome] += 1
            facts.update(found)
            if outcomes.total() % 500 == 0:
                print(f"{outcomes.total()} schedules, {outcomes[FAILED]} failed", flush=True)
    for title, counts in ("outcome", outcomes), ("schedules with", facts):
        print(f"\n{title}", *(f"{number:7,} {name}" for name, number in counts.most_common()), sep="\n")
    return int(outcomes[FAILED] > 0)


def kills(every: int) -> int:
    with stand_in_group():
        for game in GAMES:
            victims = range(2 if game == "poker" else 4)
            points = [(victim, point) for victim in victims for point in kill_points(game, victim)][::every]
            for resume in (True, False):
                outcomes = Counter(kill(game, victim, point, resume) for victim, point in points)
                print(game, "with resume" if resume else "without", dict(outcomes), flush=True)
    return 0


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--kills", action="store_true", help="kill each peer at each point instead")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="with --kills: at every Nth point")
    given = parser.parse_args()
    raise SystemExit(kills(given.every) if given.kills else soak(given.count, given.first, given.jobs))
