"""Seeded schedules of faults, and the sweep that kills a peer at every point of a match."""

from dataclasses import dataclass
from itertools import combinations
from random import Random

from p2pliar.table.setup import Setup, TableTerms
from tests.faults.judge import judge, merged_match
from tests.faults.world import simulated

GAMES = ("lair", "dice", "poker")
SHORT = {"lair": {"sudden-death": 1}, "dice": {"dice": 1}, "poker": {"rounds": 2}}
FAULTS = {"crash": 4, "split": 4, "sleep": 5, "vanish": 1, "resign": 1, "lose-files": 4, "crash-all": 1}
LOSSES = ("restore", "restore", "lose-record", "damage-record", "lose-seed", "damage-seed")


@dataclass(frozen=True)
class ScheduleReport:
    outcome: str
    facts: frozenset[str]
    """What kind of table it was, and what befell it."""


def run_schedule(seed):
    random = Random(seed)
    game, version = random.choices(GAMES, [1, 2, 2])[0], random.choice([1, 2, 2])
    peers = 2 if game == "poker" else random.choice([2, 3, 3, 4, 4, 5])
    bots = 0 if game == "poker" else max(random.choice([0, 0, 1]), 3 - peers)
    witnesses = random.choice([0, 1, 1, 2] if peers == 2 else [0, 0, 0, 1]) if version == 2 else 0
    terms = TableTerms(
        strict=random.random() < 0.15,
        sealed=random.random() < 0.2,
        turn_clock=random.choice([0, 0, 15]),
        witnesses=witnesses,
        full_quorum=version == 2 and random.random() < 0.15,
    )
    with simulated(seed, random.choice([0.0, 0.0, 0.1, 1.0]), version) as world:
        machines = world.add(peers + witnesses, drop_after=random.choice([10.0, 20.0]))
        for machine in machines:
            machine.think = lambda: (
                20.0 if terms.turn_clock and random.random() < 0.03 else random.choice([0, 0, 0.3, 2])
            )
        world.network.unwired = _unwired(machines, random)
        mischief = Mischief(
            world, random, entries=peers * {"lair": 50, "dice": 4 * peers + 4, "poker": 20}[game]
        )
        setup = Setup(game, peers + bots, _options(game, random), ("casual",) * bots, terms)
        world.seat(setup, machines[:peers], machines[peers:])
        outcome = judge(world, mischief.forgetful)
        facts = {game, f"version {world.charter.version}", *mischief.done}
        facts |= {"witnesses"} if witnesses else set()
        facts |= {"turn clock"} if terms.turn_clock else set()
        facts |= {"someone was warned"} if any(each.told("going-on-without") for each in machines) else set()
        facts |= {"someone was wished out"} if world.wishes else set()
        return ScheduleReport(outcome, frozenset(facts))


