"""What befalls a phone, at each phase of a match: it still ends, and nobody is named."""

import subprocess
import time

import pytest

from tests.browser.phones import ADDRESS, MOVES, audit_of, play

PHASES = {
    "lobby": lambda phone: phone.has("[data-do^='ready/']"),
    "deal": lambda phone: phone.has(".seats"),
    "own turn": lambda phone: phone.has(".yours .hand .offered"),
    "just moved": lambda phone: phone.moves >= 2,
}


@pytest.fixture(params=PHASES)
def table(request, party, new_phone):
    """The phone has its page from the host. With the two guests, the rest are a majority without either."""
    patience = ("--drop-after", "6" if "wipe" in request.node.name or "killed" in request.node.name else "90")
    host = party.host("lair", 4, "--option", "sudden-death=1", *patience)
    guests = [party.join(name, *patience) for name in ("Gil", "Hal")]
    phone = new_phone().join(party.url)
    phone.sees("Hal")
    phone.sees("Gil")
    play(phone, until=lambda: PHASES[request.param](phone) or phone.finished)
    assert not phone.finished
    return request.param, phone, host, guests


def test_a_frozen_phone_comes_back(table, tmp_path):
    _, phone, host, guests = table
    phone.freeze(True)
    time.sleep(12)  # Longer than a link stays up in silence.
    phone.freeze(False)
    play(phone)
    audit_of(tmp_path, [phone], [host, *guests])
    assert _never_dropped(host)


def test_a_reloaded_phone_comes_back(table, tmp_path):
    _, phone, host, guests = table
    phone.page.reload()
    play(phone)
    audit_of(tmp_path, [phone], [host, *guests])
    assert _never_dropped(host)


@pytest.mark.parametrize("told", [True, False], ids=["told", "fenced"])
def test_a_second_tab_never_signs_twice(table, party, tmp_path, told):
    _, phone, host, guests = table
    tabs = [phone.page, phone.new_tab()]
    if not told:
        tabs[1].add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    tabs[1].goto(party.url)

    def change_tab():
        phone.page = tabs[phone.page is tabs[0]]
        # The fence may stop one tab just as the other yields to its twin.
        if all(
            tab.locator("p.warning:visible").count() and tab.locator("#join").is_visible() for tab in tabs
        ):
            phone.tap("Take a seat")

    play(phone, each=change_tab)
    audit_of(tmp_path, [phone], [host, *guests])


def test_a_wiped_phone_is_a_new_guest(table, tmp_path):
    _, phone, host, guests = table
    phone.join(phone.wipe())
    play(phone, until=lambda: host.poll("end") or phone.finished)
    audit_of(tmp_path, [], guests)


def test_a_phone_outlives_the_killed_desktop_that_served_it(table, party, tmp_path):
    phase, phone, host, guests = table
    if phase != "lobby":
        guests[0].next("start")
    host.kill()
    if phase == "lobby":
        phone.sees("Free seat")  # For a few seconds, a match could still be agreed with the dead host.
        party.join("Ivy", where=f"{ADDRESS}:{listening_port(guests[0])}")
    play(phone)
    audit_of(tmp_path, [phone], guests)


def test_a_reopened_page_works_without_the_desktop_that_served_it(party, new_phone, tmp_path):
    host = party.host("dice", 4, "--option", "dice=2", "--drop-after", "40")
    guests = [party.join(name, "--drop-after", "40") for name in ("Gil", "Hal")]
    phone = new_phone().join(party.url)
    play(phone, until=lambda: phone.has(MOVES))
    host.kill()
    url, closing, phone.page = phone.page.url, phone.page, phone.new_tab()
    closing.close()
    phone.page.goto(url)
    play(phone)
    audit_of(tmp_path, [phone], guests)
    assert phone.moves


def listening_port(peer):
    sockets = subprocess.check_output(["ss", "-Hltnp"], text=True).splitlines()
    return next(line.split()[3].rpartition(":")[2] for line in sockets if f"pid={peer.process.pid}," in line)


def _never_dropped(host):
    return all(event.get("why") not in ("dropped", "resigned") for event in host.events)
