"""One match at the table: it ties the log to the links and the clock, and sees it to its end."""

from collections.abc import Collection

from crypto.signing import SigningKey
from p2pliar.games.values import Moment
from p2pliar.log.corroboration import corroborated
from p2pliar.log.status import Status
from p2pliar.referee.base import Viewpoint
from p2pliar.table.effects import Check, Emit, HangUp, Notify, Unload
from p2pliar.table.events import Checked, Loaded
from p2pliar.table.links import Links
from p2pliar.table.match.log_keeper import LogKeeper
from p2pliar.table.match.replication import Replication
from p2pliar.table.match.resuming import MaySign, Resuming
from p2pliar.table.match.timeouts import LEAST_STALL, Due, GivenUp, Timeouts
from p2pliar.table.match.turns import Turns
from p2pliar.table.setup import Preferences

SEED_WAIT = 10.0
ASK_AGAIN = 3.0


class RunningMatch:
    """Change it, then call `advance`."""

    def __init__(
        self, loaded: Loaded, key: SigningKey, preferences: Preferences, links: Links, emit: Emit, now: float
    ) -> None:
        self.charter = charter = loaded.charter
        self.peer = peer = charter.peer_with(key.public)
        self.has_seed = loaded.seed is not None
        own_seats = charter.seats_of(peer) if peer is not None and self.has_seed else ()
        self.seat = next((seat for seat in own_seats if charter.seats[seat].bot is None), None)
        self.keeper = LogKeeper(
            loaded, key, Viewpoint(self.seat, with_views=not preferences.unattended), emit
        )
        self.replication = Replication(charter.match_id, links.send)
        self.turns = Turns(charter, preferences.autoplay, emit)
        self.returned = peer is not None and not loaded.fresh
        longest_hold = min(preferences.drop_after, charter.terms.turn_clock or preferences.drop_after)
        self.resuming = Resuming(peer, longest_hold) if peer is not None and self.returned else None
        self.backlog = 0 if loaded.fresh else None
        """How many moments there were when this peer had caught up, or None until it has."""
        self.reachable: frozenset[int] = frozenset()
        self.resigned = False
        self.sealed = False
        self.corroborated: bool | None = None
        self.closed = False
        self.opened: tuple[Moment, ...] | None = None
        self._stored = loaded.entries
        self._preferences = preferences
        self._links = links
        self._emit = emit
        self._may_sign = MaySign.NOTHING if self.resuming else MaySign.ANYTHING
        self._warned = False
        self._ask_again_at = now
        self._closing = False
        self._ended_at: float | None = None
        self._gave_up_at: object = None
        self.go_on(now)

    @property
    def status(self) -> Status:
        return self.keeper.status

    @property
    def over(self) -> bool:
        return self.status.end is not None or self.given_up is not None

    @property
    def in_play(self) -> bool:
        return self.peer in self.status.roster and not self.resigned

    @property
    def owes_goodbye(self) -> bool:
        """Whether the others still need something that takes this peer only a moment."""
        if self.over:
            return self.given_up is None and (not self.sealed or self.replication.needed)
        resigning = self.resigned and self.peer in self.status.roster
        voting = self.status.voting and self.peer in (*self.status.roster, *self.status.voters)
        return (resigning or voting) and not self.due.absent

    def go_on(self, now: float) -> None:
        """Starts to wait afresh, also after giving up."""
        self.given_up: GivenUp | None = None
        self.due = Due()
        self.timeouts = Timeouts(self.peer, self._preferences.drop_after, self.charter.terms.turn_clock, now)
        self._began_at = now

    def answer(self, question: int, index: int) -> None:
        if self.keeper.player:
            self.turns.answer(self.keeper.player, question, index)
            self.keeper.has_more_to_sign = True

    def resign(self) -> None:
        if self.keeper.player and self.in_play and not self.over:
            self.keeper.player.resign()
            self.resigned = self.keeper.has_more_to_sign = True

    def reach(self, keys: Collection[bytes], now: float) -> None:
        before, self.reachable = self.reachable, self._peers(keys)
        if self.given_up and not self.closed and not self.reachable <= before:
            self.go_on(now)
        self.replication.ask_for_hurry(not self.reachable <= self._peers(self._links.direct))

    def receive(self, sender: bytes, entries: list[bytes], caught_up: bool) -> None:
        if not (
            self.closed
            or self.keeper.loading
            or self.keeper.inbox.offer(self.charter.peer_with(sender), entries, caught_up)
        ):
            self._emit(HangUp(sender))  # An honest peer is redialled, and sends what is missing.

    def checked(self) -> None:
        self.keeper.checked()
        while self.keeper.caught_up:
            peer = self.keeper.caught_up.pop()
            if self.backlog is None and (peer is not None or self.peer is None):
                self.backlog = len(self.keeper.moments)
            if peer is not None:
                self.timeouts.answered(peer)
                if self.resuming:
                    self.resuming.heard.add(peer)

    def saved(self) -> None:
        save = self.keeper.saved()
        self.replication.add(save.entries, urgent=save.durable)
        if save.seal:
            log = self.keeper.log
            self.sealed, self.corroborated = True, corroborated(log)
            self.replication.finish()
            if not (self._closing or self._preferences.unattended or self.charter.terms.sealed):
                self._emit(Check(lambda: Checked(log.charter.match_id, tuple(log.opened())), lengthy=True))
            self._closing = True

    def advance(self, bot_pause: float | None, sole_holder: bool, now: float) -> float | None:
        """Returns when a bot is due. `sole_holder`: whether no other client seems to hold this key."""
        keeper = self.keeper
        asked = self._may_sign is MaySign.ANYTHING and self.in_play and not (self.over or self._closing)
        self.turns.follow(keeper.player if asked else None, self.status, now)
        if keeper.busy or self.closed:
            return None
        if self._closing or keeper.refused:
            self._close()
            return None
        if keeper.loading and not self._load():
            return None
        if self.status.end:
            self._see_out(now)
            return None
        if self.given_up and self._progress != self._gave_up_at:
            self.go_on(now)
        wake = None
        if not self.given_up:
            self._resume(sole_holder, now)
            self._keep_time(now)
            wake = self.turns.move_bots(bot_pause, len(keeper.moments), now)
        keeper.work(MaySign.NOTHING if self.given_up else self._may_sign)
        return wake

    def close(self) -> None:
        """It is `closed` once the work under way is done."""
        self._closing = True

    @property
    def _progress(self) -> object:
        return self.status.epoch, self.status.step, self.status.voting, self.backlog

    def _close(self) -> None:
        status, keeper = self.status, self.keeper
        unread = keeper.loading or keeper.refused
        if status.end:
            self.given_up = None  # The end was still being checked when this peer gave up.
        if status.end and not (self.sealed or unread):
            keeper.seal()
            return
        self.closed = True
        self.replication.flush()
        gone = self.peer not in (*status.roster, *self.charter.witnesses) or (self.resigned and status.voting)
        self._emit(Unload(self.charter.match_id, unread or not (gone or status.end)))

    def _peers(self, keys: Collection[bytes]) -> frozenset[int]:
        return frozenset(peer for peer, member in enumerate(self.charter.members) if member.key in keys)

    def _load(self) -> bool:
        if loaded := self.keeper.load():
            self.replication.open(self._stored, self._links.direct)
        return loaded

    def _resume(self, sole_holder: bool, now: float) -> None:
        resuming, status = self.resuming, self.status
        if resuming is None:
            return
        may_sign = resuming.observe(status.roster, self.reachable, self._peers(self._links.direct), now)
        may_sign = may_sign if sole_holder else min(may_sign, MaySign.STEPS)
        self.keeper.has_more_to_sign |= may_sign != self._may_sign
        self._may_sign = may_sign
        owes_step = self.has_seed and self.peer in status.awaited and not status.choosing
        signs = may_sign >= (MaySign.STEPS if owes_step else MaySign.ANYTHING) or resuming.nearly_over(now)
        unheard = [each.name for peer, each in enumerate(self.charter.members) if peer not in resuming.heard]
        if signs and self.peer in (*status.roster, *status.voters) and unheard and not self._warned:
            self._warned = True
            self._emit(Notify("going-on-without", tuple(unheard)))
        if may_sign is MaySign.ANYTHING:
            self.resuming = None
            self.backlog = len(self.keeper.moments) if self.backlog is None else self.backlog
            self.turns.follow(self.keeper.player if self.in_play else None, status, now)
            if self.in_play and not self.has_seed:
                self._emit(Notify("seed-lost"))
                self.resign()

    def _keep_time(self, now: float) -> None:
        status, player, held = self.status, self.keeper.player, self.backlog is None or bool(self.resuming)
        # Links that never bring the match are as good as none.
        ignored = self.backlog is None and now > self._began_at + LEAST_STALL
        reachable = () if ignored else self.reachable
        direct = self._peers(self._links.direct)
        before = self.due
        self.due = due = self.timeouts.observe(status, reachable, direct, now, held)
        # A cheat's flood can crowd out an entry that an honest member then builds on.
        crowded_out = bool(status.findings and self.keeper.log.lacking) and now >= self._ask_again_at
        if due.roll_call or crowded_out:
            self._ask_again_at = now + ASK_AGAIN
            for peer in sorted(direct):
                self.replication.greet(self.charter.members[peer].key)
        # With no seed this peer cannot take the first step, and before that it cannot resign either.
        cannot_begin = self.peer in status.awaited and not (held or self.has_seed or status.begun)
        if give_up := GivenUp.SILENT if cannot_begin else due.give_up:
            self.given_up, self.due, self._gave_up_at = give_up, Due(), self._progress
            self.turns.follow(None, status, now)
        elif player and not held:
            for peer, why in due.drops:
                player.wish_drop(peer, why)
            if due.new_ballot:
                player.ballot_timed_out()
            player.wait_for_wishes({player.peer, *self.reachable} if due.more_wishes else ())
            self.keeper.has_more_to_sign |= due.new_ballot or due.more_wishes != before.more_wishes
            if due.clock_out and self.turns.run_out_of_time():
                self._emit(Notify("time-ran-out"))

    def _see_out(self, now: float) -> None:
        """Seals the record once the seeds are in. A peer that has lost its link gets a moment to return."""
        if self._ended_at is None:
            self._ended_at, self.given_up, self.due, self.resuming = now, None, Due(), None
            self.keeper.has_more_to_sign = True
        status, keeper = self.status, self.keeper
        missing = {*status.seeds_missing, *self.reachable.intersection(status.countersignatures_missing)} - {
            self.peer
        }
        wait = SEED_WAIT if missing & self.reachable else min(SEED_WAIT, self._preferences.drop_after)
        unsaid = keeper.player is not None and keeper.has_more_to_sign
        if unsaid or keeper.unsaved or (missing and now < self._ended_at + wait):
            keeper.work(MaySign.ANYTHING)
        else:
            keeper.seal()
