"""The quick few. `python -m tools.network_trials` runs the long_*.py files as well."""

SHORT = ("--option", "dice=1")


def test_three_computers_find_the_table_by_mdns_alone_and_agree(network, party):
    opener, first, second = network.switch().computers(3)
    party.host(opener, "dice", 3, "--table", "Dr. Who", *SHORT)
    party.join(first)
    party.join(second, "Dr. Who")
    party.finish_with_nobody_dropped()


def test_guests_who_reach_only_the_opener_play_over_the_links_that_exist(network, party):
    switch = network.switch()
    computers = switch.computers(3)
    switch.isolate(*computers[1:])
    party.seat(computers, host_flags=SHORT)
    party.finish_with_nobody_dropped()
