import sys

import pytest

from tests.hosts import neighbour
from tests.hosts.network import wait_for


def start(computer, *words):
    return computer.start(sys.executable, "-P", neighbour.__file__, *words)


def listed(browser, key="labels"):
    return ([[]] + [event[key] for event in browser.events if event["event"] == "tables"])[-1]


def notices(program):
    return [event["text"] for event in program.events if event["event"] == "notice"]


def test_odd_names_and_twins_are_listed_joined_renamed_and_withdrawn(network):
    opener, guest = network.switch().computers(2)
    browser = start(guest, "browse")
    *_, dice = (start(opener, "announce", name) for name in ("Dr. Who", "Dr. Who", "骰" * 22))
    wait_for(lambda: len(listed(browser)) == 3, explain=browser.explain)
    first, second, third = listed(browser)
    assert first != second and first.startswith("Dr. Who #") and third == "骰" * 22
    start(guest, "join", second).expect("joined")
    dice.tell("🎲" * 64)
    wait_for(lambda: listed(browser)[2] == "🎲" * 64)
    dice.tell(None)
    wait_for(lambda: listed(browser) == [first, second], 9)
    assert dice.finish() == 0
    assert not notices(browser)


def test_a_table_is_announced_on_every_interface_even_one_that_comes_up_later(network):
    wifi, vpn = network.switch(), network.switch()
    opener, near = wifi.computers(2)
    far = network.computer()
    start(opener, "announce", "Den")
    browsers = [start(each, "browse") for each in (near, far)]
    browsers[1].expect("browsing")
    wait_for(lambda: listed(browsers[0]))
    vpn.plug(opener, "100.64.0.1/24", "vpn0")
    vpn.plug(far, "100.64.0.2/24", "vpn0")
    for browser in browsers:
        wait_for(lambda each=browser: {"10.77.0.1", "100.64.0.1"} <= set(listed(each, "addresses")))
    assert all(event.get("labels") != [] for event in browsers[0].events), "the table never blinked out"


@pytest.mark.parametrize("cause", ["no network interface is up", "holds UDP port 5353", "multicast group"])
def test_when_mdns_cannot_start_there_is_one_notice_and_invites_still_work(network, cause):
    computer = network.computer(loopback="interface" not in cause)
    if "5353" in cause:
        start(computer, "hog_the_port").expect("hogging")
    if "group" in cause:
        computer.run("echo 0 > /proc/sys/net/ipv4/igmp_max_memberships")
    opener = start(computer, "announce", "Den")
    opener.expect("notice")
    computer.run("ip link set lo up")
    start(computer, "join", opener.expect("open")["invite"]).expect("joined")
    opener.tell(None)
    assert opener.finish() == 0
    [notice] = notices(opener)
    assert cause in notice
    assert opener.errors.read_text() == ""


def test_bound_to_loopback_a_table_is_listed_on_its_own_computer_alone(network):
    home, outside = network.switch().computers(2)
    stranger = start(outside, "browse")
    stranger.expect("browsing")
    start(outside, "announce", "Outside")
    start(home, "announce", "Den", "127.0.0.1")
    browser = start(home, "browse", "127.0.0.1")
    wait_for(lambda: listed(browser) and listed(stranger))
    assert (listed(browser), listed(stranger)) == (["Den"], ["Outside"])
    sockets = [line.split()[4] for line in home.run("ss -Hlntu").splitlines()]
    assert sockets and all(each.startswith("127.0.0.1") or "%lo:" in each for each in sockets)
