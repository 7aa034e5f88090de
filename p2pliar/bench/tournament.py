"""Times a real tournament between processes on this computer, and then the audit of its archive."""

# Nothing here is translated: the names of the figures are their keys in JSON.
# Not translated: the names of figures are values in JSON.

import json
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from statistics import median
from typing import Any

import psutil

from languages import _
from p2pliar.audit import Verdict
from p2pliar.audit.archive import Spread, audit_archive, on_one_core
from p2pliar.errors import UserError
from p2pliar.standings.cores import core_count, on_all_cores

ENTRANTS, SEATS, ROUNDS = 16, 4, 10
NEXT_ROUND_SECONDS = 3.0
SPEED_UP = 1.7
_PATIENCE = 600.0
_AUDITS = 3


@dataclass(frozen=True)
class TournamentTiming:
    name: str
    value: float
    unit: str
    target: float | None = None
    at_least: bool = False
    """Whether more is better."""


class _Room:
    """The entrants' processes, and their events in the order in which they were printed."""

    def __init__(self, command: Sequence[str], folder: Path, ending: ExitStack) -> None:
        self._command = command
        self._folder = folder
        self._ending = ending
        self._processes: list[psutil.Popen] = []
        self._events: SimpleQueue[tuple[float, dict[str, Any]]] = SimpleQueue()

    @property
    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self._processes)

    def enter(self, *words: str) -> None:
        name = f"Entrant {len(self._processes) + 1}"
        own = "--name", name, "--data-dir", str(self._folder / name), "--play", "bot"
        alone = "--bind", "127.0.0.1", "--port", "0", "--no-mdns", "--no-phones"
        process = psutil.Popen(
            [*self._command, *words, *own, *alone], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self._processes.append(process)
        self._ending.callback(_stop, process)
        threading.Thread(target=self._read, args=(process,), daemon=True).start()

    def next(self) -> tuple[float, dict[str, Any]]:
        try:
            return self._events.get(timeout=_PATIENCE)
        except Empty:
            raise _went_wrong() from None

    def _read(self, process: psutil.Popen) -> None:
        with process.stdout as lines:
            for event in map(json.loads, lines):
                if event["event"] in ("lobby", "start", "end", "standings"):
                    self._events.put((time.perf_counter(), event))


def tournament_timings(command: Sequence[str]) -> Iterator[TournamentTiming]:
    with tempfile.TemporaryDirectory() as scratch:
        with ExitStack() as ending:
            gaps, archive = _play(_Room(command, Path(scratch), ending))
        waits, work = zip(*gaps, strict=True)
        name = f"Next round, {ENTRANTS} entrants of Dice"
        yield TournamentTiming(name, median(waits), "s", NEXT_ROUND_SECONDS)
        yield TournamentTiming(f"{name}, at worst", max(waits), "s")
        yield TournamentTiming(f"{name}, CPU of all together", median(work), "s")
        yield from audit_timings(archive)


def audit_timings(archive: Path) -> Iterator[TournamentTiming]:
    """The best of a few runs each. Starting the other processes is part of the time."""
    runs = [
        (_audit(archive), _audit(archive, on_all_cores), _side_by_side(archive)) for _run in range(_AUDITS)
    ]
    one, every, apart = map(min, zip(*runs, strict=True))
    name = f"Audit of {ENTRANTS // SEATS * ROUNDS} matches"
    yield TournamentTiming(f"{name}, one core", one, "s")
    yield TournamentTiming(f"{name}, {core_count()} cores", every, "s")
    yield TournamentTiming(f"{name}, speed-up", one / every, "×", SPEED_UP, at_least=True)
    yield TournamentTiming(f"{name}, speed-up of whole audits side by side", one / apart, "×")


def _play(room: _Room) -> tuple[list[tuple[float, float]], Path]:
    """For each change of round, the seconds and the CPU seconds from the last `end` to the last `start`."""
    room.enter(
        "tournament", "host", "dice", f"--entrants={ENTRANTS}", f"--seats={SEATS}", f"--rounds={ROUNDS}"
    )
    invite = room.next()[1]["invite"]
    for _guest in range(ENTRANTS - 1):
        room.enter("join", invite)
    marks: dict[str, list[tuple[float, float]]] = {"start": [], "end": []}
    counts = dict.fromkeys(marks, 0)
    while (heard := room.next())[1]["event"] != "standings":
        counts[kind := heard[1]["event"]] += 1
        if counts[kind] % ENTRANTS == 0 and len(marks["end"]) + (kind == "end") < ROUNDS:
            marks[kind].append((heard[0], room.cpu_seconds))
    if len(marks["start"]) < ROUNDS:
        raise _went_wrong()
    changes = zip(marks["end"], marks["start"][1:], strict=True)
    return [(start[0] - end[0], start[1] - end[1]) for end, start in changes], Path(heard[1]["archive"])


def _side_by_side(archive: Path) -> float:
    """Seconds an audit when each core has its own, which is the best that these cores can do."""
    archives, began = [archive] * 2 * core_count(), time.perf_counter()
    with on_all_cores(_audit, archives) as audits:
        count = len(list(audits))
    return (time.perf_counter() - began) / count


def _audit(archive: Path, spread: Spread = on_one_core) -> float:
    began = time.perf_counter()
    if audit_archive(archive, spread=spread).verdict is not Verdict.VALID:
        raise _went_wrong()
    return time.perf_counter() - began


def _stop(process: psutil.Popen) -> None:
    with suppress(psutil.NoSuchProcess):
        process.kill()
    process.wait()


def _went_wrong() -> UserError:
    return UserError(_("The tournament that was timed went wrong. Close other programs, and try again."), 1)
