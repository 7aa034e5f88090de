"""One match as this phone follows it: what is shown, what is asked, and what has been taught."""

from dataclasses import replace
from functools import partial
from typing import Any

from p2pliar.client.state import MatchState, Question
from p2pliar.games import spec_of
from p2pliar.games.values import Event, Moment, Move
from ui.present.cast import CastList
from ui.present.language import _
from ui.present.playback import Playback
from ui.present.wording import wording_of
from ui.web.app.nodes import Content, Node, button
from ui.web.app.phone import Phone

_LONGEST_NAME = 16


class PhonePlay:
    def __init__(self, phone: Phone, match: MatchState) -> None:
        self.phone = phone
        self.match = match = _with_short_names(match)
        self.spec = spec_of(match.game)
        self.wording = wording_of(match.game)
        self.cast = CastList(match.names, match.me)
        self.asked: Question | None = None
        """The question on screen, which waits until all before it has been shown."""
        self.draft: Any = None
        """The board's half-made answer to it."""
        self.over = False
        self.taught: set[str] = set()
        self.tip = ""
        """The key of the tip on screen. A move puts it away, so that the next one fits the play."""
        self._playback = Playback(self.wording.pause)
        self._answered: int | None = None
        self._reported = -1
        self._confirming: object = None
        self._empty_table = self.spec.begin(len(match.seats), match.options).view(match.me, lambda _: None)

    @property
    def history(self) -> tuple[Moment, ...]:
        return self.match.moments[: self._playback.shown]

    @property
    def event(self) -> Event | None:
        return self.history[-1].event if self._playback.shown else None

    @property
    def view(self) -> Any:
        if self.asked:
            return self.asked.prompt.view
        return next((moment.view for moment in reversed(self.history) if moment.view), self._empty_table)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self.asked.prompt.moves) if self.asked else ()

    @property
    def hints(self) -> bool:
        return self.match.terms.hints

    def follow(self, match: MatchState) -> None:
        self.match, phone, playback = _with_short_names(match), self.phone, self._playback
        while playback.advance(match, phone.now, 1):
            pass
        caught_up = playback.caught_up(match, phone.now)
        if not caught_up:
            phone.wake(playback.until)
        elif self._reported != playback.shown:
            self._reported = playback.shown
            phone.client.shown(playback.shown)
        due = match.question if match.question and match.question.id != self._answered else None
        if not (due and self.asked and due.id == self.asked.id):
            self._ask(due if caught_up else None)
        over = match.result is not None and (caught_up or self.over)
        if over and not self.over:
            self.end_tips()
        self.over = over

    def move_button(self, move: Move | None, *content: Content, look: str = "") -> Node:
        """Greyed out unless the move is on offer."""
        if self.asked is None or move not in self.moves:
            return button("none", None, *content, look=look)
        assert move is not None
        index = self.moves.index(move)
        words = content or self.wording.describe(move, self.view)
        return button(
            f"move/{self.asked.id}/{index}", partial(self._choose, self.asked, index), words, look=look
        )

    def draft_button(self, key: str, draft: object, *content: Content, **style: Any) -> Node:
        """Greyed out for a draft of None."""
        pick = None if draft is None else partial(setattr, self, "draft", draft)
        return button(f"draft/{self.asked and self.asked.id}/{key}", pick, *content, **style)

    def end_tips(self) -> None:
        seen = self.phone.state.settings.tutorials_seen
        if self.match.game not in seen and self.match.me is not None:
            self.phone.client.change_settings(tutorials_seen=(*seen, self.match.game))

    def _ask(self, due: Question | None) -> None:
        self.asked, self.draft = due, None
        if self.phone.sheet is self._confirming:
            self.phone.close()
        if due:
            self.phone.requests["buzz"] = True

    def _choose(self, asked: Question, index: int) -> None:
        def answer() -> None:
            self._answered = asked.id
            self.taught.add(self.tip)
            self.phone.client.answer(asked.id, index)

        move, view = asked.prompt.moves[index], asked.prompt.view
        if warning := self.wording.warning(move, view, self.hints):
            self.phone.confirm(self.wording.confirm(move, view), warning, _("Do it"), answer)
            self._confirming = self.phone.sheet
        else:
            answer()


def _with_short_names(match: MatchState) -> MatchState:
    """The end is kept, since it numbers twins. Names that would become alike stay whole."""
    cut = {
        name: f"{name[: _LONGEST_NAME - 4].rstrip()}…{name[-3:]}" if len(name) > _LONGEST_NAME else name
        for name in (*match.names, *match.peers)
    }
    taken = list(cut.values())
    short = {name: each if taken.count(each) == 1 else name for name, each in cut.items()}
    seats = tuple(replace(seat, name=short[seat.name]) for seat in match.seats)
    return replace(match, seats=seats, peers=tuple(short[name] for name in match.peers))
