"""Spreads slow work over every core."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TypeVar

from languages import _
from p2pliar.errors import UserError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Job = TypeVar("Job")
Done = TypeVar("Done")
_MOST_WORKERS = 32


def core_count() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(_MOST_WORKERS, len(usable(0)) if usable else os.cpu_count() or 1)


@contextmanager
def on_all_cores(work: Callable[[Job], Done], jobs: Sequence[Job]) -> Iterator[Iterator[Done]]:
    """Gives the results in the order of the jobs. The other processes work only until the block is left."""
    workers = min(core_count(), len(jobs) // 2)
    if workers < 2:
        yield map(work, jobs)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # A fork starts at once, but would copy the locks of any other thread, and a client's sockets.
    alone = sys.platform == "linux" and threading.active_count() == 1
    context = get_context("fork") if alone else get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _live_while_held, (lifeline, held if alone else None))
    try:
        futures = [pool.submit(work, job) for job in jobs]
        yield (future.result() for future in futures)
    except BrokenProcessPool:
        raise UserError(
            _(
                "A process that was checking records was stopped, perhaps for lack of memory. "
                "Try again: what has been checked is remembered."
            )
        ) from None
    finally:
        held.close()
        pool.shutdown()


def _live_while_held(lifeline: "Connection", inherited: "Connection | None") -> None:
    """So no worker outlives its parent, however that ends."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    if inherited:
        inherited.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
