"""Takes a client to one table, and carries out that table's effects on the ports."""

from collections.abc import Callable, Mapping
from functools import partial

from crypto.signing import SigningKey
from p2pliar.bots import decide, strategy_of
from p2pliar.client.alerts import Alerts
from p2pliar.client.names import table_name
from p2pliar.client.notes import with_note
from p2pliar.client.ports import LinkInfo, MatchFiles, Ports, TableTest, TournamentFiles, Transport
from p2pliar.client.state import Alert, Busy
from p2pliar.errors import UserError
from p2pliar.plain_text import harmless
from p2pliar.protocol.charter import Charter
from p2pliar.table.decks.choice import with_cards
from p2pliar.table.effects import (
    Check,
    Effect,
    Fail,
    ForgetTournament,
    KeepArchive,
    Left,
    Load,
    Notify,
    OpenTournament,
    Save,
    Stow,
    Think,
    Unload,
    WakeAt,
)
from p2pliar.table.events import Command, Decided, Reached, Received, Saved, Stowed, TableEvent, Tick
from p2pliar.table.lobby.plan import filled_with_bots, first_plan
from p2pliar.table.setup import Preferences, Role, Setup
from p2pliar.table.table import Table
from p2pliar.table.tournament.door import checked_setup
from p2pliar.tournament.charter import TournamentCharter

_OWN_FILES_AT_FAULT = ("wrong-seed", "refused-record")


