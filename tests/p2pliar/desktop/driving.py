"""Drives real clients as a front end would."""

import time
from random import Random

from p2pliar.client.state import Setup
from ui.present.table.alerts import alert_text

PATIENCE = 120


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


def quick_dice(seats=2, dice=1, **more):
    return Setup("dice", seats, {"dice": dice}, **more)


def gather(host, setup, *guests, watch=False):
    host.host(setup)
    until(lambda: host.state.table)
    for guest in guests:
        join(guest, host, watch=watch)


def join(guest, host, watch=False):
    guest.join(host.state.table.invite, "spectator" if watch else "player")
    until(lambda: guest.state.table)


def start(*clients):
    """Everyone agrees to whatever is on offer, until the match is on. Returns its id."""

    def agreed():
        for client in clients:
            if (lobby := client.state.lobby) and not lobby.ready:
                client.set_ready(True, lobby.revision)
        matches = [client.state.match for client in clients]
        return all(match and not match.result for match in matches) and matches[0].id

    return until(agreed)


def play_out(*clients, stop=lambda: False):
    """Everyone answers at random. Returns their results."""
    random = Random(1)

    def over():
        for client in clients:
            if (match := client.state.match) and match.question and not stop():
                client.answer(match.question.id, random.randrange(len(match.question.prompt.moves)))
        return stop() or all(result(client) and result(client).settled for client in clients)

    until(over)
    return [result(client) for client in clients]


def result(client):
    match = client.state.match
    return match and match.result


def question(client):
    return until(lambda: (match := client.state.match) and match.question)


def noticed(client, words):
    return until(lambda: next((each for each in client.state.alerts if words in alert_text(each)), None))


def person(client, name):
    return until(lambda: next((each for each in client.state.table.people if each.name == name), None))
