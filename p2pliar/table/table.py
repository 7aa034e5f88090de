"""One stay at one table: its lobby, and one match after another."""

from collections.abc import Callable
from dataclasses import replace

from crypto.signing import SigningKey, fingerprint
from p2pliar.games.decks import OwnDeck
from p2pliar.games.values import is_abandoned
from p2pliar.protocol.charter import Charter
from p2pliar.protocol.wire import Malformed
from p2pliar.table.decks.cards import TableCards
from p2pliar.table.effects import Announce, Effect, Fail, Left, Notify, WakeAt, WarnOlder
from p2pliar.table.events import (
    Command,
    LinkDown,
    LinkUp,
    Loaded,
    MatchEvent,
    Reached,
    Received,
    TableEvent,
    Tick,
)
from p2pliar.table.link_care import LinkCare
from p2pliar.table.links import LinkLimits, Links
from p2pliar.table.lobby import admission
from p2pliar.table.lobby.chat import ChatRoom
from p2pliar.table.lobby.devices import Device
from p2pliar.table.lobby.lobby import Lobby
from p2pliar.table.lobby.plan import Plan, filled_with_bots, plan_after
from p2pliar.table.lobby.talk import Talk
from p2pliar.table.match.matches import Matches
from p2pliar.table.match.running import RunningMatch
from p2pliar.table.messages import DeckPage, DeckWanted, PlayedHere, Said, Signalled, Stock
from p2pliar.table.party.evening import Evening
from p2pliar.table.party.party import Party
from p2pliar.table.party.signals import Signals
from p2pliar.table.setup import Preferences, TournamentFormat
from p2pliar.table.tournament.door import charter_from, charter_in
from p2pliar.table.tournament.running import RunningTournament
from p2pliar.tournament.charter import TournamentCharter

TICK = 1.0
LONGEST_GOODBYE = 5.0


