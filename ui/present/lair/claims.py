"""The claims: what each says, how it would fare, and how its trial goes."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum

from p2pliar.games.lair.cards import partner_of
from p2pliar.games.lair.notes import Outlook
from p2pliar.games.lair.options import ClaimKind
from ui.present.cast import CastList
from ui.present.lair.knowledge import Knowledge
from ui.present.language import N_, Phrase, _, ngettext


@dataclass(frozen=True)
class _ClaimWords:
    name: str
    says: str
    wins_if: str
    failure: str


_CLAIMS = {
    ClaimKind.UNPROVABLE: _ClaimWords(
        N_("unprovable"),
        N_("Nobody can prove a lie in this hand."),
        N_(
            "Show your hand. You win unless it holds a pair, or somebody shows the true partner of one of "
            "your cards."
        ),
        N_("The hand is proved to hold a lie."),
    ),
    ClaimKind.ALL_TRUTH: _ClaimWords(
        N_("all-truth"),
        N_("Every card in this hand is true."),
        N_("You win if every card in your hand is true."),
        N_("The hand holds a lie."),
    ),
    ClaimKind.STALEMATE: _ClaimWords(
        N_("stalemate"),
        N_("No pair is left whole among the hands."),
        N_("You win if no pair has both its cards among the hands still in."),
        N_("Both cards of some pair are still in hand."),
    ),
    ClaimKind.ABSOLUTION: _ClaimWords(
        N_("absolution"),
        N_("This hand is all lies, and others hold their partners."),
        N_("You win if all your cards are lies, and other seats hold all their partners."),
        N_("Not every card is a lie whose partner another seat holds."),
    ),
    ClaimKind.IDENTITY: _ClaimWords(
        N_("identity"),
        N_("Nobody else holds a truth about this character."),
        N_("Reveal your character. You win if no other seat holds a truth about it."),
        N_("Another seat holds a truth about that character."),
    ),
}


class ClaimLabel(Phrase):
    ANY = N_("Any claims?")
    STAKES = N_("A claim that holds wins the match. One that fails puts its maker out.")
    CHOICE = N_("Claim the match, or play on. If a claim fails, you are out.")
    HOLDS = N_("IT HOLDS")
    FAILS = N_("IT FAILS")
    WHOLE_PAIR = N_("The hand holds both cards of a pair, so one of them is a lie.")


class Prospect(Enum):
    SAFE = "safe"
    THREATENED = "threatened"
    SINKABLE = "sinkable"
    """Another seat is known to hold a card that sinks it, but may not show it."""
    DOOMED = "doomed"


def name_of_claim(claim: ClaimKind) -> str:
    return _(_CLAIMS[claim].name)


def says(claim: ClaimKind) -> str:
    return _(_CLAIMS[claim].says)


def wins_if(claim: ClaimKind) -> str:
    return _(_CLAIMS[claim].wins_if)


def failure(claim: ClaimKind) -> str:
    return _(_CLAIMS[claim].failure)


def prospect_of(known: Knowledge, outlook: Outlook) -> Prospect:
    if not outlook.doomed:
        return Prospect.THREATENED if outlook.threats else Prospect.SAFE
    needs_a_challenger = outlook.claim is ClaimKind.UNPROVABLE and not any(map(known.is_own, outlook.threats))
    return Prospect.SINKABLE if needs_a_challenger else Prospect.DOOMED


def outlook_label(known: Knowledge, outlook: Outlook) -> str:
    count = len(outlook.threats)
    return {
        Prospect.SAFE: _("Sure to hold"),
        Prospect.THREATENED: ngettext("{count} card could sink it", "{count} cards could sink it", count),
        Prospect.SINKABLE: _("It can surely be sunk"),
        Prospect.DOOMED: _("Sure to fail"),
    }[prospect_of(known, outlook)].format(count=count)


def outlook_sentence(known: Knowledge, outlook: Outlook) -> str:
    """Claims are settled in turn, so the table may have changed by the time that this one is."""
    count = len(outlook.threats)
    return {
        Prospect.SAFE: _("As the table stands, your {claim} claim is sure to hold."),
        Prospect.THREATENED: ngettext(
            "As the table stands, {count} card could sink your {claim} claim.",
            "As the table stands, {count} cards could sink your {claim} claim.",
            count,
        ),
        Prospect.SINKABLE: _("As the table stands, another seat can surely sink your {claim} claim."),
        Prospect.DOOMED: _("As the table stands, your {claim} claim is sure to fail."),
    }[prospect_of(known, outlook)].format(count=count, claim=name_of_claim(outlook.claim))


def declaration(cast: CastList, seat: int, claim: ClaimKind) -> str:
    return cast.about(seat, _("You claim {claim}!"), _("{name} claims {claim}!"), claim=name_of_claim(claim))


def trial_title(cast: CastList, seat: int, claim: ClaimKind, holds: bool | None) -> str:
    if holds is None:
        forms = _("You claim {claim}"), _("{name} claims {claim}")
    elif holds:
        forms = _("You claim {claim}: it holds!"), _("{name} claims {claim}: it holds!")
    else:
        forms = _("You claim {claim}: it fails!"), _("{name} claims {claim}: it fails!")
    return cast.about(seat, *forms, claim=name_of_claim(claim))


def how_settled(claim: ClaimKind) -> str:
    return (
        _("The hand is shown to all.") if claim is ClaimKind.UNPROVABLE else _("Settled with no hand shown.")
    )


def unmasked(cast: CastList, seat: int, character: str) -> str:
    return cast.about(seat, _("You are {character}."), _("{name} is {character}."), character=character)


def unchallenged(hand: Collection[str], holds: bool | None) -> str:
    """Stands under a shown hand until a card is shown against it."""
    if any(partner_of(card) in hand for card in hand):
        return ClaimLabel.WHOLE_PAIR.text
    if holds is None:
        return _("Each other seat may show one card. The true partner of any of these sinks the claim.")
    return _("Nobody showed a card against it.")
