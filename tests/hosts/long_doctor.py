from tests.hosts.party import diagnosis


def test_a_blocked_opener_is_named_by_port_and_firewall_until_the_port_is_opened(network, party):
    opener, guest = network.switch().computers(2)
    opener.firewall()
    invite = party.host(opener, "dice", 2)
    refused = party.join(guest, invite)
    assert refused.finish() == 1
    assert "firewall lets in TCP port 24747" in refused.errors.read_text()
    assert list(diagnosis(guest, invite)) == ["firewall"]
    assert "UDP port 5353" in diagnosis(opener)["multicast"]

    opener.run("nft add rule inet wall input tcp dport 24747 accept")
    opener.run("nft add rule inet wall input udp dport 5353 accept")
    assert diagnosis(guest, invite) == {}
    assert "multicast" not in diagnosis(opener)


def test_a_computer_with_no_network_is_told_so(network):
    assert "no network address" in diagnosis(network.computer())["address"]


def test_doctor_tries_a_large_message(network, party):
    opener, guest = network.switch().computers(2)
    invite = party.host(opener, "dice", 2, "--no-mdns")
    guest.drop_packets_over(1280)
    opener.drop_packets_over(1280)
    assert diagnosis(guest, invite, "--no-mdns") == {}
    opener.drop_packets_over(700)
    assert "drops large packets" in diagnosis(guest, invite, "--no-mdns")["address"]

    for computer in (opener, guest):
        computer.run("ip link set eth0 mtu 576")
    assert diagnosis(guest, invite, "--no-mdns") == {}


def test_doctor_notes_a_link_local_address_and_the_limit_of_memberships(network):
    laptop = network.switch().plug(network.computer(), "169.254.7.1/16")
    laptop.add_bridges(21, with_containers=True)
    notes = diagnosis(laptop, status="note")
    assert "link-local" in notes["address"] and "igmp_max_memberships" in notes["multicast"]
    assert diagnosis(laptop) == {}
