"""Seeded tournaments of one-die Dice under faults, and the judge of any simulated tournament."""

from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from unittest.mock import patch

from crypto import signing
from p2pliar.audit.archive import audit_archive
from p2pliar.client.tournament_state import Finish, TournamentFormat
from p2pliar.table.setup import Setup, TableTerms
from p2pliar.tournament.ledger import SlipLedger
from p2pliar.tournament.scoring import standings
from tests.faults.schedules import SHORT, flip_bit
from tests.faults.world import simulated

HORIZON = 6000.0
FAULTS = {
    "crash": 5,
    "split": 4,
    "sleep": 4,
    "vanish": 2,
    "organiser vanishes": 2,
    "withdraw": 3,
    "latecomer": 3,
    "old backup": 2,
    "damaged piece": 1,
    "crash-all": 1,
}


@dataclass(frozen=True)
class TournamentReport:
    outcome: str
    facts: frozenset[str]


@contextmanager
def hall(seed=0, jitter=0.0):
    """Every machine checks the same signatures, so the answer of that pure function is remembered."""
    with simulated(seed, jitter) as world, patch("crypto.signing.verify", lru_cache(None)(signing.verify)):
        world.judging_one_match = False
        yield world


def opened(world, entrants, seats, rounds, game="dice", final=False, bots=0, **settings):
    """Returns the machines once all have come."""
    machines = world.add(entrants, **{"drop_after": 10.0} | settings)
    wanted = TournamentFormat(entrants, rounds, final, ("casual",) * bots)
    world.seat(Setup(game, seats, SHORT[game], terms=TableTerms(turn_clock=15), tournament=wanted), machines)
    world.tournament = machines[0].running_tournament.charter
    return machines


def come(world, machine, role="player"):
    """Through any entrant that it can reach. False if there is none."""
    ways = (each for each in world.machines if each.tournament and world.network.works(each, machine))
    way_in = next((each for each in ways if each.tournament.phase != "over"), None)
    if way_in:
        machine.boot().join(way_in.state.table.invite, role)
    return way_in is not None


def run_out(world):
    deadline = world.now + HORIZON
    while not world.calm or any(each.client and each.state.screen != "home" for each in world.machines):
        assert world.now < deadline, "an endless wait"
        world.wait(0.5)


def whole_ledger(world):
    ledger = SlipLedger(world.tournament)
    ledger.restore(each for each in world.slips if each not in world.destroyed)
    return ledger


def rows_of(tournament):
    return [(row.fingerprint, row.played, row.points, row.place) for row in tournament.rows]


def rows_from(placings):
    return [(signing.fingerprint(row.key), row.played, row.points, row.place) for row in placings]


def judge_tournament(world, excused=()):
    """All standings ever shown as final lie on one chain of sheets, and every finished one is its end."""
    run_out(world)
    ledger = whole_ledger(world)
    assert all(len(each.chosen) <= 1 for each in ledger.councils), "two sheets were decided"
    named = {ledger.names[key] for key in ledger.findings}
    tables = [table for round in ledger.sheet.played for table in round.tables if table.result]
    named |= {table.charter.names[seat] for table in tables for seat in table.result.cheaters}
    assert named <= {each.name for each in excused}, f"{named} were named"
    chain = [rows_from(standings(each.sheet.entrants, each.sheet.played)) for each in ledger.councils]
    endings = [ending for machine in world.machines for ending in machine.standings]
    complete = [each for each in endings if each.finish is Finish.COMPLETE]
    assert all(rows_of(each) in chain for each in endings), "standings that no sheet gives"
    assert all(ledger.sheet.closed and rows_of(each) == chain[-1] for each in complete), (
        "two sets of standings"
    )
    if not complete:
        return "no quorum"
    report = audit_archive(world.random.choice(complete).archive)
    if report.verdict == "incomplete":
        return "complete, but an archive lacks a record"
    assert report.verdict == "valid" or named, report.why
    assert rows_from(report.standings) == chain[-1]
    return "complete"


