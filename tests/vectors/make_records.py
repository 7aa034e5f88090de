"""Writes the record vectors: python -m tests.vectors.make_records

They are also the samples of record format 1, which every later release must open. So this only adds those
that are missing, and never replaces one.
"""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

from p2pliar.audit import audit_files
from p2pliar.games.values import as_json
from p2pliar.log.local_table import LocalTable, local_charter, local_key, record_of
from p2pliar.log.record import RecordWriter
from p2pliar.protocol.charter import Terms
from p2pliar.protocol.entries import read_entry, sign

FOLDER = Path(__file__).with_name("records")
EXPECTED = FOLDER / "expected.json"


def summary(path):
    [report] = audit_files([path], with_events=True)
    stream = "".join(json.dumps(as_json(event)) + "\n" for event in report.events)
    return {
        "verdict": report.verdict,
        "why": report.why,
        "match": report.match,
        "winners": list(report.winners),
        "cheaters": list(report.cheaters),
        "rules_broken": [finding.rule for finding in report.findings],
        "events_sha256": hashlib.sha256(stream.encode()).hexdigest(),
    }


def table_at(game, owners, options, until=lambda status: False, **terms):
    table = LocalTable(local_charter(game, owners, options, Terms(**terms)))
    table.play(until=lambda: until(table.players[0].status))
    return table


def played(game, owners, options, **terms):
    return record_of(table_at(game, owners, options, **terms).players[0])


def dropped():
    table = table_at("lair", range(4), {"spoils": "gift"}, lambda status: status.step > 24)
    gone = table.players.pop()
    table.play()
    for player in table.players:
        player.wish_drop(gone.peer)
    table.play()
    return record_of(table.players[0])


def resigned():
    table = table_at("poker", [0, 1], {}, lambda status: status.step > 9)
    table.players[1].resign()
    table.play()
    return record_of(table.players[0])


def cheated(game, options, doing, change, both_versions=False):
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


def unsigned_entry():
    player = table_at("dice", range(3), {"dice": 1}).players[0]
    entries = [bytes(64) + player.entries[0][64:], *player.entries[1:]]
    writer = RecordWriter(player.charter, local_key(0))
    return writer.header() + b"".join(map(writer.frame, entries)) + writer.seal()


def flip_bit(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def dice():
    return played("dice", range(3), {"dice": 1})


RECORDS = {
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


def main():
    expected = json.loads(EXPECTED.read_text()) if EXPECTED.exists() else {}
    for name, make in RECORDS.items():
        path = FOLDER / f"{name}.p2pliar"
        if not path.exists():
            path.write_bytes(make())
            expected[path.name] = summary(path)
    EXPECTED.write_text(json.dumps(expected, indent=2) + "\n")


if __name__ == "__main__":
    main()
