"""Whether a match can be played with cards that people wrote."""

from languages import _
from p2pliar.errors import UserError
from p2pliar.games.decks import CARD_GAME, pairs_needed
from p2pliar.games.values import Options


def check_game(game: str) -> None:
    if game != CARD_GAME:
        raise UserError(_("Only Liar’s Lair is played with a deck of statements. Choose lair, or no deck."))


def check_fit(game: str, options: Options, seats: int, deck_size: int | None) -> None:
    """A party's deck has no size, for the shipped cards fill it up."""
    check_game(game)
    if options["characters"] != "off":
        raise UserError(
            _(
                "A deck cannot go with characters, whose cards are about the seats. Set characters=off, "
                "or play the English cards."
            )
        )
    if deck_size is not None and deck_size < (needed := pairs_needed(seats, options)):
        raise UserError(
            _(
                "The deck has too few pairs: {count}, and {seats} seats need {needed} under these rules. "
                "Add pairs, or play with fewer seats or smaller hands."
            ).format(count=deck_size, seats=seats, needed=needed)
        )
