"""The second of the two clicks: a match against bots, or a table for friends."""

from dataclasses import replace
from functools import partial

from p2pliar.bots import LEVELS
from p2pliar.client.state import Setup, TableTerms
from p2pliar.games import spec_of
from p2pliar.games.values import Options
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Element, Elements, Layer, Text
from ui.window.kit.forms import choices, dialog, field, labelled, stepper, switch
from ui.window.kit.geometry import Rect
from ui.window.kit.widgets import button, caption
from ui.window.screens.options import ROW_PITCH, option_grid, option_rows, term_rows
from ui.window.screens.settings import NAME_LIMIT


class SetupDialog:
    def __init__(self, context: Context, game: str, *, alone: bool) -> None:
        self._context = context
        self._alone = alone
        self._spec = spec_of(game)
        self._setup = Setup(game, self._spec.default_seats, self._spec.defaults)
        self._level = context.state.settings.bot_level
        self._guided = game not in context.state.settings.tutorials_seen
        self._expanded = False

    def __call__(self) -> Layer:
        title = f"{self._spec.title} against bots" if self._alone else f"Open a table for {self._spec.title}"
        extra = 40 + ROW_PITCH * (len(self._spec.options) // 2 + 1) if self._expanded else 0
        return dialog(title, 580, 346 + extra, self._context.desk.close, self._fill)

    def _fill(self, body: Rect) -> Elements:
        foot, body = body.cut_bottom(48, 8)
        remark, body = body.cut_bottom(38)
        basics, body = body.cut_top(148, 10)
        first, second, third = basics.rows(3, 14)
        onward, foot = foot.cut_right(220)
        conflict = self._spec.conflict(self._setup.options)
        start = None if conflict else self._start
        parts: list[Element] = [*self._seats(first)]
        parts += self._bots(second, third) if self._alone else self._table(second, third)
        if self._expanded:
            head, body = body.cut_top(24, 4)
            rows = option_grid(body)
            parts += [
                caption(head, "House rules"),
                *option_rows(rows, self._spec, self._setup.options, self._set_options),
            ]
            parts += term_rows(rows[len(self._spec.options) :][:1], self._setup.terms, self._set_terms)
        if conflict:
            parts.append(
                Text(remark, f"Not together: {conflict}.", theme.SMALL, theme.LIE, smallest=theme.TINY)
            )
        more = "up" if self._expanded else "down"
        return (
            *parts,
            button("setup/rules", foot.cut_left(170)[0], "House rules", self._expand, symbol=more),
            button(
                "setup/start",
                onward,
                "Deal" if self._alone else "Open the table",
                start,
                "primary",
                first=True,
                size=theme.LARGE,
            ),
        )

    def _seats(self, row: Rect) -> Elements:
        seats, counts = self._setup.seats or 0, self._spec.seat_counts(self._setup.options)
        less, more = (partial(self._set_seats, to) if to in counts else None for to in (seats - 1, seats + 1))
        label, place = labelled(row, "Seats, yours included", 160)
        return label, *stepper("setup/seats", place, str(seats), less, more)

    def _bots(self, first: Rect, second: Rect) -> Elements:
        level_label, levels = labelled(first, "The bots play", 320)
        guide_label, guide = labelled(second, "Teach me as we go", 160)
        offered = [(level, level.capitalize()) for level in LEVELS]
        return (
            level_label,
            *choices("setup/level", levels, offered, self._level, self._set_level),
            guide_label,
            switch("setup/guide", guide, self._guided, self._flip_guide),
        )

    def _table(self, first: Rect, second: Rect) -> Elements:
        name_label, name = labelled(first, "Table name", 320)
        private_label, private = labelled(second, "Private: only those with the invite get in", 100)
        entry = self._context.desk.entry("table", NAME_LIMIT, self._start)
        return (
            name_label,
            field("setup/name", name, entry, f"{self._context.state.settings.name}’s table"),
            private_label,
            switch("setup/private", private, self._setup.private, self._flip_private),
        )

    def _expand(self) -> None:
        self._expanded = not self._expanded

    def _flip_guide(self) -> None:
        self._guided = not self._guided

    def _flip_private(self) -> None:
        self._setup = replace(self._setup, private=not self._setup.private)

    def _set_level(self, level: str) -> None:
        self._level = level

    def _set_seats(self, seats: int) -> None:
        self._setup = replace(self._setup, seats=seats)

    def _set_terms(self, terms: TableTerms) -> None:
        self._setup = replace(self._setup, terms=terms)

    def _set_options(self, changes: Options) -> None:
        options = {**self._setup.options, **changes}
        counts = self._spec.seat_counts(options)
        seats = max(counts[0], min(counts[-1], self._setup.seats or 0))
        self._setup = replace(self._setup, options=options, seats=seats)

    def _start(self) -> None:
        client, desk, game = self._context.client, self._context.desk, self._setup.game
        desk.close()
        if not self._alone:
            client.change_settings(last_game=game)
            client.host(replace(self._setup, table=desk.texts.get("table", "").strip()))
            return
        seen = tuple(name for name in self._context.state.settings.tutorials_seen if name != game)
        seen += () if self._guided else (game,)
        client.change_settings(last_game=game, bot_level=self._level, tutorials_seen=seen)
        client.play_bots(self._setup)
