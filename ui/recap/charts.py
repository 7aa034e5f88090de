"""The recap's charts. Lines stretch to any width, and labels are ordinary text, so they stay readable."""

import math
from collections.abc import Sequence
from itertools import accumulate
from xml.etree.ElementTree import Element

from p2pliar.client.season import Season, SeasonRow
from ui.present.language import _
from ui.recap.markup import tag

COLOURED = 8
"""So many players have a colour and a label. The rest are drawn faintly."""
_MOST_LINES = 32
_MOST_STEPS = 120
_LABEL_GAP = 8.0


def hue(position: int) -> str:
    return f"hue{position}" if position < COLOURED else "faint"


def race(season: Season) -> Element:
    """Everyone's points as they added up."""
    players = season.players[:_MOST_LINES]
    totals = [_running_totals(season, row) for row in players]
    steps = len(totals[0]) - 1
    grid = _ticks(max(each[-1] for each in totals))
    top = max(grid[-1], *(each[-1] for each in totals), 1)
    drawn = sorted({*range(0, steps, math.ceil(steps / _MOST_STEPS)), steps})

    def down(points: float) -> float:
        return round(100 - 100 * points / top, 2)

    lines = [
        tag(f"polyline.{hue(at)}", points=" ".join(f"{100 * n / steps:.2f},{down(own[n])}" for n in drawn))
        for at, own in enumerate(totals)
    ]
    heights = _spread([down(own[-1]) for own in totals[:COLOURED]])
    labels = [
        tag(
            f"span.end.{hue(at)}",
            tag("b", str(row.points)),
            tag("bdi", row.name),
            style=f"top:{y:.1f}%",
        )
        for at, (row, y) in enumerate(zip(players, heights, strict=False))
    ]
    plot = tag(
        "div.plot",
        *(tag("span.level", tag("i", str(each)), style=f"top:{down(each)}%") for each in grid),
        tag("svg", *reversed(lines), viewBox="0 0 100 100", preserveAspectRatio="none", aria_hidden="true"),
        *(tag("span.step", str(each), style=f"left:{100 * each / steps:.1f}%") for each in _ticks(steps)[1:]),
        *labels,
    )
    caption = _("Points after each round") if season.tournament else _("Points after each match")
    return tag("figure.race", plot, tag("figcaption", caption))


def liars_and_catchers(season: Season) -> Element:
    players = season.players[:_MOST_LINES]
    longest = max(1, *(max(row.bluffs, row.catches) for row in players))

    def bar(kind: str, count: int) -> Element:
        return tag(f"span.bar.{kind}", tag("i", style=f"width:{80 * count / longest:.1f}%"), str(count))

    head = tag("div.key", tag("span.lie", _("Bluffs")), tag("span"), tag("span.truth", _("Catches")))
    rows = (
        tag("div", bar("lie", row.bluffs), tag("bdi", row.name), bar("truth", row.catches)) for row in players
    )
    return tag("figure.bars", head, *rows)


def _running_totals(season: Season, row: SeasonRow) -> list[int]:
    if season.tournament:
        return list(accumulate((points or 0 for points in row.by_round), initial=0))
    gains = (
        sum(seat.points for seat in match.outcome.seats if seat.fingerprint == row.fingerprint)
        for match in season.counted
    )
    return list(accumulate(gains, initial=0))


def _ticks(highest: float) -> range:
    """A few round numbers from nought."""
    sizes = (size * 10**power for power in range(9) for size in (1, 2, 5))
    return range(0, int(highest) + 1, next(size for size in sizes if highest / size <= 6))


def _spread(wanted: Sequence[float]) -> list[float]:
    """Moves labels apart, and keeps them beside the plot."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    placed = list(accumulate(sorted(wanted), lambda above, own: max(own, above + _LABEL_GAP)))
    ranks = map(order.index, range(len(wanted)))
    return [min(placed[rank], 100 - _LABEL_GAP * (len(placed) - 1 - rank)) for rank in ranks]
