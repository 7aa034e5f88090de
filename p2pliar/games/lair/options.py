"""The options of Liar's Lair, and the rules that they select."""

from dataclasses import dataclass
from enum import StrEnum

from languages import N_, _
from p2pliar.games.base import Option
from p2pliar.games.values import Options

OPTIONS = (
    Option(
        "edition",
        ("standard", "original"),
        "standard",
        N_("standard seats 3 to 8; original seats 3 to 10, and has the older ways to reclaim and to win"),
    ),
    Option("hand", range(4, 9, 2), 4, N_("cards in each hand, half of them true")),
    Option("mix", ("even", "random"), "even", N_("random deals any mix of truths and lies")),
    Option(
        "spare-pairs", range(21), 0, N_("extra pairs in the decks, so that some partners are never dealt")
    ),
    Option("starter-moves", ("left", "right"), "left", N_("which neighbour starts the next round")),
    Option(
        "spoils",
        ("take", "gift", "table"),
        "take",
        N_("the victor takes one of the liar's cards, or is given one, or the liar puts one on the table"),
    ),
    Option(
        "absolution", ("off", "on"), "off", N_("allows a win with a hand of lies whose partners others hold")
    ),
    Option(
        "characters",
        ("off", "on", "own-truths", "own-lies", "secret"),
        "off",
        N_("cards are about the seats' characters; you may start with the truths or the lies about your own"),
    ),
    Option(
        "sudden-death",
        range(51),
        0,
        N_("after so many rounds with nobody out, cards are laid at random until somebody is; 0 is never"),
    ),
)


class ClaimKind(StrEnum):
    UNPROVABLE = "unprovable"
    ALL_TRUTH = "all-truth"
    STALEMATE = "stalemate"
    ABSOLUTION = "absolution"
    IDENTITY = "identity"


@dataclass(frozen=True)
class Rules:
    edition: str
    hand: int
    mix: str
    spare_pairs: int
    starter_moves: str
    spoils: str
    absolution: bool
    characters: str
    sudden_death: int
    claims: tuple[ClaimKind, ...]
    """The claims on offer."""

    @classmethod
    def of(cls, options: Options) -> "Rules":
        chosen = {option.name: options.get(option.name, option.default) for option in OPTIONS}
        offered = {
            ClaimKind.UNPROVABLE: chosen["edition"] == "standard",
            ClaimKind.ALL_TRUTH: chosen["edition"] == "original",
            ClaimKind.STALEMATE: chosen["edition"] == "original",
            ClaimKind.ABSOLUTION: chosen["absolution"] == "on",
            ClaimKind.IDENTITY: chosen["characters"] == "secret",
        }
        return cls(
            edition=str(chosen["edition"]),
            hand=int(chosen["hand"]),
            mix=str(chosen["mix"]),
            spare_pairs=int(chosen["spare-pairs"]),
            starter_moves=str(chosen["starter-moves"]),
            spoils=str(chosen["spoils"]),
            absolution=chosen["absolution"] == "on",
            characters=str(chosen["characters"]),
            sudden_death=int(chosen["sudden-death"]),
            claims=tuple(claim for claim in ClaimKind if offered[claim]),
        )

    @property
    def characters_fix_deal(self) -> bool:
        return self.characters in ("own-truths", "own-lies", "secret")

    def pairs_about(self, character: int) -> range:
        each = self.hand // 2
        return range(character * each, (character + 1) * each)


def seat_counts(options: Options) -> range:
    return range(3, 11 if Rules.of(options).edition == "original" else 9)


def conflict(options: Options) -> str | None:
    rules = Rules.of(options)
    if not rules.characters_fix_deal:
        return None
    if rules.mix == "random":
        return _(
            "characters={characters} fixes who is dealt which cards, so it cannot go with mix=random; "
            "use mix=even or characters=on"
        ).format(characters=rules.characters)
    if rules.spare_pairs:
        return _(
            "characters={characters} fixes who is dealt which cards, so it cannot go with spare "
            "pairs; use spare-pairs=0 or characters=on"
        ).format(characters=rules.characters)
    return None
