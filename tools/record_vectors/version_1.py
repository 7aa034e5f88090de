"""Whole matches under version 1, some with a cheat, and damaged files."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from p2pliar.games.values import Options
from p2pliar.log.local_table import LocalTable, local_charter, local_key, record_of
from p2pliar.log.record import RecordWriter
from p2pliar.log.status import Status
from p2pliar.protocol.charter import Terms
from p2pliar.protocol.entries import read_entry, sign


def table_at(
    game: str,
    owners: Sequence[int],
    options: Options,
    until: Callable[[Status], bool] = lambda status: False,
    sealed: bool = False,
) -> LocalTable:
    table = LocalTable(local_charter(game, owners, options, Terms(sealed=sealed)))
    table.play(until=lambda: until(table.players[0].status))
    return table


def played(game: str, owners: Sequence[int], options: Options, sealed: bool = False) -> bytes:
    return record_of(table_at(game, owners, options, sealed=sealed).players[0])


def dropped() -> bytes:
    table = table_at("lair", range(4), {"spoils": "gift"}, lambda status: status.step > 24)
    gone = table.players.pop()
    table.play()
    for player in table.players:
        player.wish_drop(gone.peer)
    table.play()
    return record_of(table.players[0])


def resigned() -> bytes:
    table = table_at("poker", [0, 1], {}, lambda status: status.step > 9)
    table.players[1].resign()
    table.play()
    return record_of(table.players[0])


def cheated(
    game: str, options: Options, doing: str, change: Callable[[bytes], bytes], both_versions: bool = False
) -> bytes:
    """Peer 1 signs a changed body for its first message of one kind, and the others play on."""
    table = table_at(game, range(3), options, lambda status: status.doing == doing and 1 in status.awaited)
    cheat = table.players.pop(1)
    cheat.take_fresh()
    for prompt in cheat.prompts():
        cheat.choose(prompt.seat, 0)
    cheat.speak()
    [honest] = cheat.take_fresh()
    message = read_entry(table.charter, honest).message
    forged = sign(local_key(1), replace(message, body=change(message.body))).entry
    for player in table.players:
        for entry in [honest, forged] if both_versions else [forged]:
            player.receive(entry)
    table.play()
    return record_of(table.players[0])


def unsigned_entry() -> bytes:
    player = table_at("dice", range(3), {"dice": 1}).players[0]
    entries = [bytes(64) + player.entries[0][64:], *player.entries[1:]]
    writer = RecordWriter(player.charter, local_key(0))
    return writer.header() + b"".join(map(writer.frame, entries)) + writer.seal()


def flip_bit(data: bytes, at: int) -> bytes:
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def dice() -> bytes:
    return played("dice", range(3), {"dice": 1})


RECORDS: dict[str, Callable[[], bytes]] = {
    "lair": lambda: played("lair", range(3), {}),
    "lair-original-secret": lambda: played(
        "lair", [0, 1, 1], {"edition": "original", "characters": "secret", "absolution": "on"}
    ),
    "lair-dropped-peer": dropped,
    "dice": lambda: played("dice", [0, 1, 2, 2], {"dice": 2, "spot-on": "on"}),
    "poker": lambda: played("poker", [0, 1], {"rounds": 2}),
    "poker-sealed": lambda: played("poker", [0, 1], {"rounds": 1}, sealed=True),
    "poker-resigned": resigned,
    "cheat-swapped-cards": lambda: cheated("lair", {}, "shuffling", lambda b: b[64:128] + b[:64] + b[128:]),
    "cheat-changed-dice": lambda: cheated("dice", {"dice": 1}, "lifting the cups", lambda b: flip_bit(b, 0)),
    "cheat-two-moves": lambda: cheated(
        "dice", {"dice": 2}, "choosing a move", lambda b: flip_bit(b, 0), True
    ),
    "cut-short": lambda: dice()[:3000],
    "damaged-bit": lambda: flip_bit(dice(), 3000),
    "damaged-signature": unsigned_entry,
}
