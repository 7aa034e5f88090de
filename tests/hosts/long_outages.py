"""Links that go and come back. The times are printed, not asserted."""

import pytest

from tests.hosts.network import wait_for
from tests.hosts.party import P2PLIAR

RESUMING = "play goes on after {} (target 3 s)"


def seated(party, computers, *flags, host_flags=()):
    party.hold_after(3)
    party.seat(computers, *(flags or ("--drop-after", 600)), host_flags=host_flags)


# Around 5 s, the cuts end at different points of the second between two dials.
@pytest.mark.parametrize("seconds", [2, 3.5, 5, 5.3, 5.6, 9, 60])
def test_a_cut_link_is_redialled_and_play_goes_on(network, party, figure, seconds):
    switch = network.switch()
    computers = switch.computers(3)
    seated(party, computers)
    taken = party.outage(seconds, lambda: switch.cut(computers[1]), lambda: switch.mend(computers[1]))
    party.finish_with_nobody_dropped()
    figure(RESUMING.format(f"a cut of {seconds} s"), taken)


def test_a_laptop_comes_back_with_a_new_address(network, party, figure):
    computers = network.switch().computers(3)
    seated(party, computers)
    taken = party.outage(
        12,
        lambda: computers[0].run("ip address flush dev eth0", "ip link set eth0 down"),
        lambda: computers[0].run("ip link set eth0 up", "ip address add 10.77.0.99/24 dev eth0"),
    )
    party.finish_with_nobody_dropped()
    figure(RESUMING.format("a change of address"), taken)


def test_a_two_two_split_plays_nothing_out_and_heals(network, party, figure):
    switch = network.switch()
    computers = switch.computers(4)
    # Both halves want to drop the other long before the split ends, and neither is a majority.
    seated(party, computers, "--drop-after", 5)
    taken = party.outage(25, lambda: switch.split_off(*computers[2:]), lambda: switch.mend(*computers[2:]))
    party.finish_with_nobody_dropped()
    figure(RESUMING.format("a 2-2 split of 25 s"), taken)


def test_a_relay_that_was_cut_off_carries_the_match_again(network, party, figure):
    internet = network.switch()
    [server] = internet.computers(1)
    relay = server.start(P2PLIAR, "relay")
    wait_for(lambda: relay.lines, explain=relay.explain)
    computers = network.home_behind_nat(internet, 2, 1) + network.home_behind_nat(internet, 3, 1)
    seated(party, computers, host_flags=("--relay", "10.77.0.1"))
    taken = party.outage(12, lambda: internet.cut(server), lambda: internet.mend(server))
    party.finish_with_nobody_dropped()
    figure(RESUMING.format("12 s without the relay"), taken)


def test_two_laptops_that_both_move_find_each_other_by_mdns(network, party, figure):
    computers = network.switch().computers(2)
    party.hold_after(2)
    party.join(computers[1], party.host(computers[0], "dice", 2))

    def leave():
        for computer in computers:
            computer.run("ip address flush dev eth0", "ip link set eth0 down")

    def arrive():
        for number, computer in enumerate(computers, 1):
            computer.run("ip link set eth0 up", f"ip address add 10.88.0.{number}/24 dev eth0")

    taken = party.outage(12, leave, arrive)
    party.finish_with_nobody_dropped()
    figure("play goes on after both players move to another network", taken)
