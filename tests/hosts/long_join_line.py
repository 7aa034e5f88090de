from net.invite import parse_invite
from tests.hosts.network import wait_for
from tests.hosts.party import P2PLIAR


def test_the_join_line_is_as_short_as_the_lobbys_and_works_when_its_one_address_is_walled(network, party):
    switch = network.switch()
    *members, latecomer = switch.computers(5)
    invite = party.host(members[0], "dice", 5, "--option", "dice=1")
    for member in members[1:]:
        party.join(member, invite)

    def listed(*flags):
        tables = latecomer.start(P2PLIAR, "tables", *flags)
        tables.finish()
        return tables.lines

    wait_for(lambda: "4 of 5" in "".join(listed()))
    short = listed()[-1].split()[-1]
    assert len(short) <= len(invite)
    (only,) = parse_invite(short).contact.addresses
    switch.isolate(members[int(only.host.rpartition(".")[2]) - 1], latecomer)
    party.join(latecomer, short)
    party.finish_with_nobody_dropped()
