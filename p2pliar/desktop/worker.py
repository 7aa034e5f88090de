"""The `Worker` port: one thread with an event loop, which the links share."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from random import Random, SystemRandom
from typing import TypeVar

from net.loop import new_loop

T = TypeVar("T")


class ThreadWorker:
    def __init__(self) -> None:
        self.random: Random = SystemRandom()
        self.loop = new_loop()
        self.thread = threading.Thread(target=self._serve, name="client", daemon=True)

    def now(self) -> float:
        return time.monotonic()

    def time_of_day(self) -> int:
        return time.time_ns()

    def soon(self, call: Callable[[], None]) -> None:
        if threading.current_thread() is self.thread:
            self.loop.call_soon(call)
        else:
            with suppress(RuntimeError):  # The client has closed.
                self.loop.call_soon_threadsafe(call)

    def at(self, time: float, call: Callable[[], None]) -> Callable[[], None]:
        return self.loop.call_at(time, call).cancel

    def aside(self, work: Callable[[], T], then: Callable[[Callable[[], T]], None]) -> None:
        """On a daemon thread, since an executor's would keep the process from ending."""
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)
            self.soon(lambda: then(outcome.result))

        threading.Thread(target=run, name="aside", daemon=True).start()

    def _serve(self) -> None:
        try:
            self.loop.run_forever()
        finally:
            self.loop.close()