def run_tournament(seed, entrants):
    random = Random(seed)
    seats, rounds = random.choice([2, 3, 3, 4]), random.choice([2, 2, 3]) if entrants <= 12 else 2
    final, bots = random.random() < 0.2, random.choice([0, 0, 0, 2])
    with hall(seed, random.choice([0.0, 0.0, 0.1, 1.0])) as world:
        machines = opened(world, entrants, seats, rounds, final=final, bots=bots)
        for machine in machines:
            machine.think = lambda: random.choice([0, 0, 0.3, 2])
        if random.random() < 0.2:
            phones = random.sample(machines[1:], 2)
            world.network.unwired = {frozenset(phones)}
        world.run(lambda: world.slips)
        faults = TournamentFaults(world, random, entrants * rounds)
        outcome = judge_tournament(
            world, [each for each in faults.forgetful if each.told("going-on-without")]
        )
        tables = [table for round in whole_ledger(world).sheet.played for table in round.tables]
        facts = {
            *faults.done,
            *["a stalled table"] * any(not (each.result and each.result.finished) for each in tables),
        }
        return TournamentReport(outcome, frozenset(facts))


class TournamentFaults:
    """One to four. Each strikes a machine that has just saved a slip or an entry, and has not sent it."""

    def __init__(self, world, random, size):
        self.forgetful, self.done = set(), set()
        self._world, self._random = world, random
        self._left = random.randint(1, 4)
        for machine in world.machines:
            machine.back_up()
        world.on_stowing = lambda machine: self._maybe(machine, 0.8 / size)
        world.on_signing = lambda machine: self._maybe(machine, 0.1 / size)

    def _maybe(self, machine, chance):
        if self._left and self._random.random() < chance:
            self._left -= 1
            self._strike(machine)

    def _strike(self, machine):
        random, world = self._random, self._world
        fault, pause = (
            random.choices(list(FAULTS), list(FAULTS.values()))[0],
            random.choice([0.05, 3, 9, 13, 24, 45]),
        )
        everyone = list(world.machines)
        self.done.add(fault)
        if fault == "split":
            world.split({machine, *random.sample(everyone, random.randint(0, len(everyone) // 2))}, pause)
        elif fault == "sleep":
            for each in random.sample(everyone, random.randint(1, len(everyone))):
                each.sleep(pause + random.choice([0, 0, 2, 20]), clock_stops=random.random() < 0.5)
        elif fault == "withdraw":
            machine.client.withdraw()
        elif fault == "latecomer":
            world.fault_after(0, come, world, *world.add(1, drop_after=10.0))
        else:
            victims = {"crash-all": everyone, "organiser vanishes": everyone[:1]}.get(fault, [machine])
            for each in victims:
                self._crash(each, fault, pause + random.choice([0, 0, 20]) * (each is not machine))

    def _crash(self, machine, fault, pause):
        if machine.tournament is None:
            return
        machine.crash(power_failure=self._random.random() < 0.5)
        if "vanish" not in fault:
            self._world.fault_after(pause, self._come_back, machine, fault)

    def _come_back(self, machine, fault):
        pieces, piece = sorted(machine.path.glob("tournaments/*/*.bin")), None
        if fault == "old backup" and machine.path.with_suffix(".backup").exists():
            machine.restore()
            self.forgetful.add(machine)
        elif fault == "damaged piece" and pieces:
            piece = self._random.choice(pieces)
            flip_bit(piece, self._random.randrange(piece.stat().st_size))
        kept = b"".join(each.read_bytes() for each in pieces if each != piece and each.exists())
        self._world.destroyed.update(each for each in self._world.unsent.pop(machine, ()) if each not in kept)
        if self._random.random() > 0.2 or not come(self._world, machine):
            machine.boot().resume()
