"""A deck as text: rows of a statement and its opposite, as spreadsheets and editors save them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from languages import N_, _
from p2pliar.errors import UserError
from p2pliar.games.decks import LARGEST_DECK, LONGEST_CARD, LONGEST_TITLE, Flaw, OwnDeck, Pair, Sieve, tidy
from p2pliar.games.spelling import quoted

MOST_BYTES = 1 << 20
TOO_BIG = N_("It is over 1 MiB, which is more than a deck may hold. Check that it is the right one.")

_SEPARATORS = "\t;|,"  # If two fit equally well, the rarer in a sentence is the separator.
_EXCEL_HINT = re.compile(r'\A\ufeff?"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_FENCE = re.compile("```[a-z]*")  # It comes along when a deck is copied from a chat.
_STATEMENT = {"statement", "statements", "aussage", "afirmación", "陈述"}
_OPPOSITE = {"opposite", "opposites", "gegenteil", "contrario", "opuesto", "相反"}
_ROWS_TRIED = 50
_MOST_TIDYING = 5
_ORDERS = ("=", "+", "-", "@", "sep=")
_COMPLAINTS = {
    Flaw.EMPTY: N_("Row {row} has a card with no words. Write a statement and its opposite."),
    Flaw.TOO_LONG: N_(
        "Row {row} has a card that is too long to fit. Shorten it to {most} characters, or {half} in Chinese."
    ),
    Flaw.SAME: N_("Row {row} has two equal cells. Make the second say the opposite of the first."),
    Flaw.REPEATED: N_("Row {row} is a duplicate: it repeats a card of row {twin}. Remove one of the two."),
}


@dataclass(frozen=True)
class _Row:
    number: int
    """As a spreadsheet counts, blank rows included."""
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def columns(self) -> tuple[int, int] | None:
        """Where the statements and the opposites stand, if this row is a header."""
        names = [cell.casefold().strip("#:* ") for cell in self.cells]
        found = [
            [at for at, name in enumerate(names) if name in wanted] for wanted in (_STATEMENT, _OPPOSITE)
        ]
        return (found[0][0], found[1][0]) if all(found) else None


def parse_deck(text: str, untitled: str = "") -> OwnDeck:
    """Raises `UserError` at the first row that cannot be a pair."""
    if len(text) > MOST_BYTES:
        raise UserError(_(TOO_BIG))
    hint = _EXCEL_HINT.match(text)
    text = text[hint.end() :] if hint else text.removeprefix("\ufeff")
    separator = hint[1] if hint else max(_SEPARATORS, key=lambda each: _fit(text, each))

    title, rows = _split_off_title(list(_rows(text, separator)), separator)
    sieve, numbers, header = Sieve(), list[int](), None
    for row in rows:
        if row.columns:
            header = row
            continue
        if len(row.filled) == 1 and row.filled[0].startswith("# "):
            continue
        pair = _pair_in(row, header)
        if flaw := sieve.add(pair):
            twin = None if (place := sieve.twin_of(pair)) is None else numbers[place]
            limits = {"most": LONGEST_CARD, "half": LONGEST_CARD // 2}
            raise UserError(_(_COMPLAINTS[flaw]).format(row=row.number, twin=twin, **limits))
        numbers.append(row.number)
    if not sieve.kept:
        raise UserError(_("It holds no pairs. Write a statement and its opposite on each row."))
    if len(sieve.kept) > LARGEST_DECK:
        raise UserError(
            _("It has {count} pairs, and a deck may have {most}. Remove some.").format(
                count=len(sieve.kept), most=LARGEST_DECK
            )
        )
    return OwnDeck((title or tidy(untitled))[:LONGEST_TITLE].strip(), tuple(sieve.kept))


def deck_bytes(deck: OwnDeck) -> bytes:
    """A CSV file that reads back as the same deck. The mark at its start tells Excel that it is UTF-8."""
    rows = [
        [deck.title],
        ["statement", "opposite"],
        *([each.statement, each.opposite] for each in deck.pairs),
    ]
    text = io.StringIO()
    # After a space, a spreadsheet does not take a player's words for a formula or a choice of separator.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        [f" {cell}" if cell.casefold().startswith(_ORDERS) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _rows(text: str, separator: str, strict: bool = True) -> Iterator[_Row]:
    """Those that are not blank."""
    # The csv module allows spaces before a quoted cell, but not after one.
    text = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|\Z)', '"', text)
    lines = io.StringIO(text, newline=None)
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict), start=1
        ):
            if (
                any(cells)
                and (row := _Row(number, tuple(map(_settled, cells)))).filled
                and not _FENCE.fullmatch(cells[0])
            ):
                yield row
    except csv.Error:
        if strict:
            raise UserError(
                _(
                    "Row {row} has a quotation mark that does not close at the end of its cell, or a cell "
                    "that is far too long. For speech inside a card, use “curly” or 'single' quotes."
                ).format(row=number + 1)
            ) from None


def _settled(cell: str) -> str:
    """Tidying can leave more to tidy, and a guest refuses a deck with a card that tidying would change."""
    for _attempt in range(_MOST_TIDYING):
        before, cell = cell, tidy(cell)
        if cell == before:
            break
    return cell


def _fit(text: str, separator: str) -> tuple[int, ...]:
    """A header settles the separator. Otherwise it splits the most rows: a tab before all, or else in two."""
    rows = [row for _, row in zip(range(_ROWS_TRIED), _rows(text, separator, strict=False), strict=False)]
    split = [len(row.filled) for row in rows if len(row.filled) > 1]
    return any(row.columns for row in rows), len(split), separator == "\t", split.count(2)


def _split_off_title(rows: Sequence[_Row], separator: str) -> tuple[str, Sequence[_Row]]:
    """Above a header, the title may hold the separator, and remarks of one cell may follow it."""
    header = next((at for at, row in enumerate(rows) if row.columns), 0)
    if header and all(len(row.filled) == 1 for row in rows[1:header]):
        return tidy(f"{separator} ".join(rows[0].filled)).removeprefix("# "), rows[header:]
    if rows and len(rows[0].filled) == 1:
        return rows[0].filled[0].removeprefix("# "), rows[1:]
    return "", rows


def _pair_in(row: _Row, header: _Row | None) -> Pair:
    """Other columns that a header names, such as a number or an author, are left out."""
    cells = row.filled
    if header and header.columns and len(header.filled) > 2:
        others = {at for at, name in enumerate(header.cells) if name} - set(header.columns)
        cells = [cell for at, cell in enumerate(row.cells) if cell and at not in others]
    if any("\ufffd" in cell for cell in cells):
        raise UserError(
            _("Row {row} has a letter that was lost in saving (\ufffd). Type it again.").format(
                row=row.number
            )
        )
    if len(cells) > 2:
        raise UserError(
            _(
                "Row {row} has more than two cells. Put double quotes around a card that "
                "holds the separator, or name the columns in a header, with statement and opposite."
            ).format(row=row.number)
        )
    if len(cells) < 2:
        raise UserError(
            _(
                "Row {row} has only one cell, {cell}. Write its opposite after a comma, a semicolon or a "
                "tab, the same as in the other rows."
            ).format(row=row.number, cell=quoted(row.filled[0]))
        )
    swapped = header and header.columns and header.columns[0] > header.columns[1]
    return Pair(*cells[:: -1 if swapped else 1])