class Mischief:
    """One to four faults. Each comes when so many entries have been signed, or soon after the one before."""

    def __init__(self, world, random, entries):
        self.forgetful, self.done = set(), set()
        self._world, self._random = world, random
        self._left = random.randint(1, 4)
        self._at = random.randint(1, entries)
        self._entries = entries
        self._back_up_at = self._at - random.choice([1, 3, 10, 40])
        world.on_signing = self._count

    def _count(self, _):
        signed = len(self._world.entries)
        if signed >= self._back_up_at and all(each.files("unfinished") for each in self._world.machines):
            self._back_up_at = float("inf")
            for machine in self._world.machines:
                machine.back_up()
        if signed >= self._at:
            self._at = float("inf")
            self._world.fault_after(self._random.choice([0, 0, 0.01, 1]), self._strike)

    def _strike(self):
        random, world = self._random, self._world
        if all(each.result and each.result.settled and each.results for each in world.machines):
            return
        fault = random.choices(list(FAULTS), list(FAULTS.values()))[0]
        machine, pause = random.choice(world.machines), random.choice([0.05, 3, 9, 13, 24, 45])
        self.done.add(fault)
        if fault == "split":
            world.split(
                set(random.sample(world.machines, random.randint(1, len(world.machines) // 2))), pause
            )
        elif fault == "sleep":
            for each in random.sample(world.machines, random.randint(1, len(world.machines))):
                each.sleep(pause + random.choice([0, 0, 2, 20]), clock_stops=random.random() < 0.5)
        elif fault == "resign" and machine.client:
            machine.client.resign()
            world.fault_after(pause, machine.client.close)
        elif fault != "resign":
            for each in world.machines if fault == "crash-all" else [machine]:
                self._crash(each, fault, pause + random.choice([0, 0, 30]) * (each is not machine))
        self._left -= 1
        if self._left and random.random() < 0.6:
            world.fault_after(random.choice([0, 0.5, 4, 11, 21, 26]), self._strike)
        elif self._left:
            self._at = len(world.entries) + random.randint(1, self._entries // 3)

    def _crash(self, machine, fault, pause):
        if machine.match is None:
            return
        machine.crash(power_failure=self._random.random() < 0.5)
        if fault == "lose-files" or (fault == "crash-all" and self._random.random() < 0.3):
            self._lose_files(machine, self._random.choice(LOSSES))
        if fault != "vanish":
            self._world.fault_after(pause, self._come_back, machine)

    def _lose_files(self, machine, loss):
        tickets, records = machine.files("unfinished"), machine.files("records")
        if loss == "restore" and machine.path.with_suffix(".backup").exists():
            machine.restore()
        elif loss == "lose-record" and records:
            records[0].unlink()
        elif loss == "damage-record" and records:
            flip_bit(records[0], self._random.randrange(records[0].stat().st_size))
        elif loss == "lose-seed" and tickets:
            tickets[0].unlink()
        elif loss == "damage-seed" and tickets:
            mistype_seed(tickets[0])
        else:
            return
        self.forgetful.add(machine)
        self.done.add(loss)

    def _come_back(self, machine):
        others = [
            each for each in self._world.machines if each.match and self._world.network.works(each, machine)
        ]
        if others and (not machine.files("unfinished") or self._random.random() < 0.2):
            machine.boot().join(others[0].state.table.invite)
        else:
            machine.boot().resume()


def flip_bit(path, position):
    content = bytearray(path.read_bytes())
    content[position] ^= 4
    path.write_bytes(content)


def mistype_seed(ticket):
    before, label, after = ticket.read_text().partition('"seed": "')
    ticket.write_text(before + label + ("1" if after[0] == "0" else "0") + after[1:])


def kill_points(game, victim):
    """The victim's status at each point where it has saved an entry of its own and not yet sent it."""
    points = []
    with simulated(3) as world:
        machines = _undisturbed(world, game, victim, lambda machine: points.append(machine.status))
        world.run(lambda: all(each.result for each in machines))
    return {count: status for count, status in enumerate(points, 1) if status.begun and status.end is None}


def kill(game, victim, point, resume):
    """Kills the victim at that point, and checks the rest."""
    signed = []

    def strike(machine):
        signed.append(machine)
        if len(signed) == point:
            machine.crash()
            if resume:
                world.fault_after(5, lambda: machine.boot().resume())

    with simulated(3) as world:
        _undisturbed(world, game, victim, strike)
        outcome = judge(world)
        assert len(signed) >= point, "the victim was never killed"
        if resume:
            assert outcome == "finished"
            assert {leaver.why for leaver in merged_match(world).status.departed} <= {"out"}
        return outcome


def _undisturbed(world, game, victim, on_signing):
    machines = world.add(2 if game == "poker" else 4, drop_after=10.0)
    world.on_signing = lambda machine: machine is machines[victim] and on_signing(machine)
    world.seat(Setup(game, len(machines), {"dice": 2} if game == "dice" else SHORT[game]), machines)
    return machines


def _options(game, random):
    if game == "lair":
        return SHORT[game] | {
            "spoils": random.choice(["take", "gift", "table"]),
            "edition": random.choice(["standard", "standard", "original"]),
        }
    return SHORT[game] | ({"dice": random.choice([1, 1, 2])} if game == "dice" else {})


def _unwired(machines, random):
    pairs = list(combinations(range(len(machines)), 2))
    star, line = [(a, b) for a, b in pairs if a], [(a, b) for a, b in pairs if b - a > 1]
    return {frozenset((machines[a], machines[b])) for a, b in random.choice([[], [], star, line])}
