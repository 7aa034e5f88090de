"""The rules on offer: what they are called, how long a match takes, and each setting in plain words."""

from collections.abc import Sequence

from p2pliar.client.house_rules import HouseRules, rules_for
from p2pliar.client.state import LobbyState
from p2pliar.games import spec_of
from p2pliar.games.base import Option
from p2pliar.games.values import Options
from p2pliar.table.setup import Preset
from ui.present.language import N_, NC_, _, ngettext, standing_alone
from ui.present.table.terms import unusual_terms

PRESETS: dict[Preset, tuple[str, str]] = {
    "party": (NC_("preset", "Party"), N_("Short matches that suit the number of seats, with a clock")),
    "classic": (N_("Classic"), N_("The full game, with no clock")),
}
_LABELS = {
    "edition": N_("Edition"),
    "hand": NC_("option", "Hand"),
    "mix": NC_("of truths and lies", "Mix"),
    "spare-pairs": N_("Spare pairs"),
    "starter-moves": N_("Starter moves"),
    "spoils": N_("Spoils"),
    "absolution": N_("Absolution"),
    "characters": N_("Characters"),
    "sudden-death": N_("Sudden death"),
    "dice": N_("Dice each"),
    "wild": N_("Wild ones"),
    "next-starter": N_("Next starter"),
    "spot-on": N_("Spot on"),
    "chips": N_("Chips"),
    "ante": N_("Ante"),
    "rounds": N_("Rounds"),
    "hints": N_("Hints"),
    "turn-clock": N_("Turn clock"),
    "sealed": N_("Sealed"),
    "strict": N_("Strict"),
    "full-quorum": N_("Full quorum"),
    "witnesses": N_("Witnesses"),
}
_VALUES = {
    "on": NC_("value", "on"),
    "off": NC_("value", "off"),
    "standard": NC_("value", "standard"),
    "original": NC_("value", "original"),
    "even": NC_("value", "even"),
    "random": NC_("value", "random"),
    "left": NC_("value", "left"),
    "right": NC_("value", "right"),
    "take": NC_("value", "take"),
    "gift": NC_("value", "gift"),
    "table": NC_("value", "table"),
    "own-truths": NC_("value", "own truths"),
    "own-lies": NC_("value", "own lies"),
    "secret": NC_("value", "secret"),
    "winner": NC_("value", "winner"),
    "loser": NC_("value", "loser"),
}
_FOR_ZERO = {
    "rounds": N_("no limit"),
    "sudden-death": _VALUES["off"],
    "turn-clock": _VALUES["off"],
    "witnesses": NC_("value", "none"),
}
_LEVELS = {"random": NC_("level", "random"), "casual": NC_("level", "casual"), "sharp": NC_("level", "sharp")}


def option_label(name: str) -> str:
    return _(_LABELS.get(name, standing_alone(name.replace("-", " "))))


def value_label(name: str, value: str | int) -> str:
    if isinstance(value, str):
        return _(_VALUES.get(value, value))
    if value == 0 and name in _FOR_ZERO:
        return _(_FOR_ZERO[name])
    return _("{seconds} s").format(seconds=value) if name == "turn-clock" else str(value)


def level_label(level: str) -> str:
    return _(_LEVELS.get(level, level))


def setting(option: Option, value: str | int) -> str:
    said = _("{setting}: {value}")
    return said.format(setting=option_label(option.name), value=value_label(option.name, value))


def meaning(option: Option) -> str:
    return standing_alone(_(option.meaning))


def changed_options(game: str, options: Options) -> list[Option]:
    return [each for each in spec_of(game).options if options.get(each.name, each.default) != each.default]


def preset_of(lobby: LobbyState) -> Preset | None:
    if lobby.party:
        return "party"
    return None if changed_options(lobby.game, lobby.options) or lobby.terms.turn_clock else "classic"


def rules_name(lobby: LobbyState, kept: Sequence[HouseRules]) -> str:
    for name, rules in rules_for(lobby.game, kept).items():
        if name and not lobby.party and (rules.options, rules.terms) == (lobby.options, lobby.terms):
            return name
    return _(PRESETS[preset][0]) if (preset := preset_of(lobby)) else _("House rules")


def estimate(game: str, seats: int, options: Options) -> str:
    pace = spec_of(game).pace
    minutes = max(1, round(pace.decisions(seats, options) * pace.seconds_each / 60))
    minutes = minutes if minutes < 15 else 5 * round(minutes / 5)
    said = ngettext("A match takes about {count} minute.", "A match takes about {count} minutes.", minutes)
    return said.format(count=minutes)


def in_brief(lobby: LobbyState) -> str:
    """All that differs from the usual, so that nobody agrees to something folded away."""
    changed = [setting(each, lobby.options[each.name]) for each in changed_options(lobby.game, lobby.options)]
    return " · ".join([*changed, *unusual_terms(lobby.terms)]) or _("The usual rules, with no clock")
