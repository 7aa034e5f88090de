"""The first screen: the games, tables to join, and past matches."""

from functools import partial

from p2pliar.games import GAME_NAMES, all_specs, spec_of
from ui.present.language import _
from ui.window.desk import Context
from ui.window.kit import brand, theme
from ui.window.kit.elements import Box, Control, Element, Elements, Glow, Text
from ui.window.kit.forms import paged
from ui.window.kit.geometry import STAGE, Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar, button, panel
from ui.window.paint.typeset import width_of
from ui.window.scenes import SCENES
from ui.window.screens.bars import Tool, tools
from ui.window.screens.home_past import past_panel
from ui.window.screens.home_tables import tables_panel
from ui.window.screens.rules import rules_tool
from ui.window.screens.settings import open_settings, settings_tool
from ui.window.screens.setup import SetupDialog
from ui.window.screens.standings import standings_screen

_GAMES_IN_A_ROW = 3


def home(context: Context) -> Elements:
    if context.state.season:
        return standings_screen(context, context.state.season)
    head, rest = STAGE.inset(40, 28).cut_top(72, 22)
    games, rest = rest.cut_top(340, 20)
    joining, past = rest.columns(2, 20)
    above = Rect(games.x, games.y - 30, games.width, 28)
    shown, pager = paged(context.desk, "games", all_specs(), _GAMES_IN_A_ROW, above, wheel=False)
    parts: list[Element] = [*pager]
    for number, (spec, rect) in enumerate(zip(shown, games.columns(_GAMES_IN_A_ROW, 20), strict=False), 1):
        parts += _game(context, rect, spec.name, str(number))
    return (*parts, *tables_panel(context, joining), *past_panel(context, past), *_head(context, head))


def _head(context: Context, rect: Rect) -> Elements:
    settings = context.state.settings
    mark, rest = rect.cut_left(72, 18)
    words, rest = rest.cut_left(300)
    name, motto = words.moved(0, -4).cut_top(50, 8)
    game = settings.last_game if settings.last_game in GAME_NAMES else all_specs()[0].name
    chip, rest = rest.centred(rest.width, 44).cut_right(
        min(260, width_of(settings.name, theme.BODY, Face.STRONG) + 68), 12
    )
    standings = Tool(
        "standings",
        _("Standings"),
        "crown",
        context.client.show_standings,
        "f5",
        _("Who is best, and a recap"),
    )
    controls = tools(rest.inset(0, 4), [standings, rules_tool(context.desk, game), settings_tool(context)])[0]
    face, room = chip.inset(6).cut_left(32, 10)
    look = (
        Box(chip, theme.PANEL, 22, theme.EDGE),
        *avatar(face, 0, settings.name),
        Text(room.cut_right(10)[1], settings.name, face=Face.STRONG, elide=True),
    )
    return (
        *brand.badge(mark),
        *brand.wordmark(name),
        Text(motto.cut_top(20)[0], _("Everybody lies. Nobody deals."), theme.BODY, theme.MUTED, Face.ITALIC),
        *controls,
        Control("name", chip, look, partial(open_settings, context), tip=_("Change your name"), radius=22),
    )


def _game(context: Context, rect: Rect, game: str, hotkey: str) -> Elements:
    spec, desk = spec_of(game), context.desk
    cloth, rest = rect.inset(10).cut_top(166, 10)
    foot, rest = rest.inset(10, 0).moved(0, -8).cut_bottom(theme.CONTROL_HEIGHT, 6)
    heading, blurb = rest.moved(0, 8).cut_top(34, 2)
    counts = spec.seat_counts(spec.defaults)
    players = _("{fewest}–{most} players") if len(counts) > 1 else _("{most} players")
    alone, friends = foot.cut_left(196, theme.GAP)

    def opener(*, alone: bool) -> None:
        desk.open(SetupDialog(context, game, alone=alone))

    first = game == context.state.settings.last_game and not context.state.resumable
    return (
        panel(rect),
        Box(cloth, theme.mixed(theme.FELT, theme.FELT_DEEP, 0.5), 8, fill_below=theme.FELT_DEEP),
        Glow(cloth, theme.faded(theme.TRUTH, 0.24)),
        *SCENES[game].emblem(cloth.centred(300, 150)),
        Text(heading, _(spec.title), theme.HEADING, face=Face.SERIF),
        Text(
            heading,
            players.format(fewest=counts[0], most=counts[-1]),
            theme.SMALL,
            theme.MUTED,
            align="right",
        ),
        Text(
            blurb.cut_top(42)[0], _(spec.blurb), theme.SMALL, theme.MUTED, anchor="top", smallest=theme.TINY
        ),
        button(
            f"play/{game}",
            alone,
            _("Play against bots"),
            partial(opener, alone=True),
            "primary",
            hotkey=hotkey,
            first=first,
        ),
        button(f"host/{game}", friends, _("Open a table"), partial(opener, alone=False)),
    )
