"""One line of advice with each kind of decision, for the first real match in which a player meets it."""

from collections.abc import Callable, Sequence

from p2pliar.client.settings import Settings
from p2pliar.games.values import Move
from ui.present.language import N_, _

NO_MORE_TIPS = N_("No more tips")
# By game and kind of move. A question gets the first that it offers.
_TIPS = {
    "lair": {
        "volunteer": N_(
            "Cards come in pairs, a truth and a lie. Laying late is safer, so you need not volunteer."
        ),
        "play": N_("A truth is always safe to lay. Lay a lie to be rid of it, but never onto its partner."),
        "reclaim": N_("Take a card that seems true. Nobody tells you whether it is."),
        "take": N_("The other cards leave the game. A card whose partner is gone can never be caught."),
        "give": N_("The victor must keep the card that you pick, and your others leave the game."),
        "put": N_("Somebody will reclaim the card that you pick, and your others leave the game."),
        "claim": N_("Most rounds end with no claim. Wait until few cards, or none, could sink yours."),
        "challenge": N_(
            "Show a card only if you know that it is true, and its partner is in the hand shown."
        ),
    },
    "dice": {
        "call": N_("Call if the bid seems too high, and whoever is wrong loses a die. Otherwise bid higher."),
        "bid": N_(
            "A bid is about all the dice on the table, hidden ones too. Start with a face that you hold."
        ),
    },
    "poker": {
        "show": N_("You show four cards in all. Keep your worst for last, since you may lie about that one."),
        "name": N_("Hands are ranked with the card that you name. A lie costs you only if it is suspected."),
        "suspect": N_("Suspect a card that seems too good to be true. Believing is free."),
    },
}


def is_new_to(game: str, settings: Settings) -> bool:
    """Whether the player has neither finished its guide nor played it."""
    return game not in (*settings.tutorials_seen, *(each.partition("/")[0] for each in settings.tips_seen))


class Tips:
    """For one match. A tip counts as seen once it has been acted on, and still stays until the match ends."""

    def __init__(self, game: str, settings: Settings, change: Callable[..., None]) -> None:
        self._game, self._change, self._seen = game, change, settings.tips_seen
        known = game in (*settings.tutorials_seen, *self._seen)
        self._due = (
            [] if known else [kind for kind in _TIPS.get(game, ()) if f"{game}/{kind}" not in self._seen]
        )

    def about(self, moves: Sequence[Move]) -> str:
        kind = self._kind(moves)
        return _("Tip: {advice}").format(advice=_(_TIPS[self._game][kind])) if kind else ""

    def answered(self, moves: Sequence[Move]) -> None:
        if kind := self._kind(moves):
            self._note(f"{self._game}/{kind}")

    def end(self) -> None:
        self._due = []
        self._note(self._game)

    def _kind(self, moves: Sequence[Move]) -> str:
        offered = {move.kind for move in moves}
        return next((kind for kind in self._due if kind in offered), "")

    def _note(self, seen: str) -> None:
        if seen not in self._seen:
            self._seen += (seen,)
            self._change(tips_seen=self._seen)
