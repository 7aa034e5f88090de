"""The guided first match of Liar's Lair."""

from collections.abc import Iterator, Sequence

from p2pliar.games.lair.moves import Challenge, Claim, Play, Reclaim, Take
from p2pliar.games.lair.view import Phase
from p2pliar.games.values import Move
from ui.present.cast import CastList
from ui.present.lair.knowledge import Knowledge
from ui.present.language import _, sentences
from ui.present.wording import Teaching


def teachings(known: Knowledge, moves: Sequence[Move], cast: CastList) -> Iterator[Teaching]:
    view, asked = known.view, {type(move) for move in moves}
    if not view.hand:
        return
    if view.phase is Phase.VOLUNTEER:
        words = _(
            "Every card has a partner with the same emblem, which says the opposite. One of the two is true "
            "and one is a lie. Only you are told which yours are."
        )
        yield Teaching("lair-pairs", _("Truths and lies"), words)
        words = _(
            "Be the last seat in, or make a claim that nobody can disprove. Laying late is safer, since you "
            "see more of the table first, so you need not volunteer."
        )
        yield Teaching("lair-aim", _("How to win"), words)
    if Play in asked:
        yield from _laying(known)
    if Reclaim in asked:
        words = _(
            "Take any card on offer, in sight of all. This is how you leave a lie behind, but nobody tells "
            "you whether a new card is true."
        )
        yield Teaching("lair-reclaim", _("Refill your hand"), words)
    if view.clash and Take not in asked:
        liar = cast.about(
            view.clash.liar, _("You are out for laying the lie."), _("{name} is out for laying the lie.")
        )
        words = sentences(_("Two partners met."), liar, _("The last seat in wins."))
        yield Teaching("lair-clash", _("A contradiction"), words)
    if Take in asked:
        words = _(
            "Your truth caught a lie, so the liar is out. You take one card from their hand, which only you "
            "may see, instead of reclaiming."
        )
        yield Teaching("lair-spoils", _("The spoils"), words)
    if Claim in asked:
        words = _(
            "After each round you may claim the match. A claim that fails puts you out, so play on until "
            "few cards, or none, could sink it."
        )
        yield Teaching("lair-claim", _("The quick way to win"), words)
        if known.hints:
            words = _("The notebook keeps what you have seen: which cards are true, and who holds them.")
            yield Teaching("lair-notebook", _("No need to memorise"), words)
    if Challenge in asked:
        words = _(
            "If you hold the true partner of a card in the hand shown, show it and the claim fails. "
            "Show a lie, and you are out."
        )
        yield Teaching("lair-challenge", _("Stop the claim"), words)


def _laying(known: Knowledge) -> Iterator[Teaching]:
    words = _(
        "Each seat lays one. If two partners meet on the table, whoever laid the lie is out. A truth is "
        "always safe, but laying a lie is the way to be rid of it."
    )
    yield Teaching("lair-lay", _("Lay a card"), words)
    for held in known.view.hand:
        if known.meets(held.card):
            truth = known.truth(held.card)
            words = {
                True: _("Yours is the truth: lay it, and the other player is out."),
                False: _("Yours is the lie: lay it, and you are out."),
                None: _("You do not know which is true, so laying it is a gamble."),
            }[truth]
            yield Teaching(f"lair-meets-{truth}", _("Its partner is on the table"), words, held.card)
