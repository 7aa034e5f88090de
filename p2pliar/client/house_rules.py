"""Rules that a group plays by: those of its last match at each game, and those that it has named."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from languages import _
from p2pliar.errors import UserError
from p2pliar.games import spec_of
from p2pliar.games.options import parse_option_flags, resolve_options
from p2pliar.games.values import Options
from p2pliar.table.setup import TableTerms

LAST_PLAYED = ""
"""The name under which the rules of a game's last match are kept."""
MOST_NAMED = 12


@dataclass(frozen=True)
class HouseRules:
    name: str
    game: str
    settings: tuple[str, ...] = ()
    """Each as NAME=VALUE."""
    terms: TableTerms = field(default_factory=TableTerms)
    party: bool = False

    @classmethod
    def of(cls, name: str, game: str, options: Options, terms: TableTerms, party: bool) -> "HouseRules":
        return cls(name, game, tuple(f"{each}={value}" for each, value in options.items()), terms, party)

    @property
    def options(self) -> Options:
        """Raises `UserError` if the stored file was edited into something that cannot be played."""
        return resolve_options(spec_of(self.game), parse_option_flags(self.settings))


def rules_for(game: str, kept: Sequence[HouseRules]) -> dict[str, HouseRules]:
    """By name. Those that this version cannot play are passed over, and stay stored."""
    found = {}
    for each in kept:
        with suppress(UserError):
            if each.game == game and each.options:
                found[each.name] = each
    return found


def with_rules(kept: Sequence[HouseRules], new: HouseRules) -> tuple[HouseRules, ...]:
    others = without_rules(kept, new.game, new.name)
    if new.name and sum(bool(each.name) and each.game == new.game for each in others) >= MOST_NAMED:
        said = _("A game keeps {most} sets of house rules. Forget one, or use its name again.")
        raise UserError(said.format(most=MOST_NAMED))
    return (*others, new)


def without_rules(kept: Sequence[HouseRules], game: str, name: str) -> tuple[HouseRules, ...]:
    return tuple(each for each in kept if (each.game, each.name) != (game, name))
