"""Networks as they are on developers' laptops, on VPNs and on a bare cable."""

import pytest

from tests.hosts.network import wait_for
from tests.hosts.party import diagnosis
from tests.hosts.test_discovery import listed, notices, start

NO_IPV6 = "echo 1 | tee /proc/sys/net/ipv6/conf/default/disable_ipv6 /proc/sys/net/ipv6/conf/all/disable_ipv6"


def invite_of(computer):
    return start(computer, "announce", "Den").expect("open")


def twelve_addresses(device):
    return [f"ip address add 10.9.{number}.1/24 dev {device}" for number in range(12)]


def test_the_invite_ranks_by_link_route_and_kind_and_never_by_name(network):
    laptop = network.computer()
    laptop.run(NO_IPV6, "ip link add eth9 type veth peer name far9", *twelve_addresses("eth9"))
    laptop.run("ip link add empty up type bridge", "ip address add 172.31.0.1/24 dev empty")
    laptop.add_bridges(8, with_containers=True)
    network.switch().plug(laptop, "100.64.0.1/24", "docker0")
    network.switch().plug(laptop, "10.77.0.1/24", "br-wifi")
    laptop.run("ip route add default via 10.77.0.254")
    hosts = invite_of(laptop)["addresses"]
    assert hosts[:2] == ["10.77.0.1", "100.64.0.1"]
    assert all(host.startswith("172.") for host in hosts[2:])
    assert "172.31.0.1" not in hosts[:10]


@pytest.mark.parametrize("crowd", ["bridges", "addresses"])
def test_a_crowd_leaves_room_in_the_invite_for_the_vpn(network, crowd):
    laptop, switch = network.computer(), network.switch()
    if crowd == "bridges":
        laptop.add_bridges(12, with_containers=True)
    else:
        network.switch().plug(laptop).run(*twelve_addresses("eth0"))
    switch.plug(laptop, "100.64.0.1/24", "vpn0")
    guest = switch.plug(network.computer(), "100.64.0.2/24")
    start(guest, "join", invite_of(laptop)["invite"]).expect("joined")


def test_doctor_names_a_cable_that_is_out_and_a_lone_bridge_and_blames_no_firewall(network):
    switch = network.switch()
    [laptop] = switch.computers(1)
    switch.run(f"ip link set {laptop.name} down")
    wait_for(lambda: "state DOWN" in laptop.run("ip link show eth0"))
    assert invite_of(laptop)["extent"] == "computer"
    laptop.add_bridges(1, with_containers=True)
    assert invite_of(laptop)["extent"] == "containers"
    for words in ([], ["10.77.0.2", "--no-mdns"]):
        troubles = diagnosis(laptop, *words)
        assert list(troubles) == ["address"]
        assert "no link on eth0" in troubles["address"] and "machines are on net0" in troubles["address"]


def test_past_the_limit_of_memberships_the_wifi_is_served_and_there_is_a_notice(network):
    laptop, switch = network.computer(), network.switch()
    laptop.run(NO_IPV6)
    laptop.add_bridges(21, with_containers=True)
    switch.plug(laptop, "10.77.0.1/24", "wlan0")
    start(switch.plug(network.computer(), "10.77.0.2/24"), "announce", "Den")
    browser = start(laptop, "browse")
    wait_for(lambda: listed(browser) == ["Den"], explain=browser.explain)
    [notice] = notices(browser)
    assert "igmp_max_memberships" in notice and "not affected" in notice


def test_ipv4_tables_are_listed_where_an_ipv6_socket_refuses_ipv4_multicast(network):
    opener, mac = network.switch().computers(2)
    opener.run(NO_IPV6)
    mac.run("ip address add fd7a::2/64 dev eth0 nodad")
    browser = start(mac, "browse_as_on_macos")
    browser.expect("browsing")
    start(opener, "announce", "Den")
    wait_for(lambda: listed(browser) == ["Den"], 20, browser.explain)
    assert not notices(browser)


def test_a_match_is_played_over_a_path_that_drops_large_packets(network, party):
    computers = network.switch().computers(2)
    for computer in computers:
        computer.drop_packets_over(1280)
    party.seat(computers, host_flags=("--option", "dice=2"))
    party.finish_with_nobody_dropped()


def test_a_host_with_only_a_link_local_address_is_joined_by_invite(network):
    switch = network.switch()
    opener, guest = switch.plug(network.computer(), "fe80::1/64"), network.computer()
    # The guest's cable has another number and name than the opener's, and is not its only one.
    network.switch().plug(guest, "fe80::3/64", "other")
    switch.plug(guest, "fe80::2/64", "cable")
    opened = invite_of(opener)
    assert opened["extent"] == "network" and all(host.startswith("fe80:") for host in opened["addresses"])
    for where in (opened["invite"], "fe80::1%eth0"):
        start(guest, "join", where).expect("joined")
