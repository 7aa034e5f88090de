"""Whole matches over the networks that people really have."""

import re

from tests.hosts.network import wait_for
from tests.hosts.party import P2PLIAR, Party, install_checkout
from tests.hosts.test_discovery import listed, start

BOT = ("--play", "bot")


def test_three_installed_copies_find_a_lair_table_by_mdns_alone(network):
    party = Party(network, install_checkout(network.folder / "venv") / "p2pliar")
    opener, *guests = network.switch().computers(3)
    party.host(opener, "lair", 3, *BOT)
    for guest in guests:
        party.join(guest, *BOT)
    party.finish_with_nobody_dropped()


def test_a_private_table_over_wireguard_with_no_multicast(network, party):
    opener, *guests = network.wireguard(3)
    invite = party.host(opener, "lair", 3, "--private", *BOT)
    lookout = guests[0].start(P2PLIAR, "tables", "--json")
    lookout.finish()
    assert "".join(lookout.lines).strip() == "[]"
    gatecrasher = guests[0].start(P2PLIAR, "join", "100.64.0.1", "--data-dir", network.folder / "other", *BOT)
    assert gatecrasher.finish() == 1
    assert "private" in gatecrasher.errors.read_text()
    for guest in guests:
        party.join(guest, f"`{invite}`", *BOT)
    party.finish_with_nobody_dropped()


def test_a_star_in_which_guests_reach_only_the_opener(network, party):
    switch = network.switch()
    computers = switch.computers(4)
    switch.isolate(*computers[1:])
    party.seat(computers, *BOT, game="lair")
    party.finish_with_nobody_dropped()


def test_guests_whose_firewalls_let_nothing_in_play_over_outgoing_links(network, party):
    computers = network.switch().computers(3)
    for guest in computers[1:]:
        guest.firewall()
    party.seat(computers)
    party.finish_with_nobody_dropped()


def test_two_nats_and_a_relay_and_the_match_outlives_its_opener(network, party):
    internet = network.switch()
    [server] = internet.computers(1)
    relay = server.start(P2PLIAR, "relay")
    wait_for(lambda: relay.lines, explain=relay.explain)
    computers = network.home_behind_nat(internet, 2, 2) + network.home_behind_nat(internet, 3, 1)
    party.hold_after(4)
    party.seat(computers, "--drop-after", 3, host_flags=("--relay", "10.77.0.1"))
    party.wait_until_held()
    party.release()
    party.players[0].stop()
    events = party.finish(party.players[1:])
    assert any(event["event"] == "out" and "drop" in event["why"] for event in events)


def test_ipv6_only(network, party):
    opener, first, second = network.switch().computers(3, "fd7a::{}/64")
    for computer in (opener, first, second):
        computer.run("ip address del 127.0.0.1/8 dev lo")
    party.host(opener, "lair", 3, "--port", 4800, *BOT)
    party.join(first, *BOT)
    party.join(second, "[fd7a::1]:4800", *BOT)
    party.finish_with_nobody_dropped()


def test_150_ms_of_delay_with_5_percent_loss(network, party):
    switch = network.switch()
    computers = switch.computers(3)
    for guest in computers[1:]:
        switch.degrade(guest, 150, 5)
    party.hold_after(2)
    party.seat(computers, host_flags=("--option", "dice=2"))
    party.wait_until_held()
    fastest = min(map(float, re.findall(r"minrtt:([\d.]+)", computers[0].run("ss -Hti"))))
    assert fastest > 290, "the wire is as slow as it was told to be"
    party.release()
    party.finish_with_nobody_dropped()


def test_a_seated_guest_behind_a_firewall_does_not_hide_the_table_from_the_next(network, party):
    opener, walled, latecomer = network.switch().computers(3)
    walled.firewall("udp dport 5353")
    browser = start(latecomer, "browse")
    party.host(opener, "dice", 3, "--option", "dice=1")
    party.join(walled)
    wait_for(lambda: {"10.77.0.1", "10.77.0.2"} <= set(listed(browser, "addresses")))
    party.join(latecomer)
    party.finish_with_nobody_dropped()


def test_a_latecomer_who_reaches_only_a_guest_is_seated_through_it(network, party):
    switch = network.switch()
    opener, guest, latecomer = switch.computers(3)
    switch.isolate(opener, latecomer)
    party.host(opener, "dice", 3, "--option", "dice=1")
    party.join(guest)
    browser = start(latecomer, "browse")
    wait_for(lambda: listed(browser))
    party.join(latecomer)
    party.finish_with_nobody_dropped()
