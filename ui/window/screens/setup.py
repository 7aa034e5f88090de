"""The second of the two clicks: a match against bots, or a table for friends."""

from dataclasses import replace
from functools import partial

from p2pliar.bots import LEVELS
from p2pliar.client.house_rules import LAST_PLAYED, HouseRules, rules_for, with_rules
from p2pliar.client.names import table_name
from p2pliar.client.state import Setup, TableTerms
from p2pliar.games import spec_of
from p2pliar.games.decks import CARD_GAME, OwnDeck
from p2pliar.games.values import Options
from p2pliar.table.setup import PARTY_CLOCK
from ui.present.guide.staged_match import GuideLabel, StagedMatch
from ui.present.language import _, pgettext, standing_alone
from ui.present.table import rules as words
from ui.present.tips import is_new_to
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Element, Elements, Layer, Text
from ui.window.kit.forms import choices, dialog, field, labelled, stepper, switch
from ui.window.kit.geometry import Rect
from ui.window.kit.widgets import button, caption
from ui.window.paint.typeset import shortened
from ui.window.screens.decks import shipped_deck_stepper
from ui.window.screens.options import ROW_PITCH, option_grid, option_settings, setting_row, term_settings
from ui.window.screens.settings import NAME_LIMIT
from ui.window.screens.tournament_setup import tournament_button


