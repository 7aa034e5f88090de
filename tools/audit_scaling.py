"""The audit's CPU time and peak memory on long records, many copies and junk (Linux and macOS):

python -m tools.audit_scaling [long] [copies] [junk]
"""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, groupby, islice
from multiprocessing import get_context
from pathlib import Path
from random import Random

from p2pliar.games.values import Options
from p2pliar.log.local_table import LocalTable, local_charter, local_key
from p2pliar.log.match import Match
from p2pliar.log.record import RecordWriter
from p2pliar.protocol.charter import Charter
from p2pliar.protocol.entries import MAX_ENTRY, read_entry

COPIES = 200
JUNK_MIB, JUNK_MEMORY_MIB = 450, 300
TABLES: tuple[tuple[str, int, Options], ...] = (
    ("poker", 2, {"rounds": 2}),
    ("lair", 6, {}),
    ("dice", 6, {}),
)


def long_records(folder: Path) -> None:
    for rounds in (30, 300):
        match = _played("poker", 2, {"chips": 10_000, "rounds": rounds})
        path = saved(folder / "long", match.charter, match.entries)
        print(f"poker, {rounds} rounds, {path.stat().st_size / 1e6:.1f} MB: {_cost([path])}")


def many_copies(folder: Path) -> None:
    random = Random(0)
    for game, peers, options in TABLES:
        match = _played(game, peers, options)
        print(f"{game}, {peers} peers, {len(match.entries)} entries")
        shuffled = list(islice(orders(match.charter, match.entries, random), COPIES))
        members, same_file = shuffled[:peers], shuffled[:1] * COPIES
        sets: dict[str, Iterable[Sequence[bytes]]] = {
            "one copy": shuffled[:1],
            f"{COPIES} of that file": same_file,
            f"{COPIES} of that copy, each under another seal": shuffled[:1] * COPIES,
            f"{COPIES} from the members, half of them cut": _half_cut(islice(cycle(members), COPIES), random),
            f"{COPIES}, each in an order of its own": shuffled,
        }
        for title, copies in sets.items():
            paths = [
                saved(folder / str(at), match.charter, each, 0 if copies is same_file else at)
                for at, each in enumerate(copies)
            ]
            print(f"  {title}: {_cost(paths)}")


def junk(folder: Path) -> None:
    match = _played("dice", 2, {"dice": 1})
    frames = (os.urandom(MAX_ENTRY) for _ in range(JUNK_MIB * 2**20 // MAX_ENTRY))
    bad, good = saved(folder / "junk", match.charter, frames), folder / "good"
    saved(good, match.charter, match.entries)
    for title, paths in (("alone", [bad]), ("beside a sound copy", [good, bad])):
        cost = _cost(paths, JUNK_MEMORY_MIB * 2**20)
        print(f"{JUNK_MIB} MiB of junk in {JUNK_MEMORY_MIB} MiB of memory, {title}: {cost}")


def _played(game: str, peers: int, options: Options) -> Match:
    table = LocalTable(local_charter(game, range(peers), options))
    table.play()
    return table.players[0]


def orders(charter: Charter, entries: Sequence[bytes], random: Random) -> Iterator[Sequence[bytes]]:
    """The entries as other recorders keep them, who hear each step's messages in any order."""
    messages = {entry: read_entry(charter, entry).message for entry in entries}
    runs = groupby(messages, lambda entry: (messages[entry].kind, messages[entry].previous))
    steps = [list(run) for _, run in runs]
    while True:
        yield [entry for step in steps for entry in random.sample(step, len(step))]


def _half_cut(copies: Iterable[Sequence[bytes]], random: Random) -> Iterator[Sequence[bytes]]:
    return (each[: random.randrange(len(each))] if random.random() < 0.5 else each for each in copies)


def saved(path: Path, charter: Charter, entries: Iterable[bytes], recorder: int = 0) -> Path:
    writer = RecordWriter(charter, local_key(recorder))
    with path.open("wb") as stream:
        stream.write(writer.header())
        stream.writelines(map(writer.frame, entries))
        stream.write(writer.seal())
    return path


def _cost(paths: list[Path], memory: int | None = None) -> str:
    # A child's peak counts its parent's memory, so a fresh, small process starts it.
    with get_context("spawn").Pool(1) as pool:
        return pool.apply(_audit, (paths, memory))


def _audit(paths: list[Path], memory: int | None) -> str:
    if memory is not None:
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    command = [sys.executable, "-m", "ui.cli", "audit", *map(str, paths)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"exit {os.waitstatus_to_exitcode(status)}, {seconds:.2f} CPU-seconds, {megabytes:.0f} MB"


PARTS = {"long": long_records, "copies": many_copies, "junk": junk}

if __name__ == "__main__":
    if not PARTS.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or PARTS:
            PARTS[part](Path(scratch))
