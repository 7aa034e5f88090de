"""One stay at one table: its lobby, and one match after another."""

import asyncio
import time
from collections.abc import Collection
from dataclasses import replace
from typing import Protocol

from p2pliar.client.config import Config
from p2pliar.client.links import Links
from p2pliar.client.lobby import standing
from p2pliar.client.lobby.chat import ChatRoom
from p2pliar.client.lobby.company import Company
from p2pliar.client.lobby.plan import Plan, filled_with_bots, plan_after
from p2pliar.client.lobby.scores import Scoreboard
from p2pliar.client.messages import Chat, Message, Present
from p2pliar.client.play.papers import Papers, Unfinished, find_unfinished, new_papers, old_papers
from p2pliar.client.play.sitting import Sitting
from p2pliar.client.recognition import Recognition
from p2pliar.errors import UserError
from p2pliar.games.values import is_abandoned
from p2pliar.plain_text import distinct_names
from p2pliar.protocol.charter import Charter
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import Identity
from p2pliar.storage.settings import Settings

TICK = 0.25
LONGEST_LINGER = 5.0


class Home(Protocol):
    """What a session needs of its client."""

    config: Config
    folder: DataFolder
    settings: Settings

    def notice(self, sentence: str) -> None: ...
    def changed(self) -> None: ...
    def lose_table(self, session: "Session", error: Exception) -> None: ...


