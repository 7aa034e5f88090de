"""The long runs: python -m tests.faults soak [COUNT [FIRST]] | kills [GAME...]"""

import sys
from collections import Counter
from contextlib import nullcontext

from tests.crypto.stand_in import stand_in_group
from tests.faults.schedules import GAMES, kill, kill_points, run_schedule

REAL_GROUP_EVERY = 100


def soak(count=10_000, first=0):
    outcomes = Counter()
    for seed in range(int(first), int(first) + int(count)):
        with nullcontext() if seed % REAL_GROUP_EVERY == 0 else stand_in_group():
            try:
                outcomes[run_schedule(seed)] += 1
            except Exception as error:
                outcomes["FAILED"] += 1
                print(f"schedule {seed}: {error!r}", flush=True)
        if (seed + 1) % 1000 == 0:
            print(f"{outcomes.total()} schedules: {dict(outcomes)}", flush=True)
    print(dict(outcomes))
    return int(outcomes["FAILED"] > 0)


def kills(*games):
    with stand_in_group():
        for game in games or GAMES:
            for resume in (False, True):
                outcomes = Counter(
                    kill(game, victim, entries, resume)
                    for victim in range(2 if game == "poker" else 4)
                    for entries, _ in kill_points(game, victim)
                )
                print(game, "with resume" if resume else "without", dict(outcomes), flush=True)
    return 0


if __name__ == "__main__":
    commands = {"soak": soak, "kills": kills}
    if len(sys.argv) < 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    sys.exit(commands[sys.argv[1]](*sys.argv[2:]))
