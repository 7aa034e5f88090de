"""Runs the long browser tests on a plain http address, in a network namespace with no internet. Needs root.

Its arguments go to pytest.
"""

import os
import subprocess
import sys
from pathlib import Path

ADDRESS = "10.77.0.1"
_TESTS = Path(__file__).parents[1] / "tests/browser"
_SET_UP = f'ip link set lo up && ip address add {ADDRESS}/32 dev lo && exec "$@"'


def main() -> int:
    pytest = [
        sys.executable,
        "-m",
        "pytest",
        "-o",
        "python_files=long_*.py",
        "--timeout=900",
        str(_TESTS),
        *sys.argv[1:],
    ]
    environment = os.environ | {"P2PLIAR_TEST_ADDRESS": ADDRESS}
    return subprocess.call(["unshare", "--net", "sh", "-c", _SET_UP, "sh", *pytest], env=environment)


if __name__ == "__main__":
    sys.exit(main())
