"""What both referees share: running a game's script, and keeping track of who knows what."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from p2pliar.games.base import GameSpec
from p2pliar.games.requests import Ask, AskSealed, Departure, Request, Tell
from p2pliar.games.values import End, Event, Hidden, Moment, Options, Prompt, Sight, Start

Wait = TypeVar("Wait")


@dataclass(frozen=True)
class Viewpoint:
    """Whose moments to keep: a seat's, a spectator's (no seat), or those with every hand open."""

    seat: int | None = None
    open_hands: bool = False
    with_views: bool = True


class Referee(ABC, Generic[Wait]):
    """Runs a game as a generator that yields whenever it must wait for the outside."""

    def __init__(self, spec: GameSpec, seats: int, options: Options, viewpoint: Viewpoint | None) -> None:
        self.game = spec.begin(seats, options)
        self.moments: list[Moment] = []
        self._start = Start(spec.name, seats, dict(options))
        self._viewpoint = viewpoint
        self._public: dict[Hidden, str] = {}
        self._private: list[dict[Hidden, str]] = [{} for _ in range(seats)]

    @abstractmethod
    def serve(self, request: Request[Any]) -> Generator[Wait, Any, Any]:
        """Answers one request, or raises `Departure`."""

    @abstractmethod
    def open_sight(self, hidden: Hidden) -> str | None:
        """The value behind a handle, if this referee can tell at all."""

    def sight(self, seat: int | None) -> Sight:
        if seat is None:
            return self._public.get
        private = self._private[seat]
        return lambda hidden: private.get(hidden) or self._public.get(hidden)

    def prompt(self, request: Ask[Any] | AskSealed, seat: int) -> Prompt:
        sight = self.sight(seat)
        if isinstance(request, Ask):
            moves = tuple(request.label(choice, sight) for choice in request.choices)
        else:
            moves = tuple(request.label(seat, choice, sight) for choice in request.choices[seat])
        return Prompt(seat, self.game.view(seat, sight), moves)

    def run(self) -> Generator[Wait, Any, End]:
        self._announce(self._start)
        end = yield from self._serve_script()
        self._announce(end)
        return end

    def _serve_script(self) -> Generator[Wait, Any, End]:
        script = self.game.play()
        answer: Any = None
        while True:
            try:
                request = script.throw(answer) if isinstance(answer, Departure) else script.send(answer)
            except StopIteration as stop:
                end: End = stop.value
                return end
            if isinstance(request, Tell):
                self._tell(request)
                answer = None
                continue
            try:
                answer = yield from self.serve(request)
            except Departure as departure:
                answer = departure

    def _announce(self, event: Event) -> None:
        self._tell(Tell(lambda _: event))

    def _tell(self, request: Tell) -> None:
        viewpoint = self._viewpoint
        if viewpoint is not None:
            sight = self.open_sight if viewpoint.open_hands else self.sight(viewpoint.seat)
            view = self.game.view(viewpoint.seat, sight) if viewpoint.with_views else None
            self.moments.append(Moment(request.event(sight), view))
