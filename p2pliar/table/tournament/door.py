"""Who enters. Each applies in their presence, and the organiser lists them or, later, admits them."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from crypto.errors import Invalid
from crypto.signing import SigningKey
from languages import _
from p2pliar.errors import UserError
from p2pliar.protocol.charter import TOURNAMENT, Clause
from p2pliar.protocol.decks import DECK
from p2pliar.protocol.wire import encode
from p2pliar.table.lobby.lobby import Lobby
from p2pliar.table.lobby.plan import Plan, known_level
from p2pliar.table.setup import Setup, TournamentFormat
from p2pliar.tournament.charter import (
    FEWEST_ENTRANTS,
    MOST_BOTS,
    MOST_ENTRANTS,
    MOST_ROUNDS,
    VERSION,
    TournamentCharter,
    read_charter,
)
from p2pliar.tournament.ledger import SlipLedger
from p2pliar.tournament.slips import (
    Application,
    EntrantRoll,
    SlipKind,
    commitments_of,
    read_application,
    sign_slip,
)
from p2pliar.tournament.union import MOST_EVER

USUAL_CLOCK = 60
_APPLICATION = "application"


def checked_setup(setup: Setup) -> Setup:
    """A tournament's tables are full-quorum and have a turn clock. It finds their witnesses itself."""
    wanted = setup.tournament
    if wanted is None:
        return setup
    if not FEWEST_ENTRANTS <= wanted.entrants <= MOST_ENTRANTS:
        sentence = _("A tournament takes {fewest} to {most} entrants, not {count}.")
        raise UserError(sentence.format(fewest=FEWEST_ENTRANTS, most=MOST_ENTRANTS, count=wanted.entrants))
    if not 1 <= wanted.rounds <= MOST_ROUNDS:
        raise UserError(
            _("A tournament has 1 to {most} rounds, not {count}.").format(
                most=MOST_ROUNDS, count=wanted.rounds
            )
        )
    if len(wanted.bots) > MOST_BOTS:
        raise UserError(
            _("A tournament takes 0 to {most} bots, not {count}.").format(
                most=MOST_BOTS, count=len(wanted.bots)
            )
        )
    for level in wanted.bots:
        known_level(level)
    clock = setup.terms.turn_clock or USUAL_CLOCK
    return replace(
        setup, bots=(), terms=replace(setup.terms, turn_clock=clock, witnesses=0, full_quorum=True)
    )


def charter_from(lobby: Lobby, wanted: TournamentFormat, nonce: bytes) -> TournamentCharter:
    """Its matches have the rules of the match that this lobby would offer."""
    assert lobby.offer is not None
    draft, seats = lobby.offer.draft, lobby.offer.seats
    rules = draft.table, draft.game, draft.settings, draft.terms, draft.clauses
    shape = wanted.entrants, seats, wanted.rounds, wanted.final, wanted.bots
    return TournamentCharter(VERSION, lobby.me.key, nonce, *rules, *shape)


def charter_in(plan: Plan) -> TournamentCharter | None:
    """Raises `Malformed`."""
    return next((read_charter(each.value) for each in plan.clauses if each.name == TOURNAMENT), None)


def plan_for(charter: TournamentCharter, line: Collection[bytes]) -> Plan:
    """For a peer that has resumed and heard of no other plan."""
    rules = charter.name, charter.game, charter.settings, charter.terms
    clauses = *(each for each in charter.clauses if each.name == DECK), Clause(TOURNAMENT, encode(charter))
    return Plan(*rules, charter.seats, (), (), tuple(line), clauses=clauses)


class TournamentDoor:
    def __init__(self, ledger: SlipLedger, key: SigningKey, lobby: Lobby) -> None:
        self._successor: bytes | None = None
        self._ledger = ledger
        self._key = key
        self._lobby = lobby
        self._posted = Clause(TOURNAMENT, encode(ledger.charter))
        self._own: tuple[str, Clause] | None = None
        self._read: dict[bytes, tuple[bytes, Application | None]] = {}

    def name_successor(self, key: bytes) -> None:
        """It counts only for the organiser, and before the start."""
        self._successor = key

    def post(self, secret: bytes) -> None:
        """Keeps the tournament in the plan, for newcomers, and this peer's application in its presence."""
        lobby, charter, plan = self._lobby, self._ledger.charter, self._lobby.plan
        if plan and lobby.leading and self._posted not in plan.clauses:
            lobby.plan = replace(plan, clauses=(*plan.clauses, self._posted))
        if lobby.me.watching:
            return
        if self._own is None or (self._own[0] != lobby.me.name and lobby.me.key not in self._ledger.names):
            phone = lobby.devices.of(lobby.me.key).phone
            body = Application(lobby.me.name, phone, commitments_of(charter, lobby.me.key, secret))
            slip = sign_slip(self._key, charter.id, SlipKind.APPLICATION, body)
            self._own = lobby.me.name, Clause(_APPLICATION, slip)
        if self._own[1] not in lobby.me.offers:
            lobby.change(offers=(self._own[1],))

    def applicants(self, here: Collection[bytes]) -> dict[bytes, tuple[bytes, Application]]:
        """Those who are here and not yet in, in order of arrival, each with the slip and what it says."""
        lobby, found = self._lobby, {}
        people = lobby.present | {lobby.me.key: lobby.me}
        self._read = {key: each for key, each in self._read.items() if key in people}
        for key in lobby.plan.line if lobby.plan else ():
            if key in here and key in people and key not in self._ledger.names:
                slip = next((each.value for each in people[key].offers if each.name == _APPLICATION), b"")
                if application := self._application(key, slip):
                    found[key] = slip, application
        return found

    def heir(self, here: Collection[bytes]) -> bytes | None:
        """The successor as things stand before the start: by choice, or else the first on a desktop."""
        applicants = self.applicants(here)
        others = [key for key in list(applicants)[:MOST_ENTRANTS] if key != self._ledger.charter.organiser]
        return min(others, key=lambda key: (key != self._successor, applicants[key][1].phone), default=None)

    def roll(self, here: Collection[bytes], fewest: int) -> EntrantRoll | None:
        applicants, me, heir = self.applicants(here), self._lobby.me.key, self.heir(here)
        keys = list(dict.fromkeys([me, *applicants]))[:MOST_ENTRANTS]
        if me not in applicants or len(keys) < fewest or heir not in keys:
            return None
        return EntrantRoll(tuple(applicants[key][0] for key in keys), keys.index(heir))

    def latecomer(self, here: Collection[bytes]) -> bytes | None:
        """An application that this peer should admit. The successor steps in for an absent organiser."""
        sheet, leavers = self._ledger.sheet, self._ledger.leavers
        assert sheet is not None
        keeper = next((key for key in sheet.doorkeepers if key in here and key not in leavers), None)
        room = (
            len(self._ledger.names.keys() - leavers) < MOST_ENTRANTS and len(self._ledger.names) < MOST_EVER
        )
        if keeper != self._lobby.me.key or not room or sheet.round >= self._ledger.charter.rounds:
            return None
        return next((each[0] for each in self.applicants(here).values()), None)

    def _application(self, key: bytes, slip: bytes) -> Application | None:
        if key not in self._read or self._read[key][0] != slip:
            self._read[key] = slip, None
            with suppress(Invalid):
                sender, application = read_application(self._ledger.charter, slip)
                self._read[key] = slip, application if sender == key else None
        return self._read[key][1]