class SetupDialog:
    def __init__(self, context: Context, game: str, *, alone: bool) -> None:
        self._context = context
        self._alone = alone
        self._spec = spec_of(game)
        self._setup = Setup(game, self._spec.default_seats, self._spec.defaults)
        self._level = context.state.settings.bot_level
        self._guided = is_new_to(game, context.state.settings)
        self._expanded = False
        kept = rules_for(game, context.state.settings.house_rules)
        party = HouseRules("", game, terms=TableTerms(turn_clock=PARTY_CLOCK), party=True)
        self._sets = [
            *([(_("As last time"), kept.pop(LAST_PLAYED))] if LAST_PLAYED in kept else []),
            (_(words.PRESETS["party"][0]), party),
            (_(words.PRESETS["classic"][0]), HouseRules("", game)),
            *kept.items(),
        ]
        self._take_set(0)

    def __call__(self) -> Layer:
        title = _("{game} against bots") if self._alone else _("Open a table for {game}")
        extra = 40 + ROW_PITCH * (len(self._spec.options) // 2 + 1) if self._expanded else 0
        return dialog(
            title.format(game=_(self._spec.title)), 700, 400 + extra, self._context.desk.close, self._fill
        )

    def _fill(self, body: Rect) -> Elements:
        foot, body = body.cut_bottom(48, 8)
        remark, body = body.cut_bottom(38)
        basics, body = body.cut_top(202, 10)
        first, rules, second, third = basics.rows(4, 14)
        onward, foot = foot.cut_right(220)
        conflict = self._spec.conflict(self._setup.options)
        start = None if conflict else self._start
        parts: list[Element] = [*self._seats(first), *self._rule_sets(rules)]
        parts += self._bots(second, third) if self._alone else self._table(second, third)
        if self._expanded:
            head, body = body.cut_top(24, 4)
            settings = option_settings(self._spec, self._setup.options, self._set_options)
            settings += term_settings(self._setup.terms, self._set_terms, alone=True)[:1]
            parts.append(caption(head, _("House rules")))
            for setting, row in zip(settings, option_grid(body), strict=False):
                parts += setting_row(row, setting)
        if self._spec.name == CARD_GAME:
            cards, remark = remark.cut_right(220, 8)
            parts += shipped_deck_stepper(cards, self._setup.deck, self._set_deck)
        if conflict:
            said = _("Not together: {reason}.").format(reason=conflict)
            parts.append(Text(remark, said, theme.SMALL, theme.LIE, smallest=theme.TINY))
        else:
            said = words.estimate(self._spec.name, self._setup.seats or 0, self._setup.options)
            parts.append(Text(remark, said, theme.SMALL, theme.MUTED))
        if not (self._alone or conflict):
            place = foot.cut_left(210)[1].inset(8, 0)
            parts.append(tournament_button(self._context, place, self._setup, self._remember))
        more = "up" if self._expanded else "down"
        return (
            *parts,
            button("setup/rules", foot.cut_left(210)[0], _("House rules"), self._expand, symbol=more),
            button(
                "setup/start",
                onward,
                pgettext("start the match", "Deal") if self._alone else _("Open the table"),
                start,
                "primary",
                first=True,
                size=theme.LARGE,
            ),
        )

    def _seats(self, row: Rect) -> Elements:
        seats, counts = self._setup.seats or 0, self._spec.seat_counts(self._setup.options)
        less, more = (partial(self._set_seats, to) if to in counts else None for to in (seats - 1, seats + 1))
        label, place = labelled(row, _("Seats, yours included"), 160)
        return label, *stepper("setup/seats", place, str(seats), less, more)

    def _rule_sets(self, row: Rect) -> Elements:
        label, place = labelled(row, pgettext("of the table", "Rules"), 380)
        less, more = (partial(self._take_set, (self._set + step) % len(self._sets)) for step in (-1, 1))
        return label, *stepper("setup/set", place, shortened(self._set_name, 300, theme.SMALL), less, more)

    def _take_set(self, index: int) -> None:
        self._set, (self._set_name, rules) = index, self._sets[index]
        self._setup = replace(self._setup, terms=rules.terms, party=rules.party)
        self._fit(rules.options, self._setup.seats or 0)

    def _fit(self, options: Options, seats: int) -> None:
        counts = self._spec.seat_counts(options)
        seats = max(counts[0], min(counts[-1], seats))
        fitted = self._spec.pace.party(seats) if self._setup.party else {}
        self._setup = replace(self._setup, options={**options, **fitted}, seats=seats)

    def _bots(self, first: Rect, second: Rect) -> Elements:
        level_label, levels = labelled(first, _("The bots play"), 380)
        guide_label, guide = labelled(second, GuideLabel.OFFER.text, 160)
        offered = [(level, standing_alone(words.level_label(level))) for level in LEVELS]
        return (
            level_label,
            *choices("setup/level", levels, offered, self._level, self._set_level),
            guide_label,
            switch("setup/guide", guide, self._guided, self._flip_guide),
        )

    def _table(self, first: Rect, second: Rect) -> Elements:
        name_label, name = labelled(first, _("Table name"), 380)
        private_label, private = labelled(second, _("Private: only those with the invite get in"), 100)
        entry = self._context.desk.entry("table", NAME_LIMIT, self._start)
        return (
            name_label,
            field("setup/name", name, entry, table_name("", self._context.state.settings.name)),
            private_label,
            switch("setup/private", private, self._setup.private, self._flip_private),
        )

    def _expand(self) -> None:
        self._expanded = not self._expanded

    def _flip_guide(self) -> None:
        self._guided = not self._guided

    def _flip_private(self) -> None:
        self._setup = replace(self._setup, private=not self._setup.private)

    def _set_deck(self, deck: OwnDeck | None) -> None:
        self._setup = replace(self._setup, deck=deck)

    def _set_level(self, level: str) -> None:
        self._level = level

    def _set_seats(self, seats: int) -> None:
        self._fit(self._setup.options, seats)

    def _set_terms(self, terms: TableTerms) -> None:
        self._setup = replace(self._setup, terms=terms)

    def _set_options(self, changes: Options) -> None:
        seats = self._setup.seats or 0
        if changes.keys() & self._spec.pace.party(seats).keys():
            self._setup = replace(self._setup, party=False)
        self._set_name = self._set_name if self._setup.party else _("House rules")
        self._fit({**self._setup.options, **changes}, seats)

    def _remember(self) -> None:
        setup, kept = self._setup, self._context.state.settings.house_rules
        last = HouseRules.of(LAST_PLAYED, setup.game, setup.options, setup.terms, setup.party)
        self._context.client.change_settings(house_rules=with_rules(kept, last))

    def _start(self) -> None:
        client, desk, game = self._context.client, self._context.desk, self._setup.game
        desk.close()
        self._remember()
        if not self._alone:
            client.change_settings(last_game=game)
            client.host(replace(self._setup, table=desk.texts.get("table", "").strip()))
            return
        client.change_settings(last_game=game, bot_level=self._level)
        # No clock for someone alone.
        setup = replace(self._setup, terms=TableTerms(hints=self._setup.terms.hints))
        if self._guided:
            self._context.guide = StagedMatch(game, self._context.state.settings.name)
            self._context.after_guide = setup
        else:
            client.play_bots(setup)
