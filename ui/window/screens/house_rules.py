"""The rules on offer in the lobby: folded to a few lines, and in full with each one explained."""

from functools import partial

from p2pliar.client.house_rules import rules_for
from p2pliar.client.state import LobbyState
from p2pliar.games import all_specs, spec_of
from p2pliar.protocol.charter import MAX_NAME
from ui.present.language import _, pgettext
from ui.present.table import rules as words
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Element, Elements, Layer, Text
from ui.window.kit.forms import choices, dialog, field, paged
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import Style, button, caption, panel
from ui.window.screens.options import explained_rows, option_settings, term_settings

FOLDED_HEIGHT = 214
_PITCH = 68
_SHOWN_SETS = 3


def folded_rules(context: Context, rect: Rect, lobby: LobbyState) -> Elements:
    client, spec = context.client, spec_of(lobby.game)
    head, body = rect.inset(20, 14).cut_top(40, 8)
    row, body = body.cut_top(40, 8)
    length, brief = body.cut_top(28, 2)
    more, presets = row.cut_right((row.width - 12) / 3, 6)
    name = words.rules_name(lobby, context.state.settings.house_rules)
    parts: list[Element] = [panel(rect)]
    if lobby.leading:
        games = [(each.name, _(each.title)) for each in all_specs()]
        parts += choices("game", head, games, lobby.game, client.set_game)
        for (preset, (label, tip)), place in zip(words.PRESETS.items(), presets.columns(2, 6), strict=True):
            style: Style = "chosen" if preset == words.preset_of(lobby) else "plain"
            pick = partial(client.set_preset, preset)
            parts.append(
                button(f"preset/{preset}", place, _(label), pick, style, tip=_(tip), size=theme.SMALL)
            )
    else:
        parts.append(Text(head, _(spec.blurb), theme.SMALL, theme.MUTED, Face.ITALIC, smallest=theme.TINY))
        parts.append(Text(presets, name, theme.HEADING, theme.BRASS, Face.SERIF, elide=True))
    own = lobby.leading and words.preset_of(lobby) is None
    unfold = partial(context.desk.open, partial(_in_full, context))
    return (
        *parts,
        button(
            "house-rules",
            more,
            _("All settings"),
            unfold,
            "chosen" if own else "plain",
            hotkey="s",
            size=theme.SMALL,
        ),
        Text(
            length, words.estimate(lobby.game, len(lobby.seats), lobby.options), theme.LARGE, face=Face.STRONG
        ),
        Text(
            brief,
            words.in_brief(lobby),
            theme.SMALL,
            theme.MUTED,
            anchor="top",
            smallest=theme.TINY,
            elide=True,
        ),
    )


def _in_full(context: Context) -> Layer:
    lobby, table, client = context.state.lobby, context.state.table, context.client

    def fill(body: Rect) -> Elements:
        if lobby is None or table is None:
            return ()
        game, terms = (column.cut_top(24, 4) for column in body.columns(2, 48))
        spec = spec_of(lobby.game)
        options = option_settings(spec, lobby.options, client.set_options if lobby.leading else None)
        settings = term_settings(
            lobby.terms, client.set_terms if lobby.leading else None, alone=not table.invite
        )
        return (
            caption(game[0], _(spec.title)),
            *explained_rows(game[1], options, _PITCH),
            caption(terms[0], _("The table")),
            *explained_rows(terms[1], settings, _PITCH),
            *_named(context, terms[1].cut_top(6 * _PITCH, 4)[1], lobby),
        )

    title = words.estimate(lobby.game, len(lobby.seats), lobby.options) if lobby else ""
    return dialog(title, 1200, 756, context.desk.close, fill)


def _named(context: Context, rect: Rect, lobby: LobbyState) -> Elements:
    """A guest can keep a friend's rules too."""
    desk, client = context.desk, context.client
    head, body = rect.cut_top(30, 4)
    foot, body = body.cut_bottom(42, 8)
    keep, foot = foot.cut_right(150, 6)
    kept = [each for each in rules_for(lobby.game, context.state.settings.house_rules).values() if each.name]
    page, pager = paged(desk, "named-rules", kept, _SHOWN_SETS, head)

    def save() -> None:
        client.name_rules(desk.texts.pop("rules-name", ""))

    parts: list[Element] = [caption(head.cut_right(120)[1], _("Your house rules")), *pager]
    for index, (rules, row) in enumerate(zip(page, body.rows(_SHOWN_SETS, 6), strict=False)):
        forget, row = row.cut_right(40, 6)
        use, name = row.cut_right(104, 8)
        take = partial(client.set_rules, rules) if lobby.leading else None
        drop = partial(client.forget_rules, rules.game, rules.name)
        parts += [
            Text(name, rules.name, face=Face.STRONG, elide=True),
            button(f"named/{index}", use, pgettext("saved rules", "Use"), take, size=theme.SMALL),
            button(f"named/{index}/forget", forget, "", drop, "quiet", symbol="cross", tip=_("Forget")),
        ]
    if not kept:
        said = _("Give these settings a name, and they will be here next week.")
        parts.append(Text(body, said, theme.SMALL, theme.MUTED, anchor="top"))
    return (
        *parts,
        field("named/name", foot, desk.entry("rules-name", MAX_NAME, save), _("A name for these settings")),
        button("named/save", keep, pgettext("save the rules", "Keep"), save, size=theme.SMALL),
    )
