"""The same kind of event loop on every system."""

import asyncio
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

MOST_SOCKETS = 512 if sys.platform == "win32" else sys.maxsize
"""How many the loop can watch at once."""

T = TypeVar("T")


def new_loop() -> asyncio.AbstractEventLoop:
    """Windows' default loop stops listening for good when one caller hangs up before it is accepted."""
    return asyncio.SelectorEventLoop()


def run(work: Coroutine[Any, Any, T]) -> T:
    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(work)
