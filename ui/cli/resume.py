"""`p2pliar resume`: returns to an unfinished match."""

from argparse import ArgumentParser, Namespace

from ui.cli.playing import add_play_flags, play


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "record", nargs="?", metavar="RECORD", help="its record in the data folder (default: the latest)"
    )
    add_play_flags(parser)


def run(arguments: Namespace) -> int:
    return play(arguments, lambda client: client.resume(arguments.record))
