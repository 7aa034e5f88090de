"""Plain `p2pliar`: the home screen."""

from argparse import Action, ArgumentParser, Namespace

from languages import _
from p2pliar.errors import UserError
from ui.cli.playing import UNATTENDED, add_play_flags, play


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_values: object, **_named: object) -> None:
        from importlib.metadata import version

        # Not translated: programs read it.
        print(f"p2pliar {version('p2pliar')}")
        parser.exit()


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--version", action=_Version, nargs=0, help=_("show the version and exit"))
    add_play_flags(parser)


def run(arguments: Namespace) -> int:
    if arguments.play in UNATTENDED:
        raise UserError(
            _("--play {play} needs a table. Use it with host, join or resume.").format(play=arguments.play)
        )
    return play(arguments, None)
