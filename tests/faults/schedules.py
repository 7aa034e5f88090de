"""Seeded schedules of faults, and the sweep that kills a peer at every point of a match."""

from random import Random

from p2pliar.log.local_table import local_charter
from p2pliar.protocol.charter import Terms
from tests.faults.judge import judge
from tests.faults.simulator import Simulator

GAMES = ("lair", "dice", "poker")
SHORT = {"lair": {"sudden-death": 1}, "dice": {"dice": 1}, "poker": {"rounds": 2}}


def run_schedule(seed):
    random = Random(seed)
    game = GAMES[seed % len(GAMES)]
    peers = 2 if game == "poker" else random.choice([2, 3, 3, 4, 4, 5])
    bots = 0 if game == "poker" else max(random.choice([0, 0, 1]), 3 - peers)
    owners = [*range(peers), *(random.randrange(peers) for _ in range(bots))]
    terms = Terms(strict=random.random() < 0.15, sealed=random.random() < 0.2)
    charter = local_charter(game, owners, _options(game, random), terms, seed)
    jitter = random.choice([0.0, 0.1, 1.0, 6.0])
    simulator = Simulator(charter, seed, _links(peers, random), jitter, duplicates=random.choice([0, 0.3]))
    span = (0.012 + jitter / 4) * {"lair": 90, "dice": 10 * peers, "poker": 30}[game]
    for _ in range(random.randint(1, 4)):
        _add_fault(simulator, random, random.uniform(0, span) + random.choice([0, 0, 0, 22]))
    return judge(simulator.run())


def kill_points(game, victim):
    """How many entries the victim holds at each point where it can be killed, with its status there."""
    simulator, points = _undisturbed(game), []

    def note(node):
        if node.peer == victim and node.player.status.begun and node.player.end is None:
            points.append((len(node.disk), node.player.status))

    simulator.before_sending = note
    simulator.run()
    return points


def kill(game, victim, entries, resume):
    """Kills the victim once it has saved so many entries and before it sends them, and checks the rest."""
    simulator, rosters = _undisturbed(game), []

    def strike(node):
        if node.peer == victim and len(node.disk) >= entries and not rosters:
            rosters.append(node.player.status.roster)
            simulator.crash(victim)
            if resume:
                simulator.fault_at(simulator.now + 5, simulator.resume, victim)

    simulator.before_sending = strike
    outcome = judge(simulator.run())
    assert rosters, "the victim was never killed"
    living = [node.player for node in simulator.nodes if node.up]
    if resume:
        assert outcome == "finished"
        assert all(player.end is not None for player in living)
        assert {leaver.why for player in living for leaver in player.status.departed} <= {"out"}
    elif outcome == "a peer never signed":
        assert all(victim in player.status.awaited for player in living)
    elif outcome != "finished":
        assert all(len(player.status.roster) == 2 for player in living), outcome
    return outcome


def _undisturbed(game):
    options = {"dice": 2} if game == "dice" else SHORT[game]
    return Simulator(local_charter(game, range(2 if game == "poker" else 4), options, seed=3), seed=3)


def _options(game, random):
    if game == "lair":
        return SHORT[game] | {
            "spoils": random.choice(["take", "gift", "table"]),
            "edition": random.choice(["standard", "standard", "original"]),
        }
    return SHORT[game] | ({"dice": random.choice([1, 1, 2])} if game == "dice" else {})


def _links(peers, random):
    star = {(0, peer) for peer in range(1, peers)}
    line = {(peer - 1, peer) for peer in range(1, peers)}
    return random.choice([None, None, star, line])


def _add_fault(simulator, random, time):
    peers = range(len(simulator.nodes))
    peer, later = random.choice(peers), time + random.choice([0.05, 3, 21, 24, 60])
    fault = random.choices(["crash", "split", "vanish", "resign"], [4, 4, 1, 1])[0]
    if fault == "split":
        island = set(random.sample(peers, random.randint(1, len(peers) // 2)))
        simulator.fault_at(time, simulator.split, island)
        simulator.fault_at(later, simulator.heal, island)
    elif fault == "resign":
        simulator.fault_at(time, simulator.resign, peer)
        simulator.fault_at(later, simulator.crash, peer)
    else:
        simulator.fault_at(time, simulator.crash, peer)
        if fault == "crash":
            simulator.fault_at(later, simulator.resume, peer)
