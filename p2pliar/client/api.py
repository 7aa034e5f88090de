"""The one object that every front end talks to."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from net.loop import new_loop
from p2pliar.client.config import Config
from p2pliar.client.hub import Hub
from p2pliar.client.lobby import plan as plans
from p2pliar.client.lobby.plan import Plan
from p2pliar.client.play.sitting import Sitting
from p2pliar.client.session import Session
from p2pliar.client.state import Setup, State, TableTerms
from p2pliar.errors import UserError
from p2pliar.games.values import Options

_CLOSE_PATIENCE = 20.0


class Client:
    """Commands may come from any thread and return at once. What comes of them shows in `state`."""

    def __init__(self, config: Config) -> None:
        """Raises `UserError` if the name or the data folder cannot be used."""
        self._subscribers: tuple[Callable[[], None], ...] = ()
        self._loop = new_loop()
        self._loop.set_exception_handler(self._on_fault)
        try:
            self._hub = Hub(config, self._loop, self._publish)
        except BaseException:
            self._loop.close()
            raise
        self.state: State = self._hub.snapshot()
        self._closed = False
        self._thread = threading.Thread(target=self._serve, name="client", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def subscribe(self, notify: Callable[[], None]) -> Callable[[], None]:
        """`notify` runs on the client's thread after `state` changes. Returns the way to unsubscribe."""

        def unsubscribe() -> None:
            self._subscribers = tuple(each for each in self._subscribers if each is not notify)

        self._subscribers += (notify,)
        return unsubscribe

    def close(self) -> None:
        """Waits until the others have what they need of this peer. An unfinished match stays resumable."""
        if not self._closed:
            self._closed = True
            closing = asyncio.run_coroutine_threadsafe(self._hub.close(), self._loop)
            closing.add_done_callback(lambda _: self._loop.call_soon_threadsafe(self._loop.stop))
        self._thread.join(_CLOSE_PATIENCE)

    # Home

    def change_settings(self, **changes: Any) -> None:
        self._do(lambda hub: hub.change_settings(changes))

    def browse(self) -> None:
        self._do(Hub.browse)

    def host(self, setup: Setup) -> None:
        self._do(lambda hub: hub.go("Opening the table.", lambda arrival: arrival.host(setup)))

    def play_bots(self, setup: Setup) -> None:
        self._do(lambda hub: hub.go("Seating the bots.", lambda arrival: arrival.play_bots(setup)))

    def join(self, where: str | None, *, watch: bool = False) -> None:
        self._do(lambda hub: hub.go("Looking for the table.", lambda arrival: arrival.join(where, watch)))

    def resume(self, record: str | None = None) -> None:
        path = None if record is None else Path(record)
        self._do(lambda hub: hub.go("Returning to the match.", lambda arrival: arrival.resume(path)))

    def give_up(self, record: str) -> None:
        self._do(lambda hub: hub.give_up(record))

    def export(self, record: str, folder: Path | None = None) -> None:
        self._do(lambda hub: hub.export(record, folder))

    def load_replay(self, record: str) -> None:
        self._do(lambda hub: hub.load_replay(record))

    def close_replay(self) -> None:
        self._do(lambda hub: hub.show_replay(None))

    # Table

    def leave(self) -> None:
        self._do(Hub.leave)

    def say(self, text: str) -> None:
        self._at_table(lambda session: session.say(text))

    def mute(self, person: str, muted: bool = True) -> None:
        self._at_table(lambda session: session.chat.mute(_key(person), muted))

    # Lobby

    def set_ready(self, ready: bool, revision: str) -> None:
        self._at_table(lambda session: session.set_ready(_key(revision) if ready else None))

    def set_watching(self, watching: bool) -> None:
        self._at_table(lambda session: session.company.change(watching=watching))

    def set_game(self, game: str) -> None:
        self._edit(lambda plan, _: plans.with_game(plan, game))

    def set_options(self, changes: Options) -> None:
        self._edit(lambda plan, _: plans.with_options(plan, changes))

    def set_terms(self, terms: TableTerms) -> None:
        self._edit(lambda plan, _: plans.with_terms(plan, terms))

    def set_seats(self, count: int) -> None:
        self._edit(lambda plan, _: plans.with_seats(plan, count))

    def add_bot(self, level: str) -> None:
        self._edit(lambda plan, _: plans.with_bot(plan, level))

    def fill_with_bots(self, level: str) -> None:
        self._edit(lambda plan, _: plans.filled_with_bots(plan, level))

    def set_bot_level(self, seat: int, level: str) -> None:
        self._edit(lambda plan, _: plans.with_bot_level(plan, seat, level))

    def remove_seat(self, seat: int) -> None:
        self._edit(lambda plan, me: plans.without_seat(plan, seat, me))

    def remove_person(self, person: str) -> None:
        self._edit(lambda plan, me: plans.without_person(plan, _key(person), me))

    # Match

    def answer(self, question: int, index: int) -> None:
        self._in_match(lambda sitting: sitting.turns.answer(question, index))

    def set_note(self, card: str, text: str) -> None:
        self._in_match(lambda sitting: sitting.notes.write(card, text))

    def shown(self, moments: int) -> None:
        self._in_match(lambda sitting: sitting.turns.shown(moments))

    def hold_bots(self, held: bool) -> None:
        self._at_table(lambda session: session.hold_bots(held))

    def hurry_bots(self, hurried: bool) -> None:
        """For the rest of this match, and whatever the pace in the settings."""
        self._in_match(lambda sitting: sitting.turns.hurry(hurried))

    def resign(self) -> None:
        self._in_match(Sitting.resign)

    def rematch(self) -> None:
        self._at_table(lambda session: session.to_lobby(again=True))

    def to_lobby(self) -> None:
        self._at_table(lambda session: session.to_lobby(again=False))

    def _do(self, command: Callable[[Hub], None]) -> None:
        def run() -> None:
            try:
                command(self._hub)
            except UserError as error:
                self._hub.refuse(error)
            self._hub.changed()

        if not self._closed:
            with suppress(RuntimeError):  # Closed by another thread just now.
                self._loop.call_soon_threadsafe(run)

    def _at_table(self, command: Callable[[Session], None]) -> None:
        def run(hub: Hub) -> None:
            if session := hub.session:
                command(session)
                session.settle()

        self._do(run)

    def _edit(self, change: Callable[[Plan, bytes], Plan]) -> None:
        self._at_table(
            lambda session: session.company.edit(lambda plan: change(plan, session.company.me.key))
        )

    def _in_match(self, command: Callable[[Sitting], None]) -> None:
        def run(hub: Hub) -> None:
            if hub.session and (sitting := hub.session.sitting):
                command(sitting)
                sitting.tick()

        self._do(run)

    def _serve(self) -> None:
        try:
            self._loop.run_forever()
        finally:
            self._loop.close()

    def _publish(self, state: State) -> None:
        if state != self.state:
            self.state = state
            for notify in self._subscribers:
                notify()

    def _on_fault(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """After a fault of its own the client leaves the table, and so the match stays resumable."""
        error = context.get("exception")
        if isinstance(error, Exception) and not isinstance(error, OSError):
            self._hub.lose_table(self._hub.session, error)


def _key(text: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError:
        return b""
