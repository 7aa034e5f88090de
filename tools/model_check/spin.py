"""Runs `vote.pml` under Spin, with the quorums of the real `Electorate`."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from p2pliar.log.local_table import local_charter
from p2pliar.protocol.electorate import electorate_of

_MODEL = Path(__file__).with_name("vote.pml")


@dataclass(frozen=True)
class SpinRun:
    states: int
    two_results: bool


def is_installed() -> bool:
    return all(map(shutil.which, ("spin", "gcc")))


def run_spin(roster: int, others: int, ballots: int, closing_vote: bool = True) -> SpinRun:
    values = {
        "MEMBERS": roster + others,
        "ROSTER": roster,
        "BALLOTS": ballots,
        "CLOSING_VOTE": int(closing_vote),
        "QUORUMS": _quorums(roster, others),
    }
    with TemporaryDirectory() as folder:
        for command in (
            ["spin", *(f"-D{name}={value}" for name, value in values.items()), "-a", str(_MODEL)],
            ["gcc", "-O2", "-DSAFETY", "-DNOREDUCE", "-DMEMLIM=3000", "-o", "pan", "pan.c"],
            ["./pan", "-w24"],
        ):
            said = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    two_results = "assertion violated" in said
    whole = "errors: 0" in said and not re.search("too small|not completed|MEMLIM", said)
    stored = re.search(r"(\S+) states, stored", said)
    if stored is None or not (whole or two_results):
        raise RuntimeError(f"Spin did not finish its search:\n{said}")
    return SpinRun(int(float(stored[1])), two_results)


def _quorums(roster: int, others: int) -> int:
    """One bit for each set of members, as a signed 32-bit number."""
    charter = local_charter("dice", range(roster), version=2, witnesses=others)
    electorate, members = electorate_of(charter, charter.seated), range(roster + others)
    sets = ([peer for peer in members if bits >> peer & 1] for bits in range(2 ** len(members)))
    table = sum(electorate.is_quorum(each) << bit for bit, each in enumerate(sets))
    return table - 2**32 if table >= 2**31 else table
