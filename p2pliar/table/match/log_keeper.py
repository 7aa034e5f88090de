"""Feeds one match's log a slice at a time. Nothing is passed on until it is in the record."""

from collections import deque
from collections.abc import Callable, Sequence

from crypto.signing import SigningKey
from p2pliar.games.values import Moment
from p2pliar.log.match import Match
from p2pliar.log.player import Player
from p2pliar.referee.base import Viewpoint
from p2pliar.table.effects import Check, Emit, Fail, Save
from p2pliar.table.events import Checked, Loaded
from p2pliar.table.match.inbox import SLICE, Inbox
from p2pliar.table.match.resuming import MaySign, seed_fits


class LogKeeper:
    """One `Check` or `Save` is under way at a time."""

    def __init__(self, loaded: Loaded, key: SigningKey, viewpoint: Viewpoint, emit: Emit) -> None:
        charter = loaded.charter
        member = charter.peer_with(key.public) is not None
        self.player = Player(charter, key, loaded.seed, viewpoint) if member else None
        self.log: Match = self.player or Match(charter, viewpoint)
        self.status = self.log.status
        self.moments: tuple[Moment, ...] = ()
        self.history = 0
        """Grows when a vote has replaced the moments, and not merely added to them."""
        self.inbox = Inbox()
        self.loading = True
        self.refused = False
        """The stored files cannot be played on."""
        self.busy = False
        self.has_more_to_sign = True
        self.caught_up: list[int | None] = []
        """Who finished catching this peer up in the last slice."""
        self._loaded = loaded
        self._key = key
        self._emit = emit
        self._unloaded = deque(loaded.entries)
        self._saving: Save | None = None
        self._in_record = len(loaded.entries)
        self._source: Sequence[Moment] = self.log.moments
        self.inbox.offer(None, loaded.hearsay)

    @property
    def unsaved(self) -> bool:
        return len(self.log.entries) > self._in_record

    def load(self) -> bool:
        """Goes on with the stored entries. True once they are all in the log."""
        entries: list[bytes] = []
        while self._unloaded and sum(map(len, entries)) < SLICE:
            entries.append(self._unloaded.popleft())
        if entries:
            self._feed(self.log.restore, entries)
        elif tuple(self.log.take_fresh()) == self._loaded.entries:
            self.loading = False
        else:
            # Playing on could mean signing again, and differently, what is in the part that was refused.
            self._refuse(Fail("refused-record"))
        return not self.loading

    def work(self, may_sign: MaySign) -> None:
        """Starts the next piece. Signing comes before checking, so a flood cannot silence this peer."""
        if self.unsaved:
            self._follow_log()
            self._save(seal=False)
        elif self.player and may_sign and self.has_more_to_sign:
            self.has_more_to_sign = False
            self._check(self.player.speak if may_sign is MaySign.ANYTHING else self.player.repeat_step)
        elif self.inbox:
            entries, self.caught_up = self.inbox.take()
            self._feed(self.log.receive, entries)

    def seal(self) -> None:
        self._save(seal=True)

    def saved(self) -> Save:
        assert self._saving is not None
        self.busy = False
        return self._saving

    def checked(self) -> None:
        self.busy = False
        self._follow_log()

    def _save(self, *, seal: bool) -> None:
        fresh = tuple(self.log.take_fresh())
        own = self.player is not None and any(map(self.player.is_own, fresh))
        self.busy, self.has_more_to_sign, self._in_record = True, True, len(self.log.entries)
        self._saving = Save(self.log.charter.match_id, fresh, own, seal)
        self._emit(self._saving)

    def _follow_log(self) -> None:
        if len(self.log.entries) != self.status.checked or not self.moments:
            self.status = self.log.status
            source, known = self.log.moments, len(self.moments)
            if source is not self._source:
                self.history += tuple(source[:known]) != self.moments
            if source is not self._source or len(source) != known:
                self._source, self.moments = source, tuple(source)

    def _feed(self, take: Callable[[bytes], None], entries: Sequence[bytes]) -> None:
        loaded = self._loaded
        doubtful = not (loaded.fresh or self.status.begun)
        if doubtful and loaded.seed and not seed_fits(loaded.charter, self._key, loaded.seed, entries):
            self._refuse(Fail("wrong-seed", detail=loaded.seed_file))
        else:
            self._check(lambda: list(map(take, entries)))

    def _refuse(self, failure: Fail) -> None:
        self.refused = True
        self._emit(failure)

    def _check(self, work: Callable[[], object]) -> None:
        def run() -> Checked:
            work()
            return Checked(self.log.charter.match_id)

        self.busy = True
        self._emit(Check(run))