class Table:
    """All but `handle` is for a `Command` to call. The first opens, rejoins, or is `lobby.ask_to_be`."""

    def __init__(
        self,
        key: SigningKey,
        table: bytes,
        preferences: Preferences,
        counter: int,
        random: Callable[[int], bytes],
        now: float,
        served_by: bytes | None = None,
    ) -> None:
        """`table` is the table's id on the network, and is empty for a player alone with bots.

        Only a phone has `served_by`.
        """
        self.now = now
        self.preferences = preferences
        self.lobby = Lobby(key, table, preferences.name, counter, random)
        self.links = Links(self._emit, self.lobby.speaks_version_2)
        self.chat = ChatRoom(key, table, counter)
        self.talk = Talk(self.lobby, self.chat, self.links, self._emit)
        self.matches = Matches(key, self.links, self._emit)
        signals = Signals(key, table, counter, random)
        self.party = Party(signals, self.lobby, self.chat, self.matches, self.links, self._emit)
        self.evening = Evening(self.lobby, self.matches, self.links, table, self._emit)
        self.tournament: RunningTournament | None = None
        """If there is one, it and not the lobby says which matches are played."""
        self.alone = not table
        self.cards = TableCards(self.lobby, self.links, self._emit)
        self.in_lobby = True
        self.welcomed = False
        """Whether the leader has taken note of this peer, so that there is a lobby to show."""
        self._key = key
        self._served_by = served_by
        self._bots_held = False
        self._random = random
        self._effects: list[Effect] = []
        self._guest = True
        self._seeking = False
        """It has come back for a match, which only the others can name."""
        self._unwelcome = (now + admission.LET_IN_WAIT, Fail("not-let-in"))
        self._link_care = LinkCare(self.lobby, self._emit)
        self._settle_at = now
        self._wake_at: float | None = None
        self._leave_by: float | None = None
        self._left = False

    def handle(self, event: TableEvent, now: float) -> list[Effect]:
        self.now = now
        if not self._left:
            self._take(event)
            self._advance(ticked=isinstance(event, Command | Tick))
        effects, self._effects = self._effects, []
        return effects

    def open(self, plan: Plan, party: bool = False, deck: OwnDeck | None = None) -> None:
        self.cards.hold(deck)
        self.lobby.house = replace(self.lobby.house, party=party)
        self.lobby.plan, self.welcomed, self._guest = plan, True, False
        self.lobby.settle((), self.now)
        if self.alone and self.lobby.offer:
            self.lobby.agree(self.lobby.offer.revision)

    def rejoin(self, charter: Charter | None) -> None:
        """With no charter, the record was past reading, and the others must say what is being played."""
        if charter is None:
            wait = max(admission.LET_IN_WAIT, self.preferences.drop_after)
            self._seeking, self._guest = True, False
            self._unwelcome = (self.now + wait, Fail("nobody-there"))
            return
        self.lobby.plan, self.lobby.provisional, self._guest = plan_after(charter), True, False
        self.lobby.ask_to_be(
            "witness" if charter.peer_with(self.lobby.me.key) in charter.witnesses else "player"
        )
        self._enter(charter)

    def organise(self, wanted: TournamentFormat) -> None:
        """Makes a tournament of the table that has just been opened."""
        self.join_tournament(charter_from(self.lobby, wanted, self._random(32)))

    def join_tournament(self, charter: TournamentCharter, *, returning: bool = False) -> None:
        parts = self.lobby, self.links, self.matches, self.preferences, self._emit
        self.tournament = RunningTournament(charter, self._key, *parts)
        self.tournament.open(self._random(32))
        self.welcomed |= returning

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        if self.tournament:
            self.tournament.preferences = preferences
        self.lobby.change(name=preferences.name)

    def set_ready(self, revision: bytes | None) -> None:
        if revision is None:
            self.lobby.change(ready=b"")
        elif not self.matches.playing:
            self.lobby.agree(revision)

    def hold_bots(self, held: bool) -> None:
        self._bots_held = held

    def to_lobby(self, *, again: bool) -> None:
        last, offer = self.matches.current, self.lobby.offer
        if self.tournament:
            self.tournament.attendance.watch(None)
        if last is None or self.matches.playing or self.tournament:
            return
        self.in_lobby = True
        self.lobby.take_stance(back_from=last.charter.match_id)
        if last.given_up:
            last.close()
        if again and offer and _rules(offer.draft) == _rules(last.charter):
            self.lobby.agree(offer.revision)

    def leave(self) -> None:
        """`Left` follows once the others have what they need of this peer."""
        if self._leave_by is None:
            self._leave_by = self.now + LONGEST_GOODBYE

    def _emit(self, effect: Effect) -> None:
        if isinstance(effect, Fail):
            if self._leave_by is not None:
                return
            self._leave_by = self.now
        self._effects.append(effect)

    def _take(self, event: TableEvent) -> None:
        taken = self.tournament is not None and self.tournament.take(event, self.now)
        match event:
            case Command():
                event.apply(self)
                self._settle_at = self.now
            case Tick():
                self._wake_at = None
            case Received():
                self._hear(event.peer, event.data)
            case LinkUp():
                self.links.direct[event.peer] = LinkLimits()
                self.talk.introduce(event.peer)
                self.matches.link_up(event.peer)
                self.evening.introduce(event.peer)
            case LinkDown():
                del self.links.direct[event.peer]
                self.matches.link_down(event.peer)
                self.evening.forget(event.peer)
            case Reached():
                self.links.reachable = event.peers
            case _ if isinstance(event, MatchEvent) and not taken:
                self.matches.take(event, self.preferences, self.now)
        if isinstance(event, Loaded):
            self._tell_reach()
        if isinstance(event, LinkUp | LinkDown | Reached | Loaded):
            self._settle_at = self.now

    def _hear(self, peer: bytes, data: bytes) -> None:
        try:
            message = self.links.read(peer, data, self.now)
            if isinstance(message, Said):
                if self.talk.hear(peer, message, self.now) or message.statement.author == self.lobby.me.key:
                    self._settle_at = self.now
            elif isinstance(message, Signalled):
                self.party.hear(peer, message, self.now)
                self._settle_at = self.now
            elif isinstance(message, DeckWanted | DeckPage):
                self.cards.transfer.hear(peer, message, self.now)
                self._settle_at = self.now
            elif isinstance(message, PlayedHere):
                self.evening.hear_played(peer, message)
            elif message is None or (self.tournament and self.tournament.hear(peer, message)):
                pass
            elif not isinstance(message, Stock) and not self.evening.hear(peer, message):
                self.matches.hear(peer, message)
        except Malformed as error:
            link, known = self.links.direct[peer], self.lobby.others.get(peer)
            if not link.complained_of:
                link.complained_of = True
                sender = f"{known.name} ({fingerprint(peer)})" if known else fingerprint(peer)
                self._emit(Notify("message-refused", (sender,), str(error)))

    def _advance(self, *, ticked: bool) -> None:
        """The lobby settles on ticks only, so that news which comes together is answered as one."""
        now, matches = self.now, self.matches
        if ticked and now >= self._settle_at:
            self._settle_at = now + TICK
            self._settle()
        me, stance = self.lobby.me, self.lobby.stance
        if self.tournament and ticked:
            self.tournament.step(now)
        self.party.advance(self.preferences, now)
        if self.tournament is None:
            self.evening.advance(now, fetching=not self.preferences.unattended)
        self.cards.advance(matches.current, now, unattended=self.preferences.unattended)
        if self.lobby.stance != stance or self.lobby.me is not me:
            self._settle_at = now
        due = [self._advance_match(each) for each in matches]
        if self.tournament:
            self.in_lobby = matches.current is None
            due += [now] * self.tournament.has_news()
        if self.lobby.me.playing and matches.closed:
            self.lobby.change(playing=None)
            self._settle_at = now
        matches.relay(now)
        if self._leave_by is not None and self._see_off(self._leave_by):
            return
        wake_at = min(at for at in (self._settle_at, matches.relay_at, *due) if at is not None)
        if self._wake_at is None or wake_at < self._wake_at:
            self._wake_at = wake_at
            self._emit(WakeAt(wake_at))

    def _advance_match(self, match: RunningMatch) -> float | None:
        # Bots are held only when nobody else would be kept waiting.
        held = self._bots_held and len(match.charter.members) == 1
        pause = None if held else self.preferences.bot_pause
        return match.advance(pause, self.lobby.twins.sole_holder(self.now), self.now)

    def _see_off(self, deadline: float) -> bool:
        matches = self.matches
        owing = self.tournament or matches.current
        if self.now < deadline and owing and owing.owes_goodbye:
            return False
        for match in matches:
            match.close()
            self._advance_match(match)
        if matches.closed:
            if self.tournament:
                self.tournament.close()
            # A twin's goodbye would be taken for that of the client which stays.
            if not self.lobby.twins.must_yield:
                self.lobby.change(gone=True, plan=None, playing=None, ready=b"", offers=())
                self.talk.tell_news(self.now)
            self._left = True
            self._emit(Left())
        return self._left

    def _settle(self) -> None:
        lobby, reachable = self.lobby, self.links.reachable
        on_phone = self._served_by is not None
        self.talk.tell_device(Device(on_phone, self._served_by or b"", not self.preferences.phones))
        match, stood_up = self.matches.current, lobby.house.is_stood_up(lobby.me.key)
        if match and (end := match.status.end) and not (is_abandoned(end.why) or self.tournament):
            lobby.rotate(match.charter, end.winners)
        lobby.settle(reachable, self.now)
        if lobby.house.is_stood_up(lobby.me.key) > stood_up and not lobby.leading:
            self._emit(Notify("stood-up"))
        if self.alone and lobby.plan and (lobby.plan.free or not lobby.plan.elastic):
            # Nobody can come to take a free seat.
            lobby.plan = replace(filled_with_bots(lobby.plan, self.preferences.bot_level), elastic=True)
            lobby.settle((), self.now)
        self._check_welcome()
        if self._leave_by is None and self.tournament is None and self._ready_for_a_match():
            self._find_match()
        if not (self.alone or lobby.twins.must_yield):
            self.talk.tell_news(self.now)
            self._tend_links()
        self._tell_reach()

    def _tell_reach(self) -> None:
        lobby, reachable = self.lobby, self.links.reachable
        for match in self.matches:
            named = match.status.begun and self.tournament is None
            match.reach(lobby.taking_part(reachable, match.charter) if named else reachable, self.now)

    def _check_welcome(self) -> None:
        lobby, (patience, unwelcome) = self.lobby, self._unwelcome
        self.welcomed |= lobby.plan is not None and lobby.me.key in lobby.plan.line
        if lobby.twins.must_yield:
            self._emit(Fail("key-in-use"))
        elif lobby.plan and lobby.me.key in lobby.plan.removed and lobby.me.key not in self._members():
            self._emit(Fail("removed"))
        elif self._served_by is not None and not (lobby.phones_welcome or self._members()):
            self._emit(Fail("no-phones"))
        elif self._ready_for_a_match() and (older := admission.too_old_for_witnesses(lobby)):
            for key in older:
                self._emit(WarnOlder(key))
            names = tuple(lobby.present[key].name for key in older)
            self._emit((Fail if self.preferences.unattended else Notify)("cannot-witness", names))
            lobby.ask_to_be("spectator")
        elif self.now > patience and (self._seeking or not self.welcomed):
            self._emit(unwelcome)

    def _ready_for_a_match(self) -> bool:
        last = self.matches.current
        if self.matches.playing or last is None:
            return not self.matches.playing
        # Someone who came back for a result gets to read it.
        return not self.preferences.unattended and (self.in_lobby or not last.returned)

    def _find_match(self) -> None:
        lobby, unattended = self.lobby, self.preferences.unattended
        try:
            if lobby.plan and (tournament := charter_in(lobby.plan)):
                self.join_tournament(tournament)
                return
        except Malformed as error:
            self._emit(Fail("unknown-tournament", detail=str(error)))
            return
        if unattended and lobby.offer and not lobby.agreed_match(self.now):
            lobby.agree(lobby.offer.revision)
        agreed, running = lobby.agreed_match(self.now), lobby.running_match()
        if agreed and lobby.twins.sole_holder(self.now):
            self._enter(agreed, self._random(32))
        elif running and running != agreed and running.match_id not in self.matches.entered:
            self._arrive_at(running)
        elif unattended and self._guest and self.welcomed:
            failure = admission.no_seat_for_a_program(lobby, self.links.reachable)
            if failure:
                self._emit(failure)

    def _arrive_at(self, charter: Charter) -> None:
        role = self.lobby.role
        if charter.peer_with(self.lobby.me.key) is None and role != "spectator":
            if role == "player" and self.preferences.unattended:
                self._emit(Fail("too-late"))
                return
            self._emit(Notify("watching" if role == "player" else "too-late-to-witness"))
        self._enter(charter)

    def _enter(self, charter: Charter, seed: bytes | None = None) -> None:
        self.in_lobby, self.welcomed, self._seeking = False, True, False
        self.lobby.enter(charter)
        self.matches.opening = charter
        self._tend_links()  # The addresses that are stored with the seed must be those of its members.
        self.matches.open(charter, seed)

    def _members(self) -> set[bytes]:
        if self.tournament:
            return self.tournament.members
        match = self.matches.current
        charter = self.matches.opening or (match.charter if match and not match.closed else None)
        return {member.key for member in charter.members} if charter else set()

    def _tend_links(self) -> None:
        lobby, plan = self.lobby, self.lobby.plan
        if plan is None:
            return
        if plan.clauses or (lobby.me.playing and lobby.me.playing.version > 1):
            self.talk.tell_older_to_upgrade()
        room = plan.seats, plan.seats - plan.free, self.matches.playing
        announce = Announce(plan.table, plan.game, *(self.tournament.room if self.tournament else room))
        self._link_care.tend(plan, self._members(), announce)


def _rules(charter: Charter) -> object:
    return charter.game, charter.settings, charter.terms, charter.clauses