class Session:
    def __init__(
        self, home: Home, identity: Identity, links: Links, plan: Plan | None = None, *, watch: bool = False
    ) -> None:
        links.refresh()
        self.links = links
        self.company = Company(identity.key, links.table, home.settings.name, time.time_ns(), plan)
        self.company.change(watching=watch)
        self.chat = ChatRoom(identity.key, links.table, time.time_ns())
        self.scoreboard = Scoreboard(identity.key.public)
        self.recognition = Recognition(home.folder, home.notice)
        self.sitting: Sitting | None = None
        self.in_lobby = True
        self._home = home
        self._identity = identity
        self._guest = plan is None
        self._arrived = time.monotonic()
        self.welcomed = plan is not None
        """Whether the leader has taken note of this peer, so that there is a lobby to show."""
        # The match before stays, so that someone who missed its end can still be told.
        self._sittings: dict[bytes, Sitting] = {}
        self._entered: set[bytes] = set()
        self._banned: set[bytes] = set()
        self._closing = False
        self._closed = False
        self._broken = False
        self._holding = False
        self._loop = asyncio.get_running_loop()
        self._timer = self._loop.call_later(0, self._tick)
        self._due = False

    @property
    def playing(self) -> bool:
        return self.sitting is not None and self.sitting.result is None

    @property
    def bot_pause(self) -> float:
        return 0 if self._home.config.unattended else self._home.settings.bot_pause_ms / 1000

    def resume(self, unfinished: Unfinished) -> None:
        self.company.plan, self.company.provisional = plan_after(unfinished.record.charter), True
        self._sit(old_papers(self._home.folder, unfinished, self._identity))

    def set_ready(self, revision: bytes | None) -> None:
        if revision is None:
            self.company.change(ready=b"")
        elif not self.playing:
            self.company.agree(revision)

    def hold_bots(self, held: bool) -> None:
        """Only when nobody else would be kept waiting."""
        self._holding = held
        if self.sitting:
            self.sitting.turns.held = held and len(self.sitting.charter.members) == 1

    def say(self, text: str) -> None:
        if statement := self.chat.say(text, time.monotonic()):
            self.links.broadcast(Chat(statement))

    def to_lobby(self, *, again: bool) -> None:
        if self.sitting is None or self.playing:
            return
        self.in_lobby = True
        offer, last = self.company.offer, self.sitting.charter
        if again and offer and _rules(offer.draft) == _rules(last):
            self.company.agree(offer.revision)

    def settle(self) -> None:
        """Brings everything in line with what has been heard. It may be called at any time."""
        self._due = False
        if self._closed:
            return
        try:
            self._settle(time.monotonic())
        except UserError as error:
            self.broke(error)
        self._home.changed()

    async def close(self) -> None:
        self._closing = True
        deadline = time.monotonic() + LONGEST_LINGER
        while self.sitting and self.sitting.owes_goodbye and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        self._timer.cancel()
        self._closed = True
        for sitting in self._sittings.values():
            await sitting.close()
        self.company.change(gone=True, plan=None, playing=None, ready=b"")
        self._tell(time.monotonic())

    def link_up(self, peer: bytes) -> None:
        for statement in self.company.statements_for(peer):
            self.links.send(peer, Present(statement))
        for match, sitting in self._sittings.items():
            sitting.link_up(peer)
            if sitting.given_up and sitting.charter.peer_with(peer) is not None:
                self._entered.discard(match)  # Someone we gave up on is back.
        self.links_changed()

    def link_down(self, peer: bytes) -> None:
        for sitting in self._sittings.values():
            sitting.feed.forget(peer)

    def links_changed(self) -> None:
        self.links.refresh()
        self._settle_soon()

    def hear(self, peer: bytes, message: Message) -> None:
        if isinstance(message, Present | Chat):
            statement, now = message.statement, time.monotonic()
            if isinstance(message, Present):
                news = self.company.hear(statement, now)
            else:
                news = self.chat.hear(statement, self.company.present, now)
            if news:
                self.links.broadcast(message, skip=(peer, statement.author))
                self._settle_soon()
        elif sitting := self._sittings.get(message.match):
            sitting.hear(peer, message)

    def name_of(self, peer: bytes) -> str:
        presence = self.company.others.get(peer)
        return distinct_names([presence.name])[0] if presence else "a stranger"

    def send(self, peer: bytes, message: Message) -> None:
        self.links.send(peer, message)

    def direct(self) -> Collection[bytes]:
        return self.links.direct()

    def hang_up(self, peer: bytes) -> None:
        self.links.hang_up(peer)

    def notice(self, sentence: str) -> None:
        self._home.notice(sentence)

    def match_changed(self) -> None:
        self._home.changed()

    def match_over(self, sitting: Sitting) -> None:
        if sitting.result and not is_abandoned(sitting.result.why):
            self.scoreboard.count(sitting.charter, sitting.result.winners)
        self._settle_soon()

    def broke(self, error: Exception) -> None:
        if not self._broken:
            self._broken = True
            self._home.lose_table(self, error)

    def _tick(self) -> None:
        self._timer = self._loop.call_later(TICK, self._tick)
        self.settle()

    def _settle_soon(self) -> None:
        if not self._due:
            self._due = True
            self._loop.call_soon(self.settle)

    def _settle(self, now: float) -> None:
        company, links = self.company, self.links
        company.settle(links.reachable, now)
        if not links.networked and company.plan and (company.plan.free or not company.plan.elastic):
            # Nobody can come to take a free seat.
            company.plan = replace(
                filled_with_bots(company.plan, self._home.settings.bot_level), elastic=True
            )
            company.settle((), now)
        if not (self._closing or self._broken):
            self._check_welcome(now)
            if not self.playing and not (self._home.config.unattended and self.sitting):
                self._find_match(now)
        if company.me.playing and self.sitting and self.sitting.result and self.sitting.result.settled:
            company.change(playing=None)
        self._tell(now)
        self._tend_links()
        for sitting in self._sittings.values():
            begun = sitting.status is not None and sitting.status.begun
            sitting.reach(
                standing.taking_part(company, links.reachable, sitting.charter) if begun else links.reachable
            )
            sitting.tick()
        if self.sitting and self.playing:
            self.sitting.papers.note_addresses(links.book)

    def _tell(self, now: float) -> None:
        if self.links.networked and (statement := self.company.news(now)):
            self.links.broadcast(Present(statement))

    def _check_welcome(self, now: float) -> None:
        plan, me = self.company.plan, self.company.me.key
        if (
            plan
            and me in plan.removed
            and not (self.playing and self.sitting and self.sitting.peer is not None)
        ):
            raise standing.removed()
        self.welcomed |= plan is not None and me in plan.line
        if not self.welcomed and now - self._arrived > standing.LOBBY_PATIENCE:
            raise standing.never_let_in()

    def _find_match(self, now: float) -> None:
        company, unattended = self.company, self._home.config.unattended
        charter = company.agreed_match(now)
        if charter is None and unattended and company.offer:
            company.agree(company.offer.revision)
            charter = company.agreed_match(now)
        running = company.running_match()
        if running is None and self.sitting and self.sitting.given_up and not self.in_lobby:
            running = self.sitting.charter
        if charter:
            self.links.keep(standing.worth_keeping(company) | {member.key for member in charter.members})
            self._sit(new_papers(self._home.folder, charter, self._identity, self.links.book))
            self.recognition.remember(charter)
        elif running and running.match_id not in self._entered:
            self._arrive_at(running)
        elif unattended and self._guest and self.welcomed:
            standing.insist_on_a_seat(company, self.links.reachable)

    def _arrive_at(self, charter: Charter) -> None:
        folder, me = self._home.folder, self.company.me
        if unfinished := find_unfinished(folder, charter, self._identity):
            self._sit(old_papers(folder, unfinished, self._identity))
            return
        if not me.watching and self._home.config.unattended:
            raise standing.too_late()
        if not me.watching:
            self._home.notice(
                "A match is under way. You watch this one, and get a seat in the next if one is free."
            )
        self._sit(new_papers(folder, charter, self._identity, None))

    def _sit(self, papers: Papers) -> None:
        last, charter = self.sitting, papers.charter
        self.sitting = Sitting(papers, self._identity.key, self._home.config, self)
        running = {match: each for match, each in self._sittings.items() if each is last or each.running}
        self._sittings = running | {charter.match_id: self.sitting}
        self._entered.add(charter.match_id)
        self.in_lobby, self.welcomed = False, True
        self.company.enter(charter)
        self.hold_bots(self._holding)

    def _tend_links(self) -> None:
        company = self.company
        if company.plan is None:
            return
        members = (
            {each.key for each in self.sitting.charter.members} if self.sitting and self.playing else set()
        )
        self.links.keep(standing.worth_keeping(company) | members)
        # A leader is not trusted to cut a player off from a running match.
        for key in set(company.plan.removed) - members - self._banned:
            self._banned.add(key)
            self.links.hang_up(key, ban=True)
        self.links.announce(company.plan, self.playing)


def _rules(charter: Charter) -> object:
    return charter.game, charter.settings, charter.terms
