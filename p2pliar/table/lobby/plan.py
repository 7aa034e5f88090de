"""The leader's offer for the next match, and the changes that the leader can make to it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from languages import _, ngettext, series
from p2pliar.bots import LEVELS
from p2pliar.errors import UserError
from p2pliar.games import spec_of
from p2pliar.games.base import GameSpec
from p2pliar.games.options import check_seats, find_game, resolve_options
from p2pliar.games.values import Options
from p2pliar.protocol.charter import (
    FULL_QUORUM,
    MAX_NAME,
    MAX_TURN_CLOCK,
    MAX_WITNESSES,
    TOURNAMENT,
    Charter,
    Clause,
    LaterCharter,
    Member,
    Seat,
    Setting,
    Terms,
    check_chosen_cards,
)
from p2pliar.protocol.decks import CHOSEN_CARDS, FRESH_CARDS
from p2pliar.protocol.wire import OPTIONAL, Malformed
from p2pliar.table.setup import Setup, TableTerms

MAX_PEOPLE = 64
_WITNESS = "witness"
_WITNESS_WANTED = Clause("witness wanted")  # Not translated: it is sent.
# Not translated: names enter the charter.
_BOT_NAMES = ("Ash", "Bramble", "Cinder", "Dusk", "Ember", "Fern", "Gale", "Hazel", "Ivy", "Juniper")


@dataclass(frozen=True)
class Bot:
    name: str
    level: str


@dataclass(frozen=True)
class Plan:
    """It names keys only. Names and nonces come from their owners, so a leader cannot forge them."""

    table: str
    game: str
    settings: tuple[Setting, ...]
    terms: Terms
    seats: int
    players: tuple[bytes, ...]
    bots: tuple[Bot, ...]
    line: tuple[bytes, ...]
    """Everyone in order of arrival, but watchers last. The first who is present leads."""
    removed: tuple[bytes, ...] = ()
    elastic: bool = False
    """After a match, the number of seats follows the people."""
    clauses: tuple[Clause, ...] = field(default=(), metadata=OPTIONAL)
    """What needs version 2: a full quorum, one for each witness wanted, and one with each witness's key."""

    @property
    def witnesses(self) -> tuple[bytes, ...]:
        return tuple(clause.value for clause in self.clauses if clause.name == _WITNESS)

    @property
    def table_terms(self) -> TableTerms:
        return table_terms(self.terms, self.clauses.count(_WITNESS_WANTED), FULL_QUORUM in self.clauses)

    @property
    def needs_version_2(self) -> bool:
        """Witnesses who merely offered themselves give way to an older player."""
        return any(clause.name != _WITNESS for clause in self.clauses)

    @property
    def spec(self) -> GameSpec:
        return spec_of(self.game)

    @property
    def options(self) -> Options:
        return {setting.name: setting.value for setting in self.settings}

    @property
    def seat_counts(self) -> range:
        return self.spec.seat_counts(self.options)

    @property
    def free(self) -> int:
        return self.seats - len(self.players) - len(self.bots)

    def check(self) -> None:
        """Raises `Malformed` unless filling the free seats would give a sound charter."""
        fixed = (FULL_QUORUM, _WITNESS_WANTED)
        if any(
            each.name not in (_WITNESS, TOURNAMENT, *CHOSEN_CARDS) and each not in fixed
            for each in self.clauses
        ):
            # Not translated: a technical reason.
            raise LaterCharter("it needs a later version of p2pliar")
        check_chosen_cards(self.clauses)
        members = self.players + self.witnesses
        sound = (
            0 <= self.free <= self.seats <= len(_BOT_NAMES)
            and max(len(self.line), len(self.removed)) <= MAX_PEOPLE
            and all(len(key) == 32 for key in self.line + self.removed)
            and len(set(members) & set(self.line)) == len(members)
            and max(len(self.witnesses), self.table_terms.witnesses) <= MAX_WITNESSES
            and self.clauses.count(FULL_QUORUM) <= 1
            and all(bot.level in LEVELS and len(bot.name) <= MAX_NAME for bot in self.bots)
        )
        if not sound:
            raise Malformed("its seats make no sense")
        anyone, seats = Member(bytes(32), bytes(32), ""), (Seat(0, "", None),) * self.seats
        Charter(self.table, self.game, self.settings, self.terms, (anyone,), seats).check()


