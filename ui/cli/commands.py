"""Reads the command line, and imports and runs only the command that it names."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from importlib import import_module
from typing import Any, NoReturn

from p2pliar.errors import UserError
from p2pliar.games import GAME_NAMES
from p2pliar.games.spelling import did_you_mean, quoted
from ui.cli import language

COMMANDS = {
    "host": "open a table",
    "join": "sit down at a table, or watch it",
    "resume": "return to an unfinished match",
    "tournament": "open a tournament over several tables, with `tournament host`",
    "tables": "list nearby tables",
    "audit": "check match records offline",
    "standings": "add up a season or a tournament from its records",
    "recap": "make a web page about a match, an evening or a tournament",
    "replay": "step through a match in the window",
    "simulate": "let bots play, and print every event",
    "cards": "make printable Liar's Lair cards",
    "relay": "run a meeting point for peers that cannot reach each other",
    "doctor": "find out why a table or the window cannot be reached",
    "bench": "measure the speed figures",
    "launcher": "add p2pliar to this computer's applications",
}
_TAKE_ANY_TEXT = ("--name", "--table", "--title", "--expect", "--data-dir")
_TAKE_NOTHING = ("--no-mdns", "--help", "--version")


class _Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # A script that shortened a flag would break on the day that a similar one was added.
        settings.setdefault("formatter_class", language.WideHelp)
        super().__init__(allow_abbrev=False, **settings)
        self.register("type", int, _whole_number)

    def read(self, words: list[str]) -> Namespace:
        # The intermixed way forgets `--`, after which nothing is a flag.
        parse = self.parse_known_args if "--" in words else self.parse_known_intermixed_args
        arguments, unknown = parse(words)
        if unknown:
            flag = next((word.partition("=")[0] for word in unknown if word.startswith("-")), None)
            hint = did_you_mean(flag, self._option_string_actions) if flag else ""
            problem = f"has no flag {quoted(flag)}" if flag else f"does not expect {quoted(unknown[0])}"
            raise UserError(f"`{self.prog}` {problem}.{hint} See `{self.prog} --help`.")
        return arguments

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message[:1].upper()}{message[1:300].rstrip('.')}. See `{self.prog} --help`.")


def run(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    words = _command_first(_texts_attached(words))
    if words and not words[0].startswith("-"):
        command = words.pop(0)
        if command not in COMMANDS:
            meant = f" Did you mean `p2pliar host {command}`?" if command in GAME_NAMES else ""
            hint = meant or did_you_mean(command, COMMANDS)
            raise UserError(f"There is no command {quoted(command)}.{hint} See `p2pliar --help`.")
        parser = _Parser(prog=f"p2pliar {command}", description=_sentence(COMMANDS[command]))
    else:
        command, parser = "home", _home_parser()
    module = import_module(f"ui.cli.{command}")
    module.add_arguments(parser)
    language.add_flag(parser)
    code: int = module.run(parser.read(words))
    return code


def _texts_attached(words: list[str]) -> list[str]:
    """A name may be `-_-`, which argparse would take for a flag, or `host`."""
    attached: list[str] = []
    for word in words:
        if attached and attached[-1] in _TAKE_ANY_TEXT and not re.fullmatch("--[a-z][a-z-]*(=.*)?", word):
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    # Before 3.13 argparse loses a value of just two dashes. Names are stripped later.
    return [re.sub("^(--[a-z-]+=)--$", r"\1 --", word) for word in attached]


def _command_first(words: list[str]) -> list[str]:
    """Allows `p2pliar --name Ann join`."""
    for index, (before, word) in enumerate(zip(["", *words], words, strict=False)):
        may_be_a_value = before.startswith("--") and "=" not in before and before not in _TAKE_NOTHING
        if word in COMMANDS or not (word.startswith("-") or may_be_a_value):
            return [word, *words[:index], *words[index + 1 :]]
    return words


def _whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ArgumentTypeError(f"give a whole number, not {quoted(text)}") from None


def _home_parser() -> _Parser:
    return _Parser(
        prog="p2pliar",
        usage="p2pliar [COMMAND] [flags]",
        description="Three bluffing games with no server. With no command, it opens the home screen.",
        epilog="commands (each has its own --help):\n"
        + "\n".join(f"  {name:<12}{meaning}" for name, meaning in COMMANDS.items()),
        formatter_class=language.RawWideHelp,
    )


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
