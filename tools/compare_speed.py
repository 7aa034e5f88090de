"""Measures the release and this checkout by turns, and prints their figures side by side.

Each round runs `p2pliar bench --json` and the matches of tools.move_latency for both.
Leave the computer idle meanwhile.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from tests.released.copies import CHECKOUT, RELEASE, InstalledCopy, ReleaseMissing, unpack_release
from tools.move_latency import TABLES, delays

OLD, NEW = RELEASE[:7], "checkout"
COST = "Cost in multiplications: median (lowest–highest run)"
CPU = "CPU ms: median (lowest–highest run)"
MOVE = "A move to the last peer, ms: median (lowest–highest match)"

Samples: TypeAlias = defaultdict[tuple[str, str], dict[str, list[float]]]
"""By section and row, and then by copy."""


def measure(commands: dict[str, Sequence[str]], rounds: int, matches: int) -> Samples:
    samples: Samples = defaultdict(lambda: {OLD: [], NEW: []})
    for number in range(rounds):
        for copy in _in_turn(number):
            _progress(f"round {number + 1} of {rounds}: the bench of {copy}")
            printed = subprocess.check_output([*commands[copy], "bench", "--json"], stderr=subprocess.DEVNULL)
            for figure in json.loads(printed)["figures"]:
                samples[COST, figure["name"]][copy].append(figure["cost"])
                samples[CPU, figure["name"]][copy].append(figure["cpu_ms"])
        for table in TABLES:
            _progress(f"round {number + 1} of {rounds}: {table}")
            for match in range(matches):
                for copy in _in_turn(number + match):
                    samples[MOVE, str(table)][copy].append(statistics.median(delays(table, commands[copy])))
    return samples


def _in_turn(number: int) -> tuple[str, str]:
    """Who goes first alternates, so that a computer that speeds up or slows down favours neither."""
    return (NEW, OLD) if number % 2 else (OLD, NEW)


def _progress(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def report(samples: Samples) -> None:
    for heading in (COST, CPU, MOVE):
        print(f"\n{heading}\n{'':38}{OLD:>26}{NEW:>26}{'change':>8}")
        for (section, row), by_copy in samples.items():
            if section == heading:
                old, new = by_copy[OLD], by_copy[NEW]
                print(f"{row:38}{_with_spread(old):>26}{_with_spread(new):>26}{_change(old, new)}")


def _with_spread(values: list[float]) -> str:
    return f"{statistics.median(values):.1f} ({min(values):.1f}–{max(values):.1f})" if values else "none"


def _change(old: list[float], new: list[float]) -> str:
    if not old or not new:
        return ""
    change = f"{statistics.median(new) / statistics.median(old) - 1:+8.1%}"
    noise = max(max(old) - min(old), max(new) - min(new))
    beyond_noise = min(len(old), len(new)) > 1 and min(new) - max(old) > noise
    return f"{change}  slower by more than the spread" if beyond_noise else change


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.compare_speed", description=__doc__)
    parser.add_argument("--rounds", type=int, default=2, help="default: 2")
    parser.add_argument("--matches", type=int, default=1, help="at each table in each round; default: 1")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        try:
            sources = {OLD: unpack_release(Path(folder, "source")), NEW: CHECKOUT}
        except ReleaseMissing as missing:
            sys.exit(f"The comparison {missing}.")
        commands = {
            copy: InstalledCopy(Path(folder, copy)).install(source).command
            for copy, source in sources.items()
        }
        report(measure(commands, arguments.rounds, arguments.matches))


if __name__ == "__main__":
    main()
