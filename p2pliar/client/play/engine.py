"""Runs a match's log on a thread of its own, so that proofs, bots and the disk never hold up the links.

Nothing leaves this thread before it is in the record, and this peer's own entries are on disk by then.
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from queue import SimpleQueue
from random import SystemRandom
from typing import Protocol, TypeAlias

from p2pliar.bots import decide, strategy_of
from p2pliar.games.values import Moment, Prompt
from p2pliar.log.match import Match
from p2pliar.log.player import Player
from p2pliar.log.status import Status
from p2pliar.storage.documents import StorageError
from p2pliar.storage.journal import Journal

Place: TypeAlias = tuple[int, int]


def place_of(status: Status) -> Place:
    return status.epoch, status.step


@dataclass(frozen=True)
class Report:
    fresh: tuple[bytes, ...]
    own: bool
    """Whether this peer signed any of the fresh entries."""
    status: Status
    asked: tuple[int, ...]
    """The seats that the step asks for a move, whether or not they have made it."""
    prompts: tuple[Prompt, ...]
    moments: tuple[Moment, ...]
    history: int
    backlog: int
    live: bool


class Listener(Protocol):
    def reported(self, report: Report) -> None: ...
    def sealed(self) -> None: ...
    def opened(self, moments: tuple[Moment, ...]) -> None: ...
    def broke(self, error: Exception) -> None: ...
    def stopped(self) -> None: ...


class Engine:
    """Its methods queue work and return. `post` runs a call on the listener's own thread."""

    def __init__(self, match: Match, journal: Journal, listener: Listener, post: Callable[..., None]) -> None:
        self._match = match
        self._player = match if isinstance(match, Player) else None
        self._journal = journal
        self._listener = listener
        self._post = post
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._moments: tuple[Moment, ...] = ()
        self._source: Sequence[Moment] = match.moments
        self._history = 0
        self._backlog = 0
        self._live = False
        self._stopping = False
        self._revealing = False

    def start(self, saved: Sequence[bytes]) -> None:
        threading.Thread(target=self._run, args=(saved,), name="engine", daemon=True).start()

    def stop(self) -> None:
        self._stopping = True
        self._jobs.put(lambda: None)

    def receive(self, entries: Sequence[bytes], then: Callable[[], None]) -> None:
        def job() -> None:
            self._take(entries)
            self._post(then)

        self._jobs.put(job)

    def go_live(self) -> None:
        """Until now it only listened: the others may hold an entry of ours that our own record lost."""

        def job() -> None:
            if not self._live:
                self._live, self._backlog = True, len(self._match.moments)

        self._jobs.put(job)

    def choose(self, place: Place, seat: int, index: int) -> None:
        self._answer(place, seat, lambda _: index)

    def think(self, place: Place, seat: int, level: str) -> None:
        game = self._match.charter.game
        self._answer(place, seat, lambda prompt: decide(strategy_of(game, level), prompt, SystemRandom()))

    def act(self, place: Place | None, action: Callable[[Player], None]) -> None:
        """Skipped if the match has moved on from `place` meanwhile."""

        def job() -> None:
            if self._player and place in (None, place_of(self._player.status)):
                action(self._player)

        self._jobs.put(job)

    def finish(self, *, reveal: bool) -> None:
        def job() -> None:
            self._live = True
            self._save()
            while self._speak():
                pass
            self._journal.seal()
            self._post(self._listener.sealed)
            self._stopping, self._revealing = True, reveal

        self._jobs.put(job)

    def _answer(self, place: Place, seat: int, pick: Callable[[Prompt], int]) -> None:
        def action(player: Player) -> None:
            for prompt in player.prompts():
                if prompt.seat == seat:
                    player.choose(seat, pick(prompt))

        self.act(place, action)

    def _run(self, saved: Sequence[bytes]) -> None:
        try:
            try:
                self._serve(saved)
            finally:
                self._journal.close()
                self._post(self._listener.stopped)
            if self._revealing:
                self._post(self._listener.opened, tuple(self._match.opened()))
        except Exception as error:
            self._post(self._listener.broke, error)

    def _serve(self, saved: Sequence[bytes]) -> None:
        self._take(saved)
        if self._stopping:
            return
        if tuple(self._match.take_fresh()) != tuple(saved):
            # Playing on could mean signing again, and differently, what is in the part that was refused.
            raise StorageError(
                f"{self._journal.path} holds entries that this version refuses, so it cannot be resumed. "
                "Use the version that played it, or run `p2pliar audit` on it."
            )
        self._report(tuple(saved), own=False)
        spoke = False
        while not self._stopping:
            # Only what has come so far, so that a flood cannot keep this peer from speaking.
            jobs = [] if spoke else [self._jobs.get()]
            jobs += [self._jobs.get() for _ in range(self._jobs.qsize())]
            for job in jobs:
                if not self._stopping:
                    job()
            if jobs and not self._stopping:
                self._save()
            spoke = not self._stopping and self._speak()

    def _take(self, entries: Sequence[bytes]) -> None:
        for entry in entries:
            if not self._stopping:
                self._match.receive(entry)

    def _speak(self) -> bool:
        spoke = self._live and self._player is not None and self._player.speak()
        if spoke:
            self._save()
        return spoke

    def _save(self) -> None:
        fresh = tuple(self._match.take_fresh())
        own = self._player is not None and any(map(self._player.is_own, fresh))
        if fresh:
            self._journal.append(fresh, durable=own)
        self._report(fresh, own=own)

    def _report(self, fresh: tuple[bytes, ...], *, own: bool) -> None:
        self._follow_moments()
        prompts = self._player.prompts() if self._player and self._live else ()
        backlog = min(self._backlog, len(self._moments)) if self._live else len(self._moments)
        status, asked = self._match.status, self._seats_asked()
        report = Report(fresh, own, status, asked, prompts, self._moments, self._history, backlog, self._live)
        self._post(self._listener.reported, report)

    def _seats_asked(self) -> tuple[int, ...]:
        step = self._match.chain.main.step
        return step.seats_asked if step else ()

    def _follow_moments(self) -> None:
        source, known = self._match.moments, len(self._moments)
        if source is not self._source or len(source) < known:
            self._history += tuple(source[:known]) != self._moments
        elif len(source) == known:
            return
        self._source, self._moments = source, tuple(source)
