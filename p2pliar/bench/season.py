"""Times the whole `standings` command, in a process of its own, on records of real matches."""
# Not translated: the names of figures are values in JSON.

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from languages import _
from p2pliar.errors import UserError
from p2pliar.games.values import Options
from p2pliar.log.local_table import LocalTable, local_charter, record_of
from p2pliar.log.record import SUFFIX
from p2pliar.standings.cores import on_all_cores

RECORDS = 2000
TARGET_SECONDS = 1.0
_RUNS = 5
_Recipe = tuple[str, int, Options, int]
"""A game, its seats and options, and a seed."""


@dataclass(frozen=True)
class SeasonTiming:
    name: str
    seconds: float
    cpu_seconds: float
    """It hardly grows on a busy computer. Windows does not tell it, and gives 0."""
    target: float | None


def season_timings(command: Sequence[str], records: int = RECORDS) -> Iterator[SeasonTiming]:
    """Once audited, a match costs the same however long it was, and a file only the hashing of its bytes.
    So there are two folders: one of many matches, and one of many bytes."""
    short: list[_Recipe] = [("dice", 3, {"dice": 1}, seed) for seed in range(records)]
    full: list[_Recipe] = [("dice", 4, {}, 0), ("lair", 4, {}, 0), ("poker", 2, {"rounds": 10}, 0)]
    # Not translated: the names of the figures are their keys in JSON.
    for recipes, kind in ((short, "short matches"), (full, "copies of 3 full matches")):
        with on_all_cores(_record, recipes) as records_made:
            played = list(records_made)
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "season")
            folder.mkdir()
            size = sum((folder / f"{n}{SUFFIX}").write_bytes(played[n % len(played)]) for n in range(records))
            words = [*command, str(folder), "--data-dir", str(Path(scratch, "data"))]
            name = f"{records:,} {kind}, {size / 1e6:.0f} MB"
            yield SeasonTiming(f"{name}, fresh", *_timed(words, len(played)), None)
            wall, cpu = zip(*(_timed(words, len(played)) for _ in range(_RUNS)), strict=True)
            yield SeasonTiming(f"{name}, audited before", median(wall), median(cpu), TARGET_SECONDS)


def _record(recipe: _Recipe) -> bytes:
    game, seats, options, seed = recipe
    table = LocalTable(local_charter(game, range(seats), options, seed=seed, version=2), seed)
    table.play()
    return record_of(table.players[0])


def _timed(words: Sequence[str], matches: int) -> tuple[float, float]:
    began, spent = time.perf_counter(), _children_cpu()
    ran = subprocess.run(words, capture_output=True, text=True, errors="replace")
    seconds = time.perf_counter() - began
    if ran.returncode or len(json.loads(ran.stdout)["matches"]) != matches:
        raise UserError(
            _("The standings that were timed are wrong. Please report it. {stderr}").format(
                stderr=ran.stderr[-300:]
            ),
            1,
        )
    return seconds, _children_cpu() - spent


def _children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system