def table_terms(terms: Terms, witnesses: int, full_quorum: bool) -> TableTerms:
    return TableTerms(terms.strict, terms.sealed, terms.turn_clock, terms.hints, witnesses, full_quorum)


def first_plan(setup: Setup, table: str, opener: bytes) -> Plan:
    spec = find_game(setup.game)
    options = resolve_options(spec, setup.options)
    seats = spec.default_seats if setup.seats is None else setup.seats
    check_seats(spec, options, seats)
    if len(setup.bots) >= seats:
        said = ngettext(
            "{count} bot leaves you none of the {seats} seats. Ask for fewer bots.",
            "{count} bots leave you none of the {seats} seats. Ask for fewer bots.",
            len(setup.bots),
        )
        raise UserError(said.format(count=len(setup.bots), seats=seats))
    plan = Plan(table, spec.name, _settings(options), Terms(), seats, (opener,), (), (opener,))
    for level in setup.bots:
        plan = with_bot(plan, level)
    return with_terms(plan, setup.terms)


def plan_after(charter: Charter) -> Plan:
    """The same again, for a peer that has resumed and heard of no other plan."""
    keys = tuple(member.key for member in charter.members)
    players = tuple(keys[seat.peer] for seat in charter.seats if seat.bot is None)
    bots = tuple(Bot(seat.name, seat.bot) for seat in charter.seats if seat.bot is not None)
    rules = charter.table, charter.game, charter.settings, charter.terms
    clauses = tuple(clause for clause in charter.clauses if clause.name != FRESH_CARDS)
    return Plan(*rules, len(charter.seats), players, bots, keys, (), True, clauses)


def seating(plan: Plan, wanting: Sequence[bytes]) -> Plan:
    """Keeps those seated who still want a seat, and gives free seats to the others in order."""
    queue = [key for key in plan.players if key in wanting]
    queue += [key for key in wanting if key not in queue]
    if plan.elastic:
        plan = _fitted(replace(plan, players=tuple(queue)), len(queue) + len(plan.bots))
    return replace(plan, players=tuple(queue[: plan.seats - len(plan.bots)]))


def with_witnesses(plan: Plan, keys: Sequence[bytes]) -> Plan:
    others = (clause for clause in plan.clauses if clause.name != _WITNESS)
    return replace(plan, clauses=(*others, *(Clause(_WITNESS, key) for key in keys[:MAX_WITNESSES])))


def lined_up(
    plan: Plan, here: Sequence[bytes], gone: Collection[bytes], watching: Collection[bytes] = ()
) -> Plan:
    """Whoever merely lost their link keeps their place in line, while there is room. Watchers come last."""
    line = [key for key in plan.line if key not in gone and key not in plan.removed]
    line += [key for key in here if key not in line]
    if len(line) > MAX_PEOPLE:
        line = [key for key in line if key in here][:MAX_PEOPLE]
    return replace(plan, line=tuple(sorted(line, key=watching.__contains__)))


def with_game(plan: Plan, game: str) -> Plan:
    spec = find_game(game)
    if spec.name == plan.game:
        return plan
    return _fitted(replace(plan, game=spec.name, settings=_settings(spec.defaults)), plan.seats)


def with_options(plan: Plan, changes: Options) -> Plan:
    options = resolve_options(plan.spec, {**plan.options, **changes})
    return _fitted(replace(plan, settings=_settings(options)), plan.seats)


def fitted_to_party(plan: Plan) -> Plan:
    """Unchanged if the party's options cannot go with the others."""
    options = {**plan.options, **plan.spec.pace.party(plan.seats)}
    return plan if plan.spec.conflict(options) else replace(plan, settings=_settings(options))


