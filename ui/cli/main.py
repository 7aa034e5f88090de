"""`p2pliar`: finds the command, imports only that, and turns every failure into one sentence."""

import errno
import os
import signal
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn

from p2pliar.client.faults import as_user_error
from p2pliar.errors import UserError
from p2pliar.games.spelling import did_you_mean, quoted
from p2pliar.plain_text import harmless

COMMANDS = {
    "host": "open a table",
    "join": "sit down at a table, or watch it",
    "resume": "return to an unfinished match",
    "tables": "list nearby tables",
    "audit": "check match records offline",
    "replay": "step through a match in the window",
    "simulate": "let bots play, and print every event",
    "cards": "make printable Liar's Lair cards",
    "relay": "run a meeting point for peers that cannot reach each other",
    "doctor": "find out why a table or the window cannot be reached",
    "bench": "measure the speed figures",
    "launcher": "add p2pliar to this computer's applications",
}
INTERRUPTED = 130
READER_LEFT = 141


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message[:1].upper()}{message[1:300].rstrip('.')}. See `{self.prog} --help`.")


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_process()
    try:
        code = _run(list(sys.argv[1:] if argv is None else argv))
        if sys.stdout:
            sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.EPIPE, errno.ENOSPC) and not error.filename:
            return _output_failed(error)
        return _complain(as_user_error(error))


def _run(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    words = _command_first(words)
    if words and not words[0].startswith("-"):
        command = words.pop(0)
        if command not in COMMANDS:
            hint = did_you_mean(command, list(COMMANDS))
            raise UserError(f"There is no command {quoted(command)}.{hint} See `p2pliar --help`.")
        parser = _Parser(prog=f"p2pliar {command}", description=_sentence(COMMANDS[command]))
    else:
        command, parser = "home", _home_parser()
    module = import_module(f"ui.cli.{command}")
    module.add_arguments(parser)
    code: int = module.run(parser.parse_intermixed_args(words))
    return code


def _command_first(words: list[str]) -> list[str]:
    """Allows `p2pliar --name Ann join`. Of the flags that may come first, one takes no value."""
    index = 0
    while index < len(words) and words[index].startswith("--"):
        index += 1 if "=" in words[index] or words[index] in ("--no-mdns", "--help", "--version") else 2
    return [*words[index : index + 1], *words[:index], *words[index + 1 :]]


def _home_parser() -> _Parser:
    return _Parser(
        prog="p2pliar",
        usage="p2pliar [COMMAND] [flags]",
        description="Three bluffing games with no server. With no command, it opens the home screen.",
        epilog="commands (each has its own --help):\n"
        + "\n".join(f"  {name:<10}{meaning}" for name, meaning in COMMANDS.items()),
        formatter_class=RawDescriptionHelpFormatter,
    )


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _prepare_process() -> None:
    # Left closed, a stream's number would go to the next socket, and errors would land among the events.
    # Not on Windows, whose null device passes for a terminal.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None and os.name == "posix":
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        # A signal that is being ignored, as under nohup, stays ignored.
        with suppress(AttributeError, ValueError):
            if signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
                signal.signal(getattr(signal, name), signal.default_int_handler)


def _complain(error: UserError) -> int:
    with suppress(OSError):
        print("\n".join(map(harmless, str(error).splitlines())), file=sys.stderr, flush=True)
    return error.exit_code


def _output_failed(error: OSError) -> int:
    # Otherwise Python tries the same write again as it exits, and complains.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno == errno.EPIPE:
        return READER_LEFT
    return _complain(UserError("The output cannot be written: the disk is full. Send it elsewhere."))
