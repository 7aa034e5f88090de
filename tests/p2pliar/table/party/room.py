"""People with screens, on the simulator's ports."""

from p2pliar.table.setup import Setup
from tests.faults.machine import Machine

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus")
QUICK_DICE = Setup("dice", 2, {"dice": 1})
QUICK_POKER = Setup("poker", 2, {"rounds": 1, "ante": 10})


def arrive(world, host=None, role="player"):
    machine = Machine(world, NAMES[len(world.machines)], unattended=False)
    world.machines.append(machine)
    machine.boot().change_settings(bot_pause_ms=0)
    if host:
        machine.client.join(host.state.table.invite, role)
        world.run(lambda: machine.state.table)
    return machine


def gather(world, setup, people, watchers=0):
    host = arrive(world)
    host.client.host(setup)
    world.run(lambda: host.state.table)
    for number in range(1, people + watchers):
        arrive(world, host, "player" if number < people else "spectator")
    world.wait(2)
    return list(world.machines)


def begin(world, machines):
    for each in machines:
        each.client.set_ready(True, each.state.lobby.revision)
    world.run(lambda: all(each.match and each.match.begun for each in machines))


def play(world, machines):
    """One match, and back to the lobby. Returns the winners' names."""
    begin(world, machines)
    world.run(lambda: all(each.result and each.result.settled for each in machines))
    match = machines[0].match
    for each in machines:
        each.client.to_lobby()
    world.wait(3)
    return [match.names[seat] for seat in match.result.winners]


def hold(machines):
    for each in machines:
        each.think = lambda: None


def seated(machine):
    return [seat.name for seat in machine.state.lobby.seats if seat]


def queue(machine):
    waiting = (each for each in machine.state.table.people if each.waiting)
    return [each.name for each in sorted(waiting, key=lambda each: each.waiting)]


def person(viewer, machine):
    return next(each for each in viewer.state.table.people if each.name == machine.name)


def table_of(machine):
    return list(machine.client._tables)[-1].table
