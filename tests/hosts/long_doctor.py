from tests.hosts.party import P2PLIAR


def diagnosis(computer, *words):
    doctor = computer.start(P2PLIAR, "doctor", *words, "--json")
    doctor.finish()
    return {
        each["check"]: each["message"] for each in doctor.events[0]["checks"] if each["status"] == "trouble"
    }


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