def with_terms(plan: Plan, terms: TableTerms) -> Plan:
    if not 0 <= terms.turn_clock <= MAX_TURN_CLOCK:
        said = _("A turn clock runs for 1 to {most} seconds. Give 0 for no clock.")
        raise UserError(said.format(most=MAX_TURN_CLOCK))
    if not 0 <= terms.witnesses <= MAX_WITNESSES:
        said = _("A table takes 0 to {most} witnesses, not {count}.")
        raise UserError(said.format(most=MAX_WITNESSES, count=terms.witnesses))
    clauses = (FULL_QUORUM,) * terms.full_quorum + (_WITNESS_WANTED,) * terms.witnesses
    clauses += tuple(clause for clause in plan.clauses if clause.name in CHOSEN_CARDS)
    signed = Terms(terms.strict, terms.sealed, terms.turn_clock, terms.hints)
    return with_witnesses(replace(plan, terms=signed, clauses=clauses), plan.witnesses)


def with_seats(plan: Plan, seats: int) -> Plan:
    counts = plan.seat_counts
    if seats not in counts:
        said = (
            _("{game} takes {least} to {most} seats, not {count}.")
            if len(counts) > 1
            else _("{game} takes exactly {least} seats, not {count}.")
        )
        raise UserError(said.format(game=_(plan.spec.title), least=counts[0], most=counts[-1], count=seats))
    return _fitted(replace(plan, elastic=False), seats)


def with_bot(plan: Plan, level: str) -> Plan:
    seats = plan.seats + (plan.free == 0)
    if seats not in plan.seat_counts:
        raise UserError(
            _("All {seats} seats are taken. Free one before adding a bot.").format(seats=plan.seats)
        )
    taken = {bot.name for bot in plan.bots}
    # Not translated: names enter the charter.
    name = next(name for name in (f"{each} (bot)" for each in _BOT_NAMES) if name not in taken)
    return replace(plan, seats=seats, bots=(*plan.bots, Bot(name, known_level(level))))


def filled_with_bots(plan: Plan, level: str) -> Plan:
    while plan.free:
        plan = with_bot(plan, level)
    return plan


def with_bot_level(plan: Plan, seat: int, level: str) -> Plan:
    bots = [
        Bot(bot.name, known_level(level)) if number == seat else bot
        for number, bot in enumerate(plan.bots, len(plan.players))
    ]
    return replace(plan, bots=tuple(bots))


def without_bot(plan: Plan, seat: int) -> Plan:
    bots = (bot for number, bot in enumerate(plan.bots, len(plan.players)) if number != seat)
    return replace(plan, bots=tuple(bots))


def without_person(plan: Plan, key: bytes, leader: bytes) -> Plan:
    if key == leader:
        raise UserError(_("You cannot remove yourself. Watch instead, or leave the table."))
    return replace(plan, removed=(*plan.removed, key)[-MAX_PEOPLE:]) if key in plan.line else plan


def with_bans_lifted(plan: Plan, keys: Collection[bytes]) -> Plan:
    return replace(plan, removed=tuple(key for key in plan.removed if key not in keys))


def known_level(level: str) -> str:
    if level not in LEVELS:
        said = _("There is no bot level {level}. Choose one of {levels}.")
        raise UserError(said.format(level=repr(level[:20]), levels=series(list(LEVELS))))
    return level


def _fitted(plan: Plan, wanted: int) -> Plan:
    """The nearest number of seats that the game allows. Bots give up their seats before players do."""
    seats = min(plan.seat_counts, key=lambda count: abs(count - wanted))
    players = plan.players[:seats]
    return replace(plan, seats=seats, players=players, bots=plan.bots[: seats - len(players)])


def _settings(options: Options) -> tuple[Setting, ...]:
    return tuple(Setting(name, value) for name, value in options.items())
