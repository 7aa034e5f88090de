"""`p2pliar join`: sits down at a table, or watches it."""

from argparse import ArgumentParser, Namespace

from ui.cli.playing import add_play_flags, play


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "where",
        nargs="*",
        metavar="WHERE",
        help="a table's name, an invite, host, host:port or [v6]:port; with none, the one table nearby",
    )
    parser.add_argument("--watch", action="store_true", help="spectate, and take no seat")
    add_play_flags(parser)


def run(arguments: Namespace) -> int:
    # A name, or an invite that a chat broke in two, may come without quotes.
    where = " ".join(arguments.where) or None
    return play(arguments, lambda client: client.join(where, watch=arguments.watch))
