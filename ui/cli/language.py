"""`--language`, which is settled before anything is said."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

import languages
from languages import LANGUAGES, N_, _, ngettext, one_of
from languages.lines import in_columns
from languages.loading import speak
from languages.system import system_language
from p2pliar.games.spelling import quoted
from p2pliar.storage.chosen_language import stored_language

VARIABLE = "P2PLIAR_LANGUAGE"

# What argparse says by itself. Python ships no translation of it.
_ARGPARSE_SAYS = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("expected one argument"),
    N_("expected at least one argument"),
    N_("ignored explicit argument %r"),
    N_("not allowed with argument %s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid %(type)s value: %(value)r"),
)


def choose(words: Sequence[str]) -> None:
    """A wrong flag is left to the parser, which can then complain in the player's usual language."""
    folder = _value_of("--data-dir", words)
    asked = _code_of(_value_of("--language", words)) or _code_of(os.environ.get(VARIABLE, ""))
    stored = "" if asked else stored_language(Path(os.path.expanduser(folder)) if folder else None)
    speak(asked or (stored if stored in languages.OFFERED else system_language()))
    vars(argparse).update(_=_, ngettext=ngettext)


def add_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        type=_checked,
        metavar="|".join(languages.OFFERED),
        help=_("the language of all words for people (default: your setting, or else the system's)"),
    )


class WideHelp(argparse.HelpFormatter):
    """argparse counts characters, and a Chinese one takes two columns."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return in_columns(" ".join(text.split()), width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in self._split_lines(text, width - len(indent)))


class RawWideHelp(argparse.RawDescriptionHelpFormatter, WideHelp):
    """Keeps the lines of the description and the epilogue."""


def _checked(typed: str) -> str:
    if code := _code_of(typed):
        return code
    said = _("p2pliar does not speak {language}. Choose {choices}")
    raise argparse.ArgumentTypeError(said.format(language=quoted(typed), choices=one_of(languages.OFFERED)))


def _code_of(typed: str) -> str:
    """From `de`, `DE`, `de_AT.UTF-8` or `Deutsch`; empty for anything else."""
    word = typed.strip().casefold().replace("_", "-").partition(".")[0].partition("-")[0]
    return next((code for code, name in LANGUAGES.items() if word in (code, name.casefold())), "")


def _value_of(flag: str, words: Sequence[str]) -> str:
    value = ""
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word == "--":
            break
        if word.partition("=")[0] == flag:
            value = following if word == flag else word.partition("=")[2]
    return value
