"""`p2pliar resume`: returns to an unfinished match."""

from argparse import ArgumentParser, Namespace

from languages import _
from ui.cli.playing import add_play_flags, play


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "record", nargs="?", metavar="RECORD", help=_("its record in the data folder (default: the latest)")
    )
    parser.add_argument(
        "--give-up", action="store_true", help=_("put the match away for good, and keep its record")
    )
    add_play_flags(parser)


def run(arguments: Namespace) -> int:
    if arguments.give_up:
        from p2pliar.desktop.library import give_up
        from p2pliar.storage.folder import DataFolder

        record = give_up(DataFolder(arguments.data_dir), arguments.record)
        print(_("The match is put away. Its record stays in {path}.").format(path=record))
        return 0
    return play(arguments, lambda client: client.resume(arguments.record))
