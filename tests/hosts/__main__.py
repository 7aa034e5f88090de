"""Runs all the tests here, long ones too, and prints the measured times. Arguments go to pytest."""

import sys
from pathlib import Path

import pytest

from tests.hosts.network import namespaces_work


class Figures:
    def pytest_terminal_summary(self, terminalreporter):
        for report in terminalreporter.stats.get("passed", []):
            for what, seconds in report.user_properties:
                terminalreporter.write_line(f"{seconds:5.2f} s  {what}")


if __name__ == "__main__":
    if not namespaces_work():
        sys.exit("These tests make network namespaces. Run them on Linux, as root, with iproute2 installed.")
    folder = str(Path(__file__).parent)
    sys.exit(pytest.main([folder, "-o", "python_files=test_*.py long_*.py", *sys.argv[1:]], [Figures()]))
