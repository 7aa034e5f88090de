"""A recorded match, forwards and back, with every hand open and the bluffs marked."""

from functools import partial

from languages import _, pgettext
from p2pliar.client.state import ReplayState
from p2pliar.games import spec_of
from ui.present.wording import wording_of
from ui.window.desk import Desk
from ui.window.kit import theme
from ui.window.kit.actions import Remember, SceneAction
from ui.window.kit.elements import Box, Control, Element, Elements, Text
from ui.window.kit.forms import Press
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, tag
from ui.window.scene import SceneInput, Sitter
from ui.window.scenes import SCENES
from ui.window.screens.bars import BOTTOM, Tool, bottom_bar, short_names, top_bar
from ui.window.screens.home_past import verdict_tag
from ui.window.screens.rules import rules_tool

_TIMELINE_STOPS = 16


class ReplayScreen:
    def __init__(self, desk: Desk, replay: ReplayState, close: Press) -> None:
        self.replay = replay
        self.spec = spec_of(replay.game)
        self._wording = wording_of(replay.game)
        self._desk = desk
        self._names = short_names(replay.names)
        self._close = close
        self._scene = SCENES[replay.game]
        self._bluffs = {marked.moment: marked.bluff for marked in replay.bluffs}
        self._last = max(0, len(replay.moments) - 1)
        self.at = min(1, self._last)
        self._next_at: float | None = None
        self._local: object = None

    def act(self, action: SceneAction) -> None:
        if isinstance(action, Remember):
            self._local = action.local

    def draw(self, pointed: str | None = None) -> Elements:
        self._roll()
        replay, history = self.replay, self.replay.moments[: self.at + 1]
        view = next((moment.view for moment in reversed(history) if moment.view), None)
        view = view or self.spec.begin(len(replay.names), replay.options).view(None, lambda _slot: None)
        sitters = tuple(Sitter(name, seat in replay.bots) for seat, name in enumerate(replay.names))
        sitting = SceneInput(
            view,
            sitters,
            replay.options,
            None,
            history,
            hints=False,
            local=self._local,
            pointed=pointed,
            replay=True,
        )
        close = Tool("replay/close", _("Close"), "cross", self._close, "escape", _("Close the replay"))
        bar, room = top_bar(
            _("{game} · replay").format(game=_(self.spec.title)),
            [rules_tool(self._desk, replay.game, replay.options), close],
        )
        verdict, room = room.cut_left(112, 16)
        return (
            *bar,
            verdict_tag("replay/verdict", verdict, replay),
            *self._timeline(room.cut_right(20)[1]),
            *self._scene.draw(sitting),
            *self._bottom(self._wording.latest(history, self._names)),
        )

    def _roll(self) -> None:
        if self._next_at is not None and self._desk.now >= self._next_at:
            self.at = min(self._last, self.at + 1)
            pause = max(0.7, self._wording.pause(self.replay.moments[self.at])) + 1.5 * (
                self.at in self._bluffs
            )
            self._next_at = self._desk.now + pause if self.at < self._last else None
        if self._next_at is not None:
            self._desk.wake(self._next_at)

    def _go(self, to: int) -> None:
        self.at, self._next_at = max(0, min(self._last, to)), None

    def _flip_playing(self) -> None:
        self.at = 0 if self.at == self._last else self.at
        self._next_at = self._desk.now if self._next_at is None and self._last else None

    def _timeline(self, rect: Rect) -> Elements:
        count, rect = rect.cut_right(76, 8)
        track = rect.centred(rect.width, 4).moved(0, 6)

        def x_of(moment: int) -> float:
            return track.x + track.width * moment / max(1, self._last)

        marks = {round(x_of(moment) / 4) * 4 for moment in self._bluffs}
        stops = rect.columns(_TIMELINE_STOPS)
        return (
            Box(track, theme.EDGE, 2),
            Box(track.cut_left(x_of(self.at) - track.x)[0], theme.BRASS, 2),
            *(Box(Rect.around((x, track.y - 9), 2, 8), theme.LIE, 1) for x in sorted(marks)),
            Box(Rect.around((x_of(self.at), track.centre[1]), 12, 12), theme.PAPER, 6),
            *(
                Control(
                    f"replay/stop/{index}",
                    stop,
                    (),
                    partial(self._go, round(self._last * index / (_TIMELINE_STOPS - 1))),
                    radius=4,
                )
                for index, stop in enumerate(stops)
            ),
            Text(count, f"{self.at} / {self._last}", theme.TINY, theme.MUTED, align="right"),
        )

    def _bottom(self, said: str) -> Elements:
        bluff = self._bluffs.get(self.at)
        following = min((moment for moment in self._bluffs if moment > self.at), default=None)
        skip, room = BOTTOM.inset(8, 7).cut_right(150, 12)
        transport, room = room.cut_right(226, 16)
        steps: tuple[tuple[str, Press, str, str], ...] = (
            ("start", partial(self._go, 0), "home", _("To the start")),
            ("left", partial(self._go, self.at - 1), "left", pgettext("replay", "Back")),
            ("play" if self._next_at is None else "pause", self._flip_playing, "p", _("Play or pause")),
            ("right", partial(self._go, self.at + 1), "right", pgettext("replay", "Forward")),
            ("end", partial(self._go, self._last), "end", _("To the end")),
        )
        parts: list[Element] = [bottom_bar()]
        for (symbol, press, hotkey, tip), place in zip(steps, transport.columns(5, 4), strict=True):
            parts.append(
                button(
                    f"replay/{hotkey}",
                    place,
                    "",
                    press,
                    "primary" if hotkey == "p" else "plain",
                    symbol=symbol,
                    hotkey=hotkey,
                    tip=tip,
                    first=hotkey == "p",
                )
            )
        onward = None if following is None else partial(self._go, following)
        parts.append(button("replay/bluff", skip, _("Next bluff"), onward, hotkey="b", size=theme.SMALL))
        room = room.inset(6, -3)
        if bluff:
            place, room = room.cut_left(72, 12)
            below, room = room.cut_bottom(21)
            words = self._wording.bluff(bluff, self._names[bluff.seat])
            parts += tag(place.centred(72, 28), pgettext("noun", "Bluff"), theme.LIE, "mask", solid=True)
            parts.append(Text(below, words, theme.SMALL, theme.LIE, smallest=theme.TINY, elide=True))
        return (*parts, Text(room, said, face=Face.STRONG, smallest=theme.TINY, elide=True))
