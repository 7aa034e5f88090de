"""The flag `--deck`, shared by `host`, `simulate` and `cards`."""

import sys
from argparse import ArgumentParser, Namespace

from p2pliar.games.deck_fit import check_game
from p2pliar.games.decks import CARD_GAME, OwnDeck
from p2pliar.games.spelling import listed
from p2pliar.storage.deck_files import open_deck, shipped_languages
from ui.present.language import _
from ui.present.table.decks import guessed_encoding


def add_deck_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--deck",
        metavar="FILE|LANGUAGE",
        help=_(
            "Lair's cards: a CSV or text file with a statement and its opposite on each row, "
            "or {languages} (default en)"
        ).format(languages=listed(shipped_languages())),
    )


def add_party_deck_flag(parser: ArgumentParser) -> None:
    meaning = _("in Lair's lobby every player may write pairs, and the deck fills up the rest")
    parser.add_argument("--party-deck", action="store_true", help=meaning)


def chosen_deck(arguments: Namespace, game: str = CARD_GAME) -> OwnDeck | None:
    """None for the English cards."""
    if arguments.deck is None:
        return None
    check_game(game)
    opened = open_deck(arguments.deck)
    if opened.guessed_card:
        print(guessed_encoding(opened.guessed_card), file=sys.stderr, flush=True)
    return opened.deck
