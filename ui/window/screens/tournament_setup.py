"""Turns a table that is about to be opened into a tournament."""

from dataclasses import replace
from functools import partial
from typing import Any

from p2pliar.client.state import Setup
from p2pliar.client.tournament_state import TournamentFormat
from p2pliar.tournament.charter import FEWEST_ENTRANTS, MOST_BOTS, MOST_ENTRANTS, MOST_ROUNDS
from ui.present import tournament as words
from ui.present.language import _, sentences
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Control, Elements, Layer, Text
from ui.window.kit.forms import Press, dialog, labelled, stepper, switch
from ui.window.kit.geometry import Rect
from ui.window.kit.widgets import button


def tournament_button(context: Context, rect: Rect, setup: Setup, remember: Press) -> Control:
    """For the dialog that opens a table, whose seats and rules every table of the tournament then has."""
    onward = partial(context.desk.open, TournamentDialog(context, setup, remember))
    return button("setup/tournament", rect, _("Tournament"), onward, symbol="crown")


class TournamentDialog:
    def __init__(self, context: Context, setup: Setup, remember: Press) -> None:
        self._context = context
        self._setup = setup
        self._remember = remember
        self._format = TournamentFormat()

    def __call__(self) -> Layer:
        return dialog(_("Open a tournament"), 620, 490, self._context.desk.close, self._fill)

    def _fill(self, body: Rect) -> Elements:
        foot, body = body.cut_bottom(48, 8)
        rows, note = body.cut_top(208, 14)
        entrants, rounds, final, bots = rows.rows(4, 12)
        wanted, level = self._format, self._context.state.settings.bot_level
        final_label, final = labelled(final, _("The best meet in a final"), 160)
        bots_label, bots = labelled(bots, _("Bots take empty seats"), 160)
        filling = partial(self._change, bots=() if wanted.bots else (level,) * MOST_BOTS)
        about = words.format_text(self._setup.game, self._setup.seats or 0, wanted)
        return (
            *self._count(
                entrants,
                "entrants",
                _("Entrants expected, you included"),
                range(FEWEST_ENTRANTS, MOST_ENTRANTS + 1),
            ),
            *self._count(rounds, "rounds", _("Rounds"), range(1, MOST_ROUNDS + 1)),
            final_label,
            switch("tournament/final", final, wanted.final, partial(self._change, final=not wanted.final)),
            bots_label,
            switch("tournament/bots", bots, bool(wanted.bots), filling),
            Text(
                note,
                sentences(about, words.scoring(wanted)),
                theme.SMALL,
                theme.MUTED,
                anchor="top",
                smallest=theme.TINY,
            ),
            button(
                "tournament/open",
                foot.cut_right(280)[0],
                _("Open the tournament"),
                self._open,
                "primary",
                first=True,
                size=theme.LARGE,
            ),
        )

    def _count(self, row: Rect, name: str, label: str, allowed: range) -> Elements:
        value = getattr(self._format, name)
        less, more = (
            partial(self._change, **{name: to}) if to in allowed else None for to in (value - 1, value + 1)
        )
        text, place = labelled(row, label, 160)
        return text, *stepper(f"tournament/{name}", place, str(value), less, more)

    def _change(self, **changes: Any) -> None:
        self._format = replace(self._format, **changes)

    def _open(self) -> None:
        client, desk = self._context.client, self._context.desk
        desk.close()
        self._remember()
        client.change_settings(last_game=self._setup.game)
        client.host(replace(self._setup, table=desk.texts.get("table", "").strip(), tournament=self._format))
