import subprocess

import pytest

from tests.browser.phones import ADDRESS, audit_of, play
from tests.processes.peers import COMMAND

SHORT = {
    "lair": (3, "--option", "sudden-death=2"),
    "dice": (3, "--option", "dice=2", "--option", "spot-on=on"),
    "poker": (2, "--option", "rounds=3"),
}


@pytest.mark.parametrize("game", SHORT)
def test_a_phone_plays_each_game_against_desktops(party, new_phone, tmp_path, game):
    seats, *flags = SHORT[game]
    desktops = [party.host(game, seats, *flags), *(party.join(f"Guest{n}") for n in range(seats - 2))]
    phone = new_phone().join(party.url)
    assert phone.page.evaluate("isSecureContext") == (ADDRESS == "127.0.0.1")
    play(phone)
    assert phone.moves
    audit_of(tmp_path, [phone], desktops)


def test_one_desktop_seats_four_phones(party, new_phone, tmp_path):
    host = party.host("lair", 5, "--option", "sudden-death=2", "--drop-after", "120")
    phones = [new_phone(name).join(party.url) for name in ("Bea", "Cy", "Di", "Ed")]
    phones[0].sees("make a majority")
    play(*phones, patience=600)
    assert len(audit_of(tmp_path, phones, [host]).recorders) == 5


def test_phones_watch_and_witness(party, new_phone, tmp_path):
    host = party.host("poker", 2, "--option", "rounds=1", "--witnesses", "1")
    watcher = new_phone("Wat").join(party.url, "Just watch")
    watcher.sees("Wat is watching")
    witness = new_phone("Wit").join(party.url, "Be a witness")
    guest = party.join("Guest")
    play(watcher, witness)
    watcher.sees("as a spectator")
    witness.sees("as a witness")
    assert audit_of(tmp_path, [witness], [host, guest]).corroborated


def test_a_phone_plays_through_the_relay(party, new_phone, tmp_path):
    command = [*COMMAND, "relay", "--bind", ADDRESS, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as relay:
        try:
            address = relay.stdout.readline().split()[4].rstrip(".")
            host = party.host("dice", 2, "--option", "dice=1", "--private", "--relay", address)
            phone, sockets = new_phone(), []
            phone.page.on("websocket", lambda socket: sockets.append(socket.url))
            phone.join(host.events[-1]["far_url"])
            play(phone)
            audit_of(tmp_path, [phone], [host])
            assert sockets
            assert all(url.startswith(f"ws://{address}/") for url in sockets)
        finally:
            relay.terminate()
