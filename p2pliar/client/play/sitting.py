"""One match on the client's loop: it ties the engine to the links and the clock, and sees it to its end."""

import asyncio
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from crypto.signing import SigningKey
from p2pliar.client.config import Config
from p2pliar.client.messages import Batch, Done, Have, Hurry, Message
from p2pliar.client.play.engine import Engine, Report, place_of
from p2pliar.client.play.feed import Feed
from p2pliar.client.play.inbox import Inbox
from p2pliar.client.play.notes import Notes
from p2pliar.client.play.papers import Papers
from p2pliar.client.play.patience import Counsel, Patience
from p2pliar.client.play.turns import Turns
from p2pliar.client.play.view import MatchPainter, abandoned_result, decided_result
from p2pliar.client.replays import marked_bluffs
from p2pliar.client.state import MatchState, Result
from p2pliar.games.values import Moment
from p2pliar.log.match import Match
from p2pliar.log.player import Player
from p2pliar.log.status import Status
from p2pliar.referee.base import Viewpoint

RELAY_DELAY = 0.5
SEED_WAIT = 10.0


class Host(Protocol):
    """What a sitting needs of its table."""

    @property
    def bot_pause(self) -> float: ...
    def send(self, peer: bytes, message: Message) -> None: ...
    def direct(self) -> Collection[bytes]: ...
    def hang_up(self, peer: bytes) -> None: ...
    def notice(self, sentence: str) -> None: ...
    def match_changed(self) -> None: ...
    def match_over(self, sitting: "Sitting") -> None: ...
    def broke(self, error: Exception) -> None: ...


