import time

from tests.hosts.network import wait_for
from tests.hosts.test_discovery import listed, start


def test_a_table_whose_client_was_killed_leaves_the_list_and_a_living_one_stays(network):
    opener, guest = network.switch().computers(2)
    browser = start(guest, "browse")
    doomed, _ = (start(opener, "announce", name) for name in ("Attic", "Den"))
    wait_for(lambda: len(listed(browser)) == 2)
    doomed.stop()
    seen = len(browser.events)
    time.sleep(35)
    assert listed(browser) == ["Den"]
    assert all("Den" in event["labels"] for event in browser.events[seen:])


def test_a_bare_cable_with_only_link_local_ipv6_is_enough(network):
    switch = network.switch()
    opener, guest = (switch.plug(network.computer()) for _ in range(2))
    start(opener, "announce", "Den")
    browser = start(guest, "browse")
    wait_for(lambda: any(each.startswith("fe80") for each in listed(browser, "addresses")))
    start(guest, "join", "Den").expect("joined")


def test_a_table_is_listed_soon_after_it_is_opened(network, party, figure):
    opener, guest = network.switch().computers(2)
    browser = start(guest, "browse")
    browser.expect("browsing")
    delays = []
    for number in range(5):
        launched = time.monotonic()
        party.host(opener, "dice", 2, "--table", f"Den {number}")
        wait_for(lambda count=number + 1: len(listed(browser)) == count)
        seen = next(each["at"] for each in browser.events if f"Den {number}" in each.get("labels", ()))
        delays.append((seen - party.players[-1].expect("lobby")["at"], seen - launched))
    figure("a table is listed after it opens, worst of 5 (target 2 s)", max(each for each, _ in delays))
    figure("the same, counted from launching `p2pliar host`", max(each for _, each in delays))
