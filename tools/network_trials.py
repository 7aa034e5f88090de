"""python -m tools.network_trials: all of tests/hosts, the long ones too, and the times that they measure.

Arguments go to pytest.
"""

import sys
from pathlib import Path

import pytest

from tests.hosts.network import namespaces_work


class TimesPrinter:
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for report in terminalreporter.stats.get("passed", []):
            for what, seconds in report.user_properties:
                terminalreporter.write_line(f"{seconds:5.2f} s  {what}")


if __name__ == "__main__":
    if not namespaces_work():
        sys.exit("These tests make network namespaces. Run them on Linux, as root, with iproute2 installed.")
    folder = str(Path(__file__).parents[1] / "tests" / "hosts")
    sys.exit(pytest.main([folder, "-o", "python_files=test_*.py long_*.py", *sys.argv[1:]], [TimesPrinter()]))
