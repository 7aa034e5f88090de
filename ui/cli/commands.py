"""Reads the command line, and imports and runs only the command that it names."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from importlib import import_module
from typing import Any, NoReturn

from languages import ENGLISH, N_, _, as_sentence, sentences
from languages.loading import speaking
from p2pliar.errors import UserError
from p2pliar.games import GAME_NAMES
from p2pliar.games.spelling import did_you_mean, quoted
from ui.cli import language

COMMANDS = {
    "host": N_("open a table"),
    "join": N_("sit down at a table, or watch it"),
    "resume": N_("return to an unfinished match"),
    "tournament": N_("open a tournament over several tables, with `tournament host`"),
    "tables": N_("list nearby tables"),
    "audit": N_("check match records offline"),
    "standings": N_("add up a season or a tournament from its records"),
    "recap": N_("make a web page about a match, an evening or a tournament"),
    "replay": N_("step through a match in the window"),
    "simulate": N_("let bots play, and print every event"),
    "cards": N_("make printable Liar's Lair cards"),
    "relay": N_("run a meeting point for peers that cannot reach each other"),
    "doctor": N_("find out why a table or the window cannot be reached"),
    "bench": N_("measure the speed figures"),
    "launcher": N_("add p2pliar to this computer's applications"),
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
            said = _("`{command}` has no flag {word}.") if flag else _("`{command}` does not expect {word}.")
            problem = said.format(command=self.prog, word=quoted(flag or unknown[0]))
            raise UserError(sentences(problem, hint, _see_help(self.prog)))
        return arguments

    def format_usage(self) -> str:
        """Only the intermixed way asks, and it cuts off seven letters to be rid of "usage: "."""
        with speaking(ENGLISH):
            return super().format_usage()

    def error(self, message: str) -> NoReturn:
        raise UserError(sentences(as_sentence(message[:300]), _see_help(self.prog)))


def run(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    words = _command_first(_texts_attached(words))
    if words and not words[0].startswith("-"):
        command = words.pop(0)
        if command not in COMMANDS:
            meant = _("Did you mean `p2pliar host {game}`?").format(game=command)
            hint = meant if command in GAME_NAMES else did_you_mean(command, COMMANDS)
            problem = _("There is no command {word}.").format(word=quoted(command))
            raise UserError(sentences(problem, hint, _see_help("p2pliar")))
        # Not translated: a command.
        parser = _Parser(prog=f"p2pliar {command}", description=as_sentence(_(COMMANDS[command])))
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
        raise ArgumentTypeError(_("give a whole number, not {text}").format(text=quoted(text))) from None


def _home_parser() -> _Parser:
    return _Parser(
        prog="p2pliar",
        usage="p2pliar [COMMAND] [flags]",
        description=_("Three bluffing games with no server. With no command, it opens the home screen."),
        epilog=_("commands (each has its own --help):")
        + "\n"
        + "\n".join(f"  {name:<12}{_(meaning)}" for name, meaning in COMMANDS.items()),
        formatter_class=language.RawWideHelp,
    )


def _see_help(command: str) -> str:
    return _("See `{command} --help`.").format(command=command)
