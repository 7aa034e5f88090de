"""The latest things that the user should be told."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from p2pliar.client.state import Alert
from p2pliar.errors import UserError
from p2pliar.plain_text import harmless

KEPT_ALERTS = 50


class Alerts:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.kept: tuple[Alert, ...] = ()
        self._changed = changed

    def add(self, alert: Alert) -> Alert:
        number = self.kept[-1].number + 1 if self.kept else 1
        alert = replace(
            alert, names=tuple(map(harmless, alert.names)), detail=harmless(alert.detail), number=number
        )
        self.kept = (*self.kept, alert)[-KEPT_ALERTS:]
        self._changed()
        return alert

    def refuse(self, error: UserError) -> Alert:
        return self.add(Alert("error", detail=str(error), exit_code=error.exit_code))

    def remark(self, sentence: str) -> None:
        self.add(Alert("error", detail=sentence))

    @contextmanager
    def going_on_regardless(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.remark(str(error))
