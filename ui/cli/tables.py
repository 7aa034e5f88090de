"""`p2pliar tables`: lists the tables on the local network."""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from functools import partial

from languages import ENGLISH
from languages.loading import speaking
from p2pliar.client.state import Nearby
from p2pliar.desktop.nearby import look_around
from ui.cli.playing import seconds
from ui.present.hosts import table_status
from ui.present.language import N_, _
from ui.present.table.alerts import obstacle_text

_NONE = N_("No table is nearby. VPNs and guest Wi-Fi hide them: ask for an invite, or run `p2pliar doctor`.")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print a list of objects"))
    parser.add_argument("--bind", metavar="ADDRESS", help=_("look on this address's network only"))
    parser.add_argument(
        "--wait", type=seconds, default=2.0, metavar="SECONDS", help=_("how long to listen (default 2)")
    )
    parser.add_argument("--no-mdns", action="store_true", help=_("do not look, and so list nothing"))


def run(arguments: Namespace) -> int:
    say = partial(print, file=sys.stderr)
    if arguments.no_mdns:
        say(_("With --no-mdns no table is looked for. Leave it out, or join with an invite."))
    tables = (
        ()
        if arguments.no_mdns
        else look_around(arguments.bind, arguments.wait, say, short=not arguments.json)
    )
    if arguments.json:
        with speaking(ENGLISH):
            print(json.dumps([asdict(table) | {"obstacle": obstacle_text(table)} for table in tables]))
    elif tables:
        print("\n".join(map(_described, tables)))
    elif not arguments.no_mdns:
        print(_(_NONE))
    return 0


def _described(table: Nearby) -> str:
    joining = f"p2pliar join {table.invite}"  # Not translated: a command.
    return f"{table.label}: {table.game}, {table_status(table)}\n  {obstacle_text(table) or joining}"
