"""`p2pliar cards`: a deck of Liar's Lair to print."""

import os
import secrets
from argparse import ArgumentParser, Namespace
from pathlib import Path

from p2pliar.errors import UserError
from p2pliar.games.lair.texts import MOST_PAIRS
from p2pliar.plain_text import harmless
from ui.cli.deck_flag import add_deck_flag, chosen_deck
from ui.present.language import _, ngettext

FEWEST_PAIRS = 6
USUAL_PAIRS = 18


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.pdf", help=_("where to write the deck"))
    parser.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), default="a4", help=_("paper size (default a4)")
    )
    parser.add_argument(
        "--pairs",
        type=int,
        metavar="N",
        help=_("{fewest} to {most}; a player needs two (default {usual}, or a whole deck)").format(
            fewest=FEWEST_PAIRS, most=MOST_PAIRS, usual=USUAL_PAIRS
        ),
    )
    parser.add_argument("--seed", type=int, metavar="N", help=_("prints the same deck again"))
    add_deck_flag(parser)


def run(arguments: Namespace) -> int:
    own = chosen_deck(arguments)
    pairs = _pairs_to_print(arguments.pairs, len(own.pairs) if own else None)
    path = Path(os.path.expanduser(arguments.file))
    shown = harmless(str(path))
    seed = secrets.randbits(48) if arguments.seed is None else arguments.seed

    # The PDF library is slow to load, and no other command needs it.
    from ui.paper.deck import draw_deck
    from ui.paper.document import deck_pdf

    try:
        if _holds_something_else(path):
            raise UserError(
                _("{path} exists and is not a PDF, so it was left alone. Choose another name.").format(
                    path=shown
                )
            )
        _write_whole(path, deck_pdf(draw_deck(seed, pairs, own), arguments.paper))
    except OSError as error:
        raise UserError(
            _("{path} cannot be written ({reason}). Choose another place.").format(
                path=shown, reason=error.strerror
            )
        ) from None
    print(
        ngettext("Wrote {count} card to {path}.", "Wrote {count} cards to {path}.", 2 * pairs).format(
            count=2 * pairs, path=shown
        )
    )
    if own and pairs < len(own.pairs):
        print(
            _("They are {count} of the deck's {size} pairs, drawn at random. --pairs sets how many.").format(
                count=pairs, size=len(own.pairs)
            )
        )
    print(
        _("Print it at actual size on both sides, flipped on the long edge. The last sheet is the referee's.")
    )
    return 0


def _pairs_to_print(asked: int | None, deck_size: int | None) -> int:
    """Unless told otherwise, all of a deck that is small enough."""
    whole = max(deck_size, FEWEST_PAIRS) if deck_size and deck_size <= MOST_PAIRS else USUAL_PAIRS
    pairs = whole if asked is None else asked
    if not FEWEST_PAIRS <= pairs <= MOST_PAIRS:
        raise UserError(
            _("--pairs cannot be {count}. Give {fewest} to {most}.").format(
                count=pairs, fewest=FEWEST_PAIRS, most=MOST_PAIRS
            )
        )
    if deck_size is not None and deck_size < pairs:
        raise UserError(
            _("The deck has too few pairs: {count}, and {needed} are needed. Add some.").format(
                count=deck_size, needed=pairs
            )
        )
    return pairs


def _holds_something_else(path: Path) -> bool:
    if not path.is_file():
        return path.exists()
    with path.open("rb") as file:
        return file.read(4) not in (b"", b"%PDF")


def _write_whole(path: Path, data: bytes) -> None:
    """A failed write must not cost an older deck its referee's sheet."""
    path = path.resolve()
    draft = path.with_name(f".cards-{secrets.token_hex(4)}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
