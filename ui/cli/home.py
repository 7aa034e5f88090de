"""Plain `p2pliar`: the home screen."""

from argparse import Action, ArgumentParser, Namespace

from p2pliar.errors import UserError
from ui.cli.playing import UNATTENDED, add_play_flags, play


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"p2pliar {version('p2pliar')}")
        parser.exit()


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    add_play_flags(parser)


def run(arguments: Namespace) -> int:
    if arguments.play in UNATTENDED:
        raise UserError(f"--play {arguments.play} needs a table. Use it with host, join or resume.")
    return play(arguments, None)
