"""Where the operating systems differ in getting a file safely onto the disk."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
_RETRIES = 50 if sys.platform == "win32" else 0
_PAUSE = 0.02


def sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's cache. Some file systems cannot do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Makes a new name outlast a power failure. Windows has no such call, and needs none."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def patiently(action: Callable[[], T]) -> T:
    """Windows refuses to replace, delete or open a file while another client or a virus scanner is at it."""
    for _ in range(_RETRIES):
        try:
            return action()
        except PermissionError:
            time.sleep(_PAUSE)
    return action()
