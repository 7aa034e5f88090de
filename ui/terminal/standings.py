"""Standings as a table of text."""

from p2pliar.client.season import Season
from ui.present.language import _, pgettext
from ui.present.standings import COLUMNS, cautions, summary
from ui.terminal.text import clipped, padded, width_of

_WIDEST_NAME = 18
_KEY_SHOWN = 9


def season_table(season: Season, width: int) -> list[str]:
    """The last columns give way on a narrow terminal."""
    if not season.players:
        return [_("No match counts.")]
    players = season.players
    columns = [
        _aligned(["", *(str(row.place) for row in players)], right=True),
        _aligned([_("Player"), *(clipped(row.name, _WIDEST_NAME) for row in players)], right=False),
        _aligned(
            [pgettext("a player's fingerprint", "Key"), *(row.fingerprint[:_KEY_SHOWN] for row in players)],
            right=False,
        ),
    ]
    for number, column in enumerate(COLUMNS.values()):
        cells = [_(column.label), *map(column.cell, players)]
        columns.append(_aligned([cell.replace(" · ", "/") for cell in cells], right=True))
        if number and sum(width_of(each[0]) + 1 for each in columns) - 1 > width:
            columns.pop()
            break
    gap = "  " if sum(width_of(each[0]) + 2 for each in columns) - 2 <= width else " "
    return [*map(gap.join, zip(*columns, strict=True)), "", summary(season), *cautions(season)]


def _aligned(cells: list[str], *, right: bool) -> list[str]:
    width = max(map(width_of, cells))
    return [" " * (width - width_of(cell)) + cell if right else padded(cell, width) for cell in cells]
