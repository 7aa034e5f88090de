import re

from tools.mutation import checks
from tools.mutation.run import PARTS

BOARD = checks.CheckSwitches([folder for folders, _ in PARTS.values() for folder in folders])


def test_the_mutation_run_finds_every_demand_in_the_source():
    for path in BOARD._code:
        lines = path.read_text(encoding="utf-8").splitlines()
        found = {check.line for check in BOARD.checks if checks.ROOT / check.path == path}
        for number, line in enumerate(lines, start=1):
            if re.match(r"\s+(require|_need)\(", line):
                assert found & {number, number + 1}, f"{path}:{number}"


def test_every_gate_and_guard_that_the_mutation_run_names_still_exists():
    assert {check.text for check in BOARD.checks} >= checks._GATES
    for path, names in checks._GUARDS.items():
        assert names <= set(re.findall(r"def (\w+)", (checks.ROOT / path).read_text(encoding="utf-8")))
