"""The `Worker` port: the event loop of the browser's worker, which is the only thread there is."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from random import Random, SystemRandom
from typing import TypeVar

T = TypeVar("T")


class LoopWorker:
    """Each call is a task of its own to the browser, so the links have their turn between any two."""

    def __init__(self) -> None:
        self.random: Random = SystemRandom()
        self.loop = asyncio.get_running_loop()

    def now(self) -> float:
        return self.loop.time()

    def time_of_day(self) -> int:
        return time.time_ns()

    def soon(self, call: Callable[[], None]) -> None:
        self.loop.call_soon(call)

    def at(self, time: float, call: Callable[[], None]) -> Callable[[], None]:
        return self.loop.call_later(max(0, time - self.now()), call).cancel

    def aside(self, work: Callable[[], T], then: Callable[[Callable[[], T]], None]) -> None:
        def run() -> None:
            outcome: Future[T] = Future()
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)
            then(outcome.result)

        self.soon(run)
