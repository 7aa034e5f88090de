"""Ways of bringing a simulated table to the point that a test is about."""

from p2pliar.table.setup import Setup, TableTerms
from tests.faults.judge import merged_match
from tests.faults.schedules import SHORT


def table(world, game, peers, options=None, witnesses=0, drop_after=20.0, **terms):
    machines = world.add(peers + witnesses, drop_after=drop_after)
    setup = Setup(game, peers, options or SHORT[game], terms=TableTerms(witnesses=witnesses, **terms))
    world.seat(setup, machines[:peers], machines[peers:])
    return machines


def at_a_choice(world, game, peers, **settings):
    """Nobody answers until `play_on`. Returns the machines, the one that is asked first."""
    machines = table(world, game, peers, **settings)
    for machine in machines:
        machine.think = lambda: None
    world.run(lambda: any(asked(each) for each in machines))
    world.wait(0.5)
    return sorted(machines, key=lambda each: not asked(each))


def asked(machine):
    return machine.match and machine.match.question


def answer(machine, index=0):
    machine.client.answer(asked(machine).id, index % len(asked(machine).prompt.moves))


def play_on(*machines):
    for machine in machines:
        machine.think = lambda: 0.0
        if asked(machine):
            answer(machine)


def when_signing(world, victims, doing, action):
    """Each victim meets it once, having saved an entry and not sent it."""
    left = set(victims)

    def strike(machine):
        if machine in left and machine.status.doing == doing:
            left.remove(machine)
            action(machine)

    world.on_signing = strike


def departures(world):
    """All but those of players who simply lost."""
    departed = merged_match(world).status.departed
    return {world.machine_of(each.peer).name: each.why for each in departed if each.why != "out"}
