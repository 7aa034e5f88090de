"""python -m tools.mutation [PART]: switches off each verification check in turn, and sees a test fail.

A first run notes in which tests each check says no. Only those tests can notice its absence, so only they
are run without it, the quickest first. Each trial is a forked process, so this needs Linux or macOS.
"""

import argparse
import multiprocessing
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import TypeAlias, TypeVar

import pytest
from _pytest.runner import runtestprotocol

from tools.mutation.checks import ROOT, Check, CheckSwitches

_QUICK = ("archive", "cheating_organiser", "cheating_tables", "draw", "ledger", "refusals", "union")
PARTS = {
    "crypto": (["crypto"], ["tests/crypto"]),
    "protocol": (
        ["p2pliar/protocol", "p2pliar/log", "p2pliar/referee", "p2pliar/audit"],
        ["tests/p2pliar/protocol", "tests/p2pliar/log", "tests/p2pliar/audit", "tests/cheats"],
    ),
    "decks": (
        [
            "crypto/merkle.py",
            "p2pliar/protocol/decks.py",
            "p2pliar/referee/joint/supply.py",
            "p2pliar/games/decks.py",
            "p2pliar/table/decks/transfer.py",
        ],
        ["tests/p2pliar/decks/test_dealing.py", "tests/p2pliar/protocol/test_decks.py"],
    ),
    "tournament": (
        ["p2pliar/tournament", "p2pliar/audit/archive.py"],
        [f"tests/tournament/test_{name}.py" for name in _QUICK],
    ),
}
"""Each part's sources, and the tests that may witness. A file that one part names is in no other."""
TRIAL_SECONDS = 300
GRACE_SECONDS = 10
SLOWDOWN = 20
"""A trial that takes so many times its test's usual time, after the grace, has hung. It proves nothing."""
T = TypeVar("T")
Tally: TypeAlias = tuple[Counter[str], Counter[str]]
"""How many checks each file has, and how many of them survived."""


def _in_a_fork(work: Callable[[], T], seconds: float | None = None) -> T | None:
    """What `work()` returns, or None if it crashes or takes too long."""
    fork = multiprocessing.get_context("fork")
    reading, writing = fork.Pipe(duplex=False)
    process = fork.Process(target=lambda: writing.send(work()))
    process.start()
    writing.close()
    try:
        return reading.recv() if reading.poll(seconds) else None
    except EOFError:
        return None
    finally:
        process.kill()
        process.join()


def _passes(test: pytest.Item, following: pytest.Item | None = None) -> bool:
    return not any(report.failed for report in runtestprotocol(test, log=False, nextitem=following))


class Trials:
    """A pytest plug-in that takes over once the tests are collected."""

    def __init__(self, board: CheckSwitches) -> None:
        self._board = board
        self.survivors: list[Check] | None = None

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed:
            return True
        tests = session.items
        survey = _in_a_fork(lambda: list(map(self._watch, tests, [*tests[1:], None])))
        if survey is None:
            return True
        passes_alone = cache(lambda at: _in_a_fork(lambda: _passes(tests[at]), TRIAL_SECONDS))
        for test, (_, passed, _) in zip(tests, survey, strict=True):
            if not passed:
                print(f"left out, since it fails with every check on: {test.nodeid}", flush=True)
        quickest_first = sorted(range(len(tests)), key=lambda at: survey[at][0])
        self.survivors = []
        for number, check in enumerate(self._board.checks):
            witnesses = (at for at in quickest_first if survey[at][1] and number in survey[at][2])
            failing = (at for at in witnesses if self._fails_without(number, tests[at], survey[at][0]))
            if not any(map(passes_alone, failing)):
                self.survivors.append(check)
                print(f"survived: {check}", flush=True)
        return True

    def _watch(self, test: pytest.Item, following: pytest.Item | None) -> tuple[float, bool, set[int]]:
        self._board.fired = set()
        start = time.process_time()
        passed = _passes(test, following)
        return time.process_time() - start, passed, self._board.fired

    def _fails_without(self, number: int, test: pytest.Item, usual_seconds: float) -> bool:
        def trial() -> bool:
            self._board.off = number
            return _passes(test)

        return _in_a_fork(trial, GRACE_SECONDS + SLOWDOWN * usual_seconds) is False


def _run(part: str) -> Tally | None:
    sources, tests = PARTS[part]
    others = [each for name in PARTS.keys() - {part} for each in PARTS[name][0] if each.endswith(".py")]
    board = CheckSwitches(sources, without=others)
    board.install()
    trials = Trials(board)
    flags = ["-qq", "--tb=short", "-p", "no:cacheprovider", "-p", "no:xdist"]
    pytest.main([*flags, *(str(ROOT / folder) for folder in tests)], plugins=[trials])
    if trials.survivors is None:
        return None
    return Counter(check.path for check in board.checks), Counter(check.path for check in trials.survivors)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.mutation", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS)
    part = parser.parse_args().part
    checks: Counter[str] = Counter()
    survivors: Counter[str] = Counter()
    for each in [part] if part else PARTS:
        counts = _in_an_own_process(each)
        checks, survivors = checks + counts[0], survivors + counts[1]
    for path, count in checks.items():
        print(f"{count - survivors[path]:4} of {count:3}  {path}")
    print(
        f"{checks.total() - survivors.total()} of {checks.total()} checks make a test fail when switched off."
    )
    return 1 if survivors else 0


def _in_an_own_process(part: str) -> Tally:
    return _in_a_fork(lambda: _run(part)) or sys.exit("The tests could not be run. Try pytest alone first.")
