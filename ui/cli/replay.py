"""`p2pliar replay`: steps through a match in the window."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from languages import _, sentences
from p2pliar.errors import UserError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("record", metavar="RECORD", type=Path, help=_("a match record, ending in .p2pliar"))
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help=_("where your settings are kept"))


def run(arguments: Namespace) -> int:
    from p2pliar.client.settings import Settings
    from p2pliar.desktop.replays import load_replay
    from p2pliar.storage.folder import DataFolder
    from p2pliar.storage.settings import load_settings
    from ui import window

    replay = load_replay(arguments.record)
    try:
        settings = load_settings(DataFolder(arguments.data_dir))
    except UserError:
        settings = Settings()  # A replay needs nothing of the folder but the window's size and motion.
    try:
        return window.run_replay(replay, settings)
    except window.Unavailable as reason:
        step = _("`p2pliar audit --events RECORD` prints the match instead.")
        raise UserError(sentences(str(reason), step), 1) from None
