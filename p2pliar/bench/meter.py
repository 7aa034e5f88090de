"""Times a piece of work against the cost of the operations that it needs, measured right beside it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import TypeAlias

from p2pliar.bench import costs

RUNS = 5
SHORTEST_RUN = 0.1
"""Seconds. Short work is repeated for so long, since some systems' CPU clocks tick only every 16 ms."""

Work: TypeAlias = Callable[[], Callable[[], object]]
"""Prepares one run, untimed, and returns what is to be timed."""


@dataclass(frozen=True)
class Figure:
    """`cost`, `floor` and `target` are in scalar multiplications."""

    name: str
    cpu_ms: float
    wall_ms: float
    cost: float
    floor: float
    operations: dict[str, int]
    bytes: int
    round_trips: int
    target: int | None

    @property
    def over_floor(self) -> float:
        return self.cost / self.floor


def measure(name: str, work: Work, size: int, round_trips: int, target: int | None = None) -> Figure:
    run = work()
    with costs.count_operations() as counts:
        run()
    samples = []
    for _ in range(RUNS):
        each = costs.measure_costs(0.03)
        cpu, wall = _time(work)
        unit = each[costs.UNIT]
        samples.append((cpu * 1000, wall * 1000, cpu / unit, costs.floor(counts, each) / unit))
    cpu_ms, wall_ms, cost, floor = map(median, zip(*samples, strict=True))
    return Figure(name, cpu_ms, wall_ms, cost, floor, dict(counts), size, round_trips, target)


def _time(work: Work) -> tuple[float, float]:
    cpu = wall = 0.0
    runs = 0
    deadline = time.perf_counter() + SHORTEST_RUN
    while not runs or time.perf_counter() < deadline:
        run = work()
        cpu -= time.process_time()
        wall -= time.perf_counter()
        run()
        wall += time.perf_counter()
        cpu += time.process_time()
        runs += 1
    return cpu / runs, wall / runs
