"""Which cards could sink a seat's claim, going by its notes alone."""

from collections.abc import Collection, Iterator, Sequence

from p2pliar.games.lair.cards import card_number, partner_of
from p2pliar.games.lair.notes import CardNote, CardPlace, Outlook
from p2pliar.games.lair.options import ClaimKind, Rules


def outlook_of(
    claim: ClaimKind,
    rules: Rules,
    notes: Sequence[CardNote],
    you: int,
    seats_in: Collection[int],
    character: int | None,
) -> Outlook:
    held = [note for note in notes if note.place is CardPlace.HELD and note.seat in seats_in]
    mine = [note for note in held if note.seat == you]
    theirs = {note.card for note in held if note.seat != you}

    def partner(note: CardNote) -> CardNote:
        return notes[card_number(partner_of(note.card))]

    def threats() -> Iterator[tuple[CardNote, bool]]:
        """Each card that could sink the claim, and whether it surely would."""
        match claim:
            case ClaimKind.UNPROVABLE:
                for other in map(partner, mine):
                    if other in mine:
                        yield other, True
                    elif other.place is not CardPlace.GONE and other.truth is not False:
                        yield other, other.truth is True and other.card in theirs
            case ClaimKind.ALL_TRUTH:
                for note in mine:
                    if not note.truth:
                        yield note, note.truth is False or partner(note) in mine
            case ClaimKind.STALEMATE:
                in_hands = {note.card for note in held}
                for note in notes:
                    if note.place is not CardPlace.GONE and partner(note).place is not CardPlace.GONE:
                        yield note, note.card in in_hands and partner_of(note.card) in in_hands
            case ClaimKind.ABSOLUTION:
                for note in mine:
                    other = partner(note)
                    if note.truth is not False or other.card not in theirs:
                        yield note, note.truth is True or other.place is CardPlace.GONE or other in mine
            case ClaimKind.IDENTITY:
                for pair in () if character is None else rules.pairs_about(character):
                    for note in notes[2 * pair : 2 * pair + 2]:
                        if note.truth is not False and note.place is not CardPlace.GONE and note not in mine:
                            yield note, note.truth is True and note.card in theirs

    found = list(threats())
    return Outlook(claim, tuple(note.card for note, _ in found), any(sure for _, sure in found))
