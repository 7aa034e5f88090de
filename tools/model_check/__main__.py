"""python -m tools.model_check [code|spin]: looks for two results in every way that one vote can go."""

import argparse
import sys

from tools.model_check import spin
from tools.model_check.scene import Bounds, without_closing_vote
from tools.model_check.search import search

SPIN_BALLOTS = 3
SPIN_TABLES = [(roster, members - roster) for members in (3, 4, 5) for roster in range(2, members + 1)]
CODE_TABLES = [
    Bounds(roster=2, others=1, resigners=2, ballots=2),
    Bounds(roster=2, others=1, speakers=2, resigners=2, ballots=1),
    Bounds(roster=3, others=0, resigners=1, ballots=2),
    Bounds(roster=3, others=0, ballots=1, version=1),
    Bounds(roster=2, others=2, resigners=2, ballots=1),
    Bounds(roster=3, others=1, ballots=1),
]


def check_code() -> bool:
    sound = True
    for bounds in CODE_TABLES:
        found = search(bounds)
        sound &= found.fault is None
        print(
            f"{bounds}: {found.states:,} states, {found.views:,} views, {found.fault or 'sound'}", flush=True
        )
    with without_closing_vote():
        fault = search(CODE_TABLES[0]).fault
    print(f"With no closing vote at a roster of two: {fault or 'nothing found'}")
    return sound and fault == "two results"


def check_spin() -> bool:
    if not spin.is_installed():
        sys.exit("This part needs the programs spin and gcc. On Debian: apt install spin gcc")
    sound = True
    for roster, others in SPIN_TABLES:
        run = spin.run_spin(roster, others, SPIN_BALLOTS)
        sound &= not run.two_results
        verdict = "two results" if run.two_results else "sound"
        print(f"A roster of {roster} and {others} more: {run.states:,} states, {verdict}", flush=True)
    found = spin.run_spin(2, 1, SPIN_BALLOTS, closing_vote=False).two_results
    print(f"With no closing vote at a roster of two: {'two results' if found else 'nothing found'}")
    return sound and found


def main() -> int:
    parts = {"code": check_code, "spin": check_spin}
    parser = argparse.ArgumentParser(prog="python -m tools.model_check", description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    part = parser.parse_args().part
    passed = [check() for name, check in parts.items() if part in (None, name)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