class Sitting:
    def __init__(self, papers: Papers, key: SigningKey, config: Config, host: Host) -> None:
        self.papers = papers
        self.charter = charter = papers.charter
        self.peer = charter.peer_with(key.public) if papers.ticket else None
        self.feed = Feed(charter.match_id, host.send)
        self.notes = Notes(papers, host.notice)
        self.result: Result | None = None
        self.resigned = False
        self.patience = Patience(self.peer, config.drop_after, charter.terms.turn_clock, time.monotonic())
        self._config = config
        self._host = host
        self._loop = asyncio.get_running_loop()
        self._painter = MatchPainter(charter, self.peer)
        viewpoint = Viewpoint(self._painter.me, with_views=not config.unattended)
        seed = papers.ticket.seed if papers.ticket else None
        match = Player(charter, key, seed, viewpoint) if seed else Match(charter, viewpoint)
        self._engine = Engine(match, papers.journal, self, self._post)
        self.turns = Turns(charter, self._engine, config.autoplay)
        self._report: Report | None = None
        self._counsel = Counsel()
        self._reachable: frozenset[int] = frozenset()
        self._inbox = Inbox({member.key for member in charter.members}, self._engine.receive)
        self._ended_at = 0.0
        self._finishing = False
        self._stopped = asyncio.Event()
        self._relay_timer: asyncio.TimerHandle | None = None
        self._bot_timer: asyncio.TimerHandle | None = None
        if seed and papers.saved is None:
            self._engine.go_live()
        self._engine.start(papers.saved or ())
        papers.saved = None

    @property
    def status(self) -> Status | None:
        return self._report.status if self._report else None

    @property
    def running(self) -> bool:
        return not self._stopped.is_set()

    @property
    def given_up(self) -> bool:
        """Whether it ended undecided, and its record is free to be opened again."""
        return self.result is not None and self.result.resumable and not self.running

    @property
    def departed(self) -> bool:
        return self.status is not None and self.peer not in self.status.roster

    @property
    def owes_goodbye(self) -> bool:
        """Whether the others still need something that takes this peer only a moment."""
        if self.result:
            return not self.result.settled or (self.feed.done and self.feed.needed)
        leaving = self.resigned or (self.status is not None and self.status.voting)
        return leaving and not self.departed and not self._counsel.absent

    def view(self) -> MatchState:
        can_resign = self.peer is not None and not (self.result or self.resigned or self.departed)
        return self._painter.paint(
            self._report,
            self._reachable,
            self._counsel,
            self.patience.since,
            question=self.turns.question,
            notes=self.notes.shown,
            can_resign=can_resign,
            result=self.result,
        )

    def link_up(self, peer: bytes) -> None:
        if self._report:
            self.feed.greet(peer)

    def hear(self, peer: bytes, message: Have | Batch | Hurry | Done) -> None:
        if self._report is None:
            return  # Every link is greeted once the saved entries are in.
        if isinstance(message, Have):
            self.feed.hear_have(peer, message)
            self._relay_soon()
        elif isinstance(message, Hurry):
            self.feed.hear_hurry(peer, message.on)
        elif isinstance(message, Done):
            self.feed.hear_done(peer)
        elif self.running:
            entries = self.feed.hear_batch(peer, message)
            informed = message.caught_up and (self.peer is None or self.charter.peer_with(peer) is not None)
            then = self._engine.go_live if informed else None
            if (entries or then) and not self._inbox.offer(peer, entries, then):
                self._host.hang_up(peer)  # An honest peer is redialled, and sends what is missing.

    def reach(self, keys: Collection[bytes]) -> None:
        members = enumerate(self.charter.members)
        self._reachable = frozenset(peer for peer, member in members if member.key in keys)
        direct = self._host.direct()
        self.feed.ask_for_hurry(any(self.charter.members[peer].key not in direct for peer in self._reachable))

    def resign(self) -> None:
        if self.peer is not None and not (self.result or self.departed):
            self.resigned = True
            self.turns.end()
            self._engine.act(None, Player.resign)

    def tick(self) -> None:
        status, now = self.status, time.monotonic()
        if status is None or self._finishing:
            return
        if status.end:
            self._await_seeds(status, now)
            return
        live = self._report is not None and self._report.live
        self._counsel = counsel = self.patience.observe(status, self._reachable, now, live=live)
        if counsel.give_up:
            self._give_up(counsel.give_up)
        elif live:
            self._follow(counsel, status, now)

    async def close(self) -> None:
        if self.status and self.status.end and self.result and not self.result.settled:
            self._engine.finish(reveal=False)
        else:
            self._engine.stop()
        self._finishing = True
        await self._stopped.wait()
        for timer in (self._relay_timer, self._bot_timer):
            if timer:
                timer.cancel()
        self.feed.flush()
        self.notes.save()
        if self.departed or (self.resigned and self.status and self.status.voting):
            self.papers.tear_up_ticket()

    def reported(self, report: Report) -> None:
        first, self._report = self._report is None, report
        self.feed.add(report.fresh, urgent=report.own)
        self._relay_soon()
        if first:
            for peer in self._host.direct():
                self.feed.greet(peer)
        if not report.live and set(report.status.roster) == {self.peer}:
            self._engine.go_live()
        if not (self.result or self.resigned):
            self.turns.follow(report, time.monotonic())
        if report.status.end and self.result is None:
            self._ended_at = time.monotonic()
            self._engine.go_live()
            self._conclude(decided_result(self.charter, report.status.end, self.papers.journal.path))
        self.tick()
        self._host.match_changed()

    def sealed(self) -> None:
        assert self.result is not None
        self.feed.finish()
        self.papers.tear_up_ticket()
        self.result = replace(self.result, settled=True)
        self._host.match_changed()

    def opened(self, moments: tuple[Moment, ...]) -> None:
        assert self.result is not None and self.status is not None
        revealing = self._painter.closed_hands(self.status.seeds_missing)
        bluffs = marked_bluffs(self.charter.spec, moments)
        self.result = replace(self.result, revealing=revealing, opened=moments, bluffs=bluffs)
        self._host.match_changed()

    def broke(self, error: Exception) -> None:
        self._host.broke(error)

    def stopped(self) -> None:
        self._stopped.set()

    def _post(self, call: Callable[..., None], *arguments: object) -> None:
        # The hands may still be opening when the client has closed.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(call, *arguments)

    def _follow(self, counsel: Counsel, status: Status, now: float) -> None:
        if self.peer not in status.roster:
            return
        for peer, why in counsel.drops:
            if (self.peer, peer) not in status.wishes:
                self._wish_drop(status, peer, why)
        if counsel.new_ballot:
            self._engine.act(None, Player.ballot_timed_out)
        if counsel.clock_out and self.turns.run_out_of_time():
            self._host.notice("Your time ran out, so a move was made for you.")
        if self._bot_timer:
            self._bot_timer.cancel()
        if (delay := self.turns.move_bots(self._host.bot_pause, now)) is not None:
            self._bot_timer = self._loop.call_later(delay, self.tick)

    def _wish_drop(self, status: Status, peer: int, why: str) -> None:
        self._engine.act(place_of(status), lambda player: player.wish_drop(peer, why))

    def _await_seeds(self, status: Status, now: float) -> None:
        """A peer that has just lost its link gets a moment to come back for the result."""
        gone = not any(peer in self._reachable or peer == self.peer for peer in status.seeds_missing)
        wait = min(SEED_WAIT, self._config.drop_after) if gone else SEED_WAIT
        if not status.seeds_missing or self.papers.journal.sealed or now - self._ended_at >= wait:
            self._finishing = True
            self._engine.finish(reveal=not (self._config.unattended or self.charter.terms.sealed))

    def _give_up(self, reason: str) -> None:
        self._finishing = True
        self._engine.stop()
        resumable = self.papers.ticket is not None and not self.departed
        result = abandoned_result(reason, self.papers.journal.path, resumable)
        self._conclude(replace(result, unreached=not self.patience.met_anyone))

    def _conclude(self, result: Result) -> None:
        self.result, self._counsel = result, Counsel()
        self.turns.end()
        self._host.match_over(self)

    def _relay_soon(self) -> None:
        if self._relay_timer is None and self.feed.behind:
            self._relay_timer = self._loop.call_later(RELAY_DELAY, self._relay)

    def _relay(self) -> None:
        self._relay_timer = None
        self.feed.flush()
        self._relay_soon()
