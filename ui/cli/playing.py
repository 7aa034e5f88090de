"""What plain `p2pliar`, `host`, `join` and `resume` share: their flags, and starting a front end."""

import math
import os
import re
import shlex
import subprocess
import sys
import threading
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from p2pliar.bots import LEVELS
from p2pliar.desktop.config import DEFAULT_DROP_AFTER, LONGEST_WAIT, Config
from p2pliar.errors import UserError
from ui.cli.message_box import started_by_a_click
from ui.present.language import _, sentences
from ui.present.table.alerts import alert_text, busy_text
from ui.present.table.confirmations import leaving_with_a_vote
from ui.present.tournament import still_entered

if TYPE_CHECKING:
    from p2pliar.desktop.client import DesktopClient

UNATTENDED = ("json", "bot")


def add_play_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--name", help=_("your name at the table; it is remembered"))
    add(
        "--play",
        type=str.lower,
        choices=("window", "terminal", *UNATTENDED),
        default="window",
        help=_("who makes your moves: you in a window or a terminal, a program by JSON lines, or a bot"),
    )
    add(
        "--bot-level",
        type=str.lower,
        choices=LEVELS,
        default="casual",
        help=_("for --bots and --play bot (default casual)"),
    )
    add("--data-dir", type=_folder, metavar="DIR", help=_("where identity, settings and records are kept"))
    add("--bind", metavar="ADDRESS", help=_("listen on this address only"))
    add("--advertise", action="append", default=[], metavar="ADDRESS", help=_("put this address in invites"))
    add("--port", type=int, metavar="N", help=_("listen on this port; 0 takes any free one"))
    add("--relay", metavar="ADDRESS", help=_("a `p2pliar relay` for guests who cannot reach you"))
    add("--relay-url", type=_web_address, metavar="URL", help=_("the relay's page, if it is behind a proxy"))
    add("--no-phones", action="store_true", help=_("serve no page; at your own table, let no phone in"))
    add("--no-mdns", action="store_true", help=_("neither announce tables nor look for them"))
    add("--leave-after", type=_round, metavar="ROUND", help=_("at a tournament, withdraw after this round"))
    add(
        "--drop-after",
        type=seconds,
        default=DEFAULT_DROP_AFTER,
        metavar="SECONDS",
        help=_("how long to wait for a missing peer before voting to drop it (default {seconds})").format(
            seconds=f"{DEFAULT_DROP_AFTER:g}"
        ),
    )


def seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value <= LONGEST_WAIT:
        said = _("give a number of seconds above 0 and up to {most}, not {text}")
        raise ArgumentTypeError(said.format(most=LONGEST_WAIT, text=repr(text[:40])))
    return value


def play(
    arguments: Namespace, begin: Callable[["DesktopClient"], None] | None, *, hosting: bool = False
) -> int:
    """`begin` takes the client to a table. Without it, the front end opens at home.

    A front end raises `EOFError` if its input runs out during a match.
    """
    from p2pliar.desktop.client import DesktopClient

    with DesktopClient(_config(arguments)) as client:
        try:
            if arguments.leave_after:
                client.leave_after(arguments.leave_after)
            if begin:
                begin(client)
            if arguments.play in UNATTENDED:
                from ui import json_lines

                return json_lines.run(client, hosting=hosting)
            if begin:
                _await_table(client)
            return _attend(client, arguments.play)
        except EOFError:
            sentence = _("Standard input ended while a move was due. Play on with `{command}`.")
            raise UserError(sentence.format(command=_resuming(arguments))) from None
        finally:
            match, tournament = client.state.match, client.state.tournament
            if tournament and still_entered(tournament):
                sentence = _("You are still in the tournament. Return to it with `{command}`.")
                print(sentence.format(command=_resuming(arguments)), file=sys.stderr)
            elif match and match.can_resign and not isinstance(sys.exception(), UserError):
                sentence = _("The match is saved. Return to it with `{command}`.")
                print(sentence.format(command=_resuming(arguments)), file=sys.stderr)
            elif match and match.breaks_ties and isinstance(sys.exception(), KeyboardInterrupt):
                print(leaving_with_a_vote().reason, file=sys.stderr)


def _resuming(arguments: Namespace) -> str:
    """The command that plays on in the same way, and is no more open to the network than this one."""
    words = ["p2pliar", "resume"]
    if arguments.data_dir:
        words += ["--data-dir", str(arguments.data_dir)]
    if arguments.play != "window":
        words += ["--play", arguments.play]
    if arguments.play == "bot":
        words += ["--bot-level", arguments.bot_level]
    if arguments.bind:
        words += ["--bind", arguments.bind]
    if arguments.no_mdns:
        words.append("--no-mdns")
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _round(text: str) -> int:
    if not (text.strip().isdecimal() and len(text) < 4 and int(text) > 0):
        raise ArgumentTypeError(_("give the number of a round, from 1"))
    return int(text)


def _folder(text: str) -> Path:
    if not text.strip() or "\0" in text:
        raise ArgumentTypeError(_("give the path of a folder"))
    return Path(os.path.expanduser(text))


def _web_address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", text):
        raise ArgumentTypeError(_("give the relay's address as a browser takes it, starting with https://"))
    return text


def _config(arguments: Namespace) -> Config:
    from ui.web.site import phone_page

    if arguments.relay_url and not arguments.relay:
        raise UserError(
            _("--relay-url only says where a relay's page is. Give the relay itself with --relay.")
        )
    return Config(
        data_dir=arguments.data_dir,
        name=arguments.name,
        bind=arguments.bind,
        port=arguments.port,
        advertise=tuple(arguments.advertise),
        relay=arguments.relay,
        mdns=not arguments.no_mdns,
        drop_after=arguments.drop_after,
        unattended=arguments.play in UNATTENDED,
        autoplay=arguments.bot_level if arguments.play == "bot" else None,
        new_key=getattr(arguments, "new_key", False),
        page=phone_page(),
        phones=not arguments.no_phones,
        relay_url=arguments.relay_url,
    )


def _await_table(client: "DesktopClient") -> None:
    """So that a table that cannot be reached is a sentence and an exit code, and no window."""
    changed = threading.Event()
    unsubscribe = client.subscribe(changed.set)
    said = ""
    try:
        while (state := client.state).table is None:
            if state.failure:
                raise UserError(alert_text(state.failure), state.failure.exit_code)
            if not changed.wait(1) and busy_text(state.busy) != said:
                print(said := busy_text(state.busy), file=sys.stderr, flush=True)
            changed.clear()
    finally:
        unsubscribe()


def _attend(client: "DesktopClient", front_end: str) -> int:
    if front_end == "window":
        from ui import window

        try:
            return window.run(client)
        except window.Unavailable as reason:
            if started_by_a_click():
                advice = _("To play without a window, start p2pliar in a terminal.")
                raise UserError(sentences(str(reason), advice), 1) from None
            print(reason, file=sys.stderr, flush=True)
    from ui import terminal

    return terminal.run(client)
