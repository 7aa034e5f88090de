"""Copies that some of a table's members can make afterwards, with no key but their own."""

from p2pliar.log.local_table import LocalTable, local_charter
from p2pliar.protocol.entries import read_entry

MOST_ROUNDS = 50


def true_match(peers, seed, **kind):
    table = LocalTable(local_charter("dice", range(peers), {"dice": 1}, seed=seed, **kind), seed)
    table.play()
    return table.players


def tempting_lengths(match, forgers):
    """Where to go back to: the places at which they were most of the roster, or else anywhere."""
    rosters = [match.councils[read_entry(match.charter, each).message.epoch].roster for each in match.entries]
    strong = [at for at, roster in enumerate(rosters) if 2 * len(set(roster) & set(forgers)) > len(roster)]
    return strong or range(len(rosters))


def forged(charter, start, forgers, seed, random):
    """They go back to where `start` ends and play on, dropping whoever else is waited for."""
    table = LocalTable(charter, seed, random.choice(["casual", "random"]))
    table.players = [table.players[peer] for peer in forgers]
    for player in table.players:
        for entry in start:
            player.receive(entry)
    if random.random() < 0.3:
        random.choice(table.players).resign()
    for _ in range(MOST_ROUNDS):
        table.play()
        if table.players[0].end is not None:
            break
        for player in table.players:
            for peer in set(player.status.awaited) - set(forgers):
                player.wish_drop(peer)
            player.ballot_timed_out()
    return table.players[0]
