"""One match as this phone follows it: what is shown, what is asked, and what has been taught."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from p2pliar.client.state import MatchState, Question
from p2pliar.games import spec_of
from p2pliar.games.values import Event, Moment, Move
from ui.present.cast import CastList, short_names
from ui.present.language import _
from ui.present.playback import Playback
from ui.present.tips import Tips
from ui.present.wording import Teaching, wording_of
from ui.web.app.nodes import Content, Node, button
from ui.web.app.phone import Phone

_LONGEST_NAME = 16


class PhonePlay:
    def __init__(
        self, phone: Phone, match: MatchState, teachings: Callable[["PhonePlay"], Iterable[Teaching]]
    ) -> None:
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
        self.guide = phone.guide
        """Set if the match is a staged one, which no client knows of."""
        self.lesson: Teaching | None = None
        self.tips = Tips(match.game, phone.state.settings, phone.client.change_settings)
        self._teachings = teachings
        self._taught: set[str] = set()
        self._playback = Playback(self.wording.pause, patient=self.guide is not None)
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
    def committed(self) -> Move | None:
        return None if self.asked else self._playback.committed

    @property
    def hints(self) -> bool:
        return self.match.terms.hints

    def follow(self, match: MatchState) -> None:
        self.match, phone, playback = _with_short_names(match), self.phone, self._playback
        while not self.lesson and playback.advance(match, phone.now, 0 if match.sidelines.skipping else 1):
            self.lesson = self._next_lesson()
        caught_up = playback.caught_up(match, phone.now)
        if not caught_up and not self.lesson:
            phone.wake(playback.until)
        elif caught_up and self._reported != playback.shown:
            self._reported = playback.shown
            phone.client.shown(playback.shown)
        due = match.question if match.question and match.question.id != self._answered else None
        if not (due and self.asked and due.id == self.asked.id):
            self._ask(due if caught_up else None)
        self.lesson = self.lesson or self._next_lesson()
        over = match.result is not None and (caught_up or self.over) and not self.lesson
        if over and not self.over and self.guide:
            phone.client.change_settings(tutorials_seen=self.guide.seen(phone.state.settings))
        self.over = over

    def move_button(self, move: Move | None, *content: Content, look: str = "") -> Node:
        """Greyed out unless the move is on offer."""
        if self.asked is None or move not in self.moves:
            return button("none", None, *content, look=look)
        assert move is not None
        index = self.moves.index(move)
        words = content or self.wording.describe(move, self.view)
        return button(
            f"move/{self.asked.id}/{index}",
            partial(self._choose, self.asked, index),
            words,
            look=f"{look}.{self.cue(move)}",
        )

    def draft_button(self, key: str, draft: object, *content: Content, **style: Any) -> Node:
        """Greyed out for a draft of None."""
        pick = None if draft is None else partial(setattr, self, "draft", draft)
        return button(f"draft/{self.asked and self.asked.id}/{key}", pick, *content, **style)

    def cue(self, move: Move) -> str:
        """The class of what the guide points at."""
        return "cued" * bool(self.guide and self.guide.accepts(move))

    def learn(self, key: str) -> None:
        self._taught.add(key)
        self.lesson = None

    def _next_lesson(self) -> Teaching | None:
        fitting = self._teachings(self) if self.guide and self._playback.shown else ()
        return next((each for each in fitting if each.key not in self._taught), None)

    def _ask(self, due: Question | None) -> None:
        self.asked, self.draft = due, None
        if self.phone.sheet is self._confirming:
            self.phone.close()
        if due:
            self.phone.requests["buzz"] = True

    def _choose(self, asked: Question, index: int) -> None:
        def answer() -> None:
            self._answered = asked.id
            self._playback.commit(move)
            if not self.guide:
                self.tips.answered(asked.prompt.moves)
            (self.guide or self.phone.client).answer(asked.id, index)

        move, view = asked.prompt.moves[index], asked.prompt.view
        if self.guide and not self.guide.accepts(move):
            self.phone.toast(self.guide.refusal)
        elif warning := self.wording.warning(move, view, self.hints):
            self.phone.confirm(self.wording.confirm(move, view), warning, _("Do it"), answer)
            self._confirming = self.phone.sheet
        else:
            answer()


def _with_short_names(match: MatchState) -> MatchState:
    def shorten(start: str) -> str:
        return f"{start[: _LONGEST_NAME - 1].rstrip()}…" if len(start) > _LONGEST_NAME else start

    names = (*match.names, *match.peers)
    short = dict(zip(names, short_names(names, shorten), strict=True))
    seats = tuple(replace(seat, name=short[seat.name]) for seat in match.seats)
    return replace(match, seats=seats, peers=tuple(short[name] for name in match.peers))
