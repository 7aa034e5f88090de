import shutil
import subprocess
from pathlib import Path

import pytest

from tests.browser.phones import ADDRESS, MOVES, audit_of, play
from tests.processes.peers import COMMAND

MANUAL = Path(__file__).parents[2] / "docs/phones.md"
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


def test_a_phone_that_leaves_has_resigned(party, new_phone):
    host = party.host("dice", 2)
    phone = new_phone().join(party.url)
    play(phone, until=lambda: phone.has(MOVES))
    for words in "Menu", "Leave the table", "Leave":
        phone.tap(words)
    assert host.next("end")["winners"] == [0]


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


@pytest.fixture
def relay():
    command = [*COMMAND, "relay", "--bind", ADDRESS, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as relay:
        yield relay.stdout.readline().split()[4].rstrip(".")
        relay.terminate()


@pytest.fixture
def proxy(relay, tmp_path):
    """nginx, set up as the manual says."""
    if not shutil.which("nginx"):
        pytest.skip("nginx is not installed")
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=relay -keyout key.pem -out cert.pem"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    location = MANUAL.read_text(encoding="utf-8").split("```nginx")[1].split("```")[0]
    server = f"listen {ADDRESS}:8443 ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; {location}"
    (tmp_path / "nginx.conf").write_text(
        "daemon off; pid nginx.pid; events {} http { access_log off; server { SERVER } }".replace(
            "SERVER", server.replace("127.0.0.1:24748", relay)
        )
    )
    with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        yield f"https://{ADDRESS}:8443/liar"
        nginx.terminate()


@pytest.mark.parametrize("secure", [False, True], ids=["plain", "behind a proxy"])
def test_a_phone_plays_through_the_relay(request, relay, party, new_phone, tmp_path, secure):
    page = request.getfixturevalue("proxy") if secure else f"http://{relay}"
    host = party.host("dice", 2, "--option", "dice=1", "--private", "--relay", relay, "--relay-url", page)
    phone, sockets = new_phone(ignore_https_errors=True), []
    phone.page.on("websocket", lambda socket: sockets.append(socket.url))
    phone.join(host.events[-1]["far_url"])
    play(phone)
    audit_of(tmp_path, [phone], [host])
    assert set(sockets) == {f"ws{page.removeprefix('http')}/link"}
