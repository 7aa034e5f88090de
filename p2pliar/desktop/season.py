"""The standings on the home screen: this player's own, or those of a file that a friend sent."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from p2pliar.client.ports import Worker
from p2pliar.client.season import Season, SeasonFilter, SeasonView
from p2pliar.desktop import library
from p2pliar.standings.gathering import Gathered, gather
from p2pliar.standings.ranking import season_of
from p2pliar.storage.audited import FILE_NAME, AuditMemory
from p2pliar.storage.folder import DataFolder


class _Superseded(Exception):
    pass


class HomeSeason:
    """One visit to the standings. It runs on the client's thread, and does the slow work aside."""

    def __init__(
        self,
        folder: DataFolder,
        worker: Worker,
        do: Callable[[Callable[[], object]], None],
        show: Callable[..., None],
        view: SeasonView,
    ) -> None:
        """`do` runs a command, and reports what it raises."""
        self._folder, self._worker, self._do, self._show, self._view = folder, worker, do, show, view
        self._closed = threading.Event()
        self._gathered: Gathered | None = None
        self._wanted: tuple[str, Callable[[Season], bytes]] | None = None
        self._change()
        self._aside(self._gather, self._take, failed=self.close)

    def close(self) -> None:
        if not self._closed.is_set():
            self._closed.set()
            self._show(season=None)

    def choose(self, chosen: SeasonFilter) -> None:
        def chose(season: Season) -> None:
            if chosen == self._view.chosen:
                self._change(season=season)
                wanted, self._wanted = self._wanted, None
                if wanted:
                    self.save(*wanted)

        self._change(chosen=chosen, saved="")
        if self._gathered:
            self._aside(partial(season_of, self._gathered, chosen), chose)

    def save(self, suffix: str, make: Callable[[Season], bytes]) -> None:
        """It waits for standings that are still being worked out."""
        if (season := self._view.season) is None:
            self._wanted = (suffix, make)
        elif season.players and not self._view.saving:
            self._change(saving=True, saved="")
            self._aside(
                lambda: library.download(season, suffix, make(season)),
                lambda path: self._change(saving=False, saved=str(path)),
                failed=lambda: self._change(saving=False),
            )

    def keep(self) -> None:
        if self._gathered and self._view.shared:
            paths = list(map(Path, self._gathered.files))
            self._aside(partial(library.receive, self._folder, paths), lambda _: self._change(kept=True))

    def _gather(self) -> Gathered:
        def tick(done: int, total: int) -> None:
            if self._closed.is_set():
                raise _Superseded
            self._do(lambda: self._change(progress=(done, total)))

        paths = [self._view.shared] if self._view.shared else library.own_places(self._folder)
        gathered = gather(paths, AuditMemory(self._folder.root / FILE_NAME), tick)
        if not self._view.shared:
            gathered.skipped = [each for each in gathered.skipped if each.why != "other"]
        return gathered

    def _take(self, gathered: Gathered) -> None:
        self._gathered = gathered
        self.choose(self._view.chosen)

    def _aside(
        self, work: Callable[[], Any], then: Callable[[Any], None], failed: Callable[[], None] = lambda: None
    ) -> None:
        def finish(outcome: Callable[[], Any]) -> None:
            try:
                then(outcome())
            except _Superseded:
                pass
            except Exception:
                failed()
                raise

        self._worker.aside(work, lambda outcome: self._do(partial(finish, outcome)))

    def _change(self, **changes: Any) -> None:
        self._view = replace(self._view, **changes)
        if not self._closed.is_set():
            self._show(season=self._view)
