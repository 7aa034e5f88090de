"""`p2pliar join`: sits down at a table, or watches it."""

from argparse import ArgumentParser, Namespace

from p2pliar.client.state import Role
from p2pliar.errors import UserError
from ui.cli.playing import add_play_flags, play
from ui.present.language import _


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "where",
        nargs="*",
        metavar="WHERE",
        help=_("a table's name, an invite, host, host:port or [v6]:port; with none, the one table nearby"),
    )
    roles = parser.add_mutually_exclusive_group()
    roles.add_argument("--watch", action="store_true", help=_("spectate, and take no seat"))
    roles.add_argument(
        "--witness", action="store_true", help=_("take no seat, but check the match and vote in it")
    )
    roles.add_argument("--screen", action="store_true", help=_("watch in a view made for a projector"))
    parser.add_argument(
        "--new-key", action="store_true", help=_("replace your key first, if someone has a copy of it")
    )
    add_play_flags(parser)


def run(arguments: Namespace) -> int:
    # A name, or an invite that a chat broke in two, may come without quotes.
    where = " ".join(arguments.where) or None
    role: Role = "witness" if arguments.witness else "spectator" if arguments.watch else "player"
    if arguments.screen and arguments.play != "window":
        raise UserError(_("--screen needs the window. Leave out --play, or use --watch."))
    role = "screen" if arguments.screen else role
    return play(arguments, lambda client: client.join(where, role))
