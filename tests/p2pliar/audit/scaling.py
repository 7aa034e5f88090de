"""Audit time and peak memory on a usual record and on one ten times as long (Linux and macOS):

python -m tests.p2pliar.audit.scaling
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from p2pliar.log.local_table import LocalTable, local_charter, record_of

ROUNDS = (30, 300)


def main():
    with tempfile.TemporaryDirectory() as folder:
        for rounds in ROUNDS:
            table = LocalTable(local_charter("poker", [0, 1], {"chips": 10_000, "rounds": rounds}))
            table.play()
            path = Path(folder, f"{rounds}.p2pliar")
            path.write_bytes(record_of(table.players[0]))
            print(
                f"{rounds} rounds, {len(table.players[0].entries)} entries, {path.stat().st_size} bytes: ",
                end="",
            )
            # A child's peak counts its parent's memory, so a fresh, small process starts it.
            subprocess.run([sys.executable, "-m", __spec__.name, path], check=True)


def audit(path):
    command = [sys.executable, "-m", "ui.cli", "audit", path]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"exit {status}, {usage.ru_utime + usage.ru_stime:.1f} CPU-seconds, {megabytes:.0f} MB")


if __name__ == "__main__":
    sys.stdout.reconfigure(write_through=True)
    audit(sys.argv[1]) if sys.argv[1:] else main()