class TableRunner:
    """Call `host`, `join` or `resume` once."""

    def __init__(
        self, ports: Ports, preferences: Preferences, alerts: Alerts, changed: Callable[[], None]
    ) -> None:
        self.table: Table | None = None
        self.preferences = preferences
        self.busy: Busy = ""
        self.info = LinkInfo()
        self.archive = ""
        self.failure: Alert | None = None
        self.leaving = False
        self.gone = False
        self._ports = ports
        self._alerts = alerts
        self._changed = changed
        self._key: SigningKey | None = None
        self._transport: Transport | None = None
        self._first_command: Callable[[Table], None] = Table.leave
        self._files: dict[bytes, MatchFiles] = {}
        self._notes: dict[bytes, Mapping[str, str]] = {}
        self._tournament_files: TournamentFiles | None = None
        self._cancel_tick: Callable[[], None] = lambda: None
        self._stopped = False

    @property
    def record(self) -> str:
        """That of the match which is shown."""
        match = self.table and self.table.matches.current
        return self.record_of(match.charter) if match else ""

    @property
    def notes(self) -> Mapping[str, str]:
        match = self.table and self.table.matches.current
        return self._notes[match.charter.match_id] if match else {}

    def record_of(self, charter: Charter) -> str:
        return self._files[charter.match_id].record

    def host(self, setup: Setup, *, alone: bool = False) -> None:
        def open_table(table: Table) -> None:
            table.open(plan, setup.party, setup.deck)
            if setup.tournament:
                table.organise(setup.tournament)

        setup = checked_setup(setup)
        key = self._claim_key()
        plan = first_plan(setup, table_name(setup.table, self.preferences.name), key.public)
        plan = with_cards(plan, setup)
        plan = filled_with_bots(plan, self.preferences.bot_level) if alone else plan
        self._first_command = open_table
        if alone:
            self.hear(Reached(frozenset()))
        else:
            self._connect().open(key, setup.private)

    def join(self, where: str | None, role: Role) -> None:
        self._first_command = lambda table: table.lobby.ask_to_be(role)
        self._connect().join(where, self._claim_key)

    def resume(self, record: str | None) -> None:
        self._key, charter, book = self._ports.store.claim_unfinished(record)
        if isinstance(charter, TournamentCharter):
            self._first_command = lambda table: table.join_tournament(charter, returning=True)
        else:
            self._first_command = lambda table: table.rejoin(charter)
        if book:
            self._connect().rejoin(self._key, book)
        else:
            self.hear(Reached(frozenset()))

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        if self.table:
            self.hear(Command(lambda table: table.prefer(preferences)))

    def set_note(self, card: str, text: str) -> None:
        if self.table and (match := self.table.matches.current):
            self._notes[match.charter.match_id] = with_note(self.notes, card, text)
            with self._alerts.going_on_regardless():
                self._files[match.charter.match_id].save_notes(self.notes)

    def leave(self) -> None:
        self.leaving = True
        if self.table:
            self.hear(Command(Table.leave))
        else:
            self._stop()

    def hear(self, event: TableEvent) -> None:
        self.guarded(lambda: self._handle(event))

    def guarded(self, call: Callable[[], None]) -> None:
        if not self._stopped:
            try:
                call()
            except Exception as error:
                self.abort(error)

    def remark(self, sentence: str) -> None:
        self._alerts.remark(sentence)

    def abort(self, error: Exception) -> None:
        """Leaves at once, with nothing unsaved sent, so that the match stays resumable."""
        self.failure = self.failure or self._alerts.refuse(self._ports.store.explain(error))
        self._stop()

    def _claim_key(self, is_that_table: TableTest | None = None) -> SigningKey:
        self._key = self._ports.store.claim_key(self.preferences.name, is_that_table)
        self.busy = "reaching" if self.busy == "looking" else self.busy
        self._changed()
        return self._key

    def _connect(self) -> Transport:
        self._transport = self._ports.transport(self)
        return self._transport

    def _handle(self, event: TableEvent) -> None:
        worker = self._ports.worker
        if isinstance(event, Reached) and self._transport:
            self.info = self._transport.info()
            for files in filter(None, (*self._files.values(), self._tournament_files)):
                files.note_addresses(self.info.book)
        if self.table is None:
            assert self._key is not None
            with self._alerts.going_on_regardless():
                self._ports.store.load_acquaintances()
            self.table = Table(
                self._key,
                self.info.table,
                self.preferences,
                worker.time_of_day(),
                worker.random.randbytes,
                worker.now(),
                self.info.served_by,
            )
            self.busy = "knocking" if self.busy == "reaching" else self.busy
            self._handle(Command(self._first_command))
        try:
            effects = self.table.handle(event, worker.now())
        except UserError as error:
            self._alerts.refuse(error)
            return
        # What has merely arrived shows once it is checked, and what is checked once it is saved.
        if not isinstance(event, Received) and not any(isinstance(each, Save) for each in effects):
            self._changed()
        for effect in effects:
            self._carry_out(effect)

    def _carry_out(self, effect: Effect) -> None:
        worker = self._ports.worker
        match effect:
            case Save():
                self._files[effect.match].save(effect, lambda: self._answer(lambda: Saved(effect.match)))
            case Check(lengthy=True):
                worker.aside(effect.work, self._answer)
            case Check():
                self._answer(effect.work)
            case Think():
                strategy = strategy_of(effect.game, effect.level)
                self._answer(
                    lambda: Decided(
                        effect.match, effect.question, decide(strategy, effect.prompt, worker.random)
                    )
                )
            case WakeAt():
                self._cancel_tick()
                self._cancel_tick = worker.at(effect.time, partial(self.hear, Tick()))
            case Load():
                self._load(effect)
            case Unload():
                self._files[effect.match].close(effect.resumable)
            case OpenTournament():
                self._open_tournament(effect)
            case Stow() | KeepArchive() | ForgetTournament():
                self._file_for_tournament(effect)
            case Notify():
                self._alerts.add(Alert(effect.about, effect.names, effect.detail))
            case Fail():
                detail = self.record if effect.about == "refused-record" else effect.detail
                exit_code = 2 if effect.about in _OWN_FILES_AT_FAULT else 1
                self.failure, self.leaving = (
                    self._alerts.add(Alert(effect.about, effect.names, detail, exit_code)),
                    True,
                )
            case Left():
                self._stop()
            case _ if self._transport:
                self._transport.carry_out(effect)

    def _answer(self, event: Callable[[], TableEvent]) -> None:
        """On a later turn of the thread, so that the links and the screen have theirs first."""
        self._ports.worker.soon(lambda: self.guarded(lambda: self._handle(event())))

    def _load(self, load: Load) -> None:
        assert self._key is not None
        store = self._ports.store
        files = store.open_match(self._key, load, self._transport.info().book if self._transport else b"")
        match = load.charter.match_id
        self._files[match], self._notes[match] = files, {}
        if files.rebuilding:
            self._alerts.add(Alert("rebuilding", detail=files.record))
        with self._alerts.going_on_regardless():
            self._notes[match] = {card: harmless(text) for card, text in files.load_notes().items()}
            if load.seed:
                store.remember(load.charter)
        self._answer(lambda: files.loaded)

    def _open_tournament(self, opening: OpenTournament) -> None:
        assert self._key is not None
        files = self._tournament_files = self._ports.store.open_tournament(self._key, opening, self.info.book)
        self.busy = "" if self.busy == "returning" else self.busy
        self._answer(lambda: files.opened)

    def _file_for_tournament(self, effect: Stow | KeepArchive | ForgetTournament) -> None:
        assert self._tournament_files is not None
        match effect:
            case Stow():
                self._tournament_files.stow(effect, lambda: self._answer(lambda: Stowed(effect.name)))
            case KeepArchive():
                self.archive = self._tournament_files.keep_archive(effect.data)
            case ForgetTournament():
                self._tournament_files.forget()

    def _stop(self) -> None:
        if not self._stopped:
            self._stopped = self.leaving = True
            self._cancel_tick()
            for files in self._files.values():
                files.close(resumable=True)
            if self._transport:
                self._transport.close(self._let_go)
            else:
                self._let_go()

    def _let_go(self) -> None:
        if self._key:
            self._ports.store.release(self._key)
        self.gone = True
        self._changed()
