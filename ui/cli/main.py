"""`p2pliar` as a process: its streams and signals, and one sentence for every failure.

The rest is imported inside `main`, so that an early Ctrl-C shows no traceback either.
"""

import errno
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from io import TextIOWrapper

INTERRUPTED = 130
READER_LEFT = 141

_PIPE_CLOSED = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


def main(argv: Sequence[str] | None = None) -> int:
    try:
        _prepare_process()
        return _run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _PIPE_CLOSED and not error.filename:
            return READER_LEFT
        return _complain(error)
    finally:
        _drop_unwritable_output()


def _run(words: list[str]) -> int:
    from ui.cli import commands, language

    try:
        language.choose(words)
        return commands.run(words)
    except KeyboardInterrupt:
        if sys.stdout and not (sys.stdout.isatty() or sys.stdout.seekable()):
            _discard(sys.stdout.fileno())  # Whoever stops us may have stopped reading the pipe.
        raise
    finally:
        if sys.stdout:
            sys.stdout.flush()


def _prepare_process() -> None:
    # Left closed, a stream's number would go to the next socket, and errors would land among the events.
    # Not on Windows, whose null device passes for a terminal.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None and os.name == "posix":
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        # A signal that is being ignored, as under nohup, stays ignored.
        with suppress(AttributeError, ValueError):
            if signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
                signal.signal(getattr(signal, name), signal.default_int_handler)


def _complain(error: Exception) -> int:
    from languages import _
    from p2pliar.desktop.faults import as_user_error
    from p2pliar.errors import UserError
    from p2pliar.plain_text import harmless
    from ui.cli.message_box import show_message, started_by_a_click

    if isinstance(error, OSError) and error.errno == errno.ENOSPC and not error.filename:
        error = UserError(_("The output cannot be written: the disk is full. Send it elsewhere."))
    elif isinstance(error, FileNotFoundError) and _folder_is_gone():
        error = UserError(_("The current folder has been deleted. Change to another, and try again."))
    shown = as_user_error(error)
    text = "\n".join(map(harmless, str(shown).splitlines()))
    with suppress(OSError):
        print(text, file=sys.stderr, flush=True)
    if started_by_a_click():
        with suppress(KeyboardInterrupt):
            show_message(text)
    return shown.exit_code


def _folder_is_gone() -> bool:
    try:
        os.getcwd()
    except FileNotFoundError:
        return True
    return False


def _drop_unwritable_output() -> None:
    """Otherwise Python tries the same write again as it exits, complains, and changes the exit code."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            _discard(stream.fileno())


def _discard(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
