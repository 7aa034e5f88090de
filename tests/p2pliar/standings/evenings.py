"""Records of real matches between named friends, each of whom keeps one key."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from crypto.signing import fingerprint
from p2pliar.log.local_table import LocalTable, local_charter, local_key, record_of

VECTORS = Path(__file__).parents[2] / "vectors"
FRIENDS = ("Ada", "Bruno", "Zoë")
KEYS = tuple(fingerprint(local_key(peer).public) for peer in range(10))


@cache
def table(seed, names=FRIENDS, game="dice", options=(("dice", 1),), owners=None, title="Friday night"):
    charter = local_charter(game, owners or range(len(names)), dict(options), seed=seed, version=2)
    charter = replace(
        charter,
        table=title,
        members=tuple(replace(each, name=name) for each, name in zip(charter.members, names, strict=True)),
        seats=tuple(seat if seat.bot else replace(seat, name=names[seat.peer]) for seat in charter.seats),
    )
    played = LocalTable(charter, seed)
    played.play()
    return played


def save(folder, name, played, recorder=0):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.p2pliar"
    path.write_bytes(record_of(played.players[recorder]))
    return path


def evening(folder, matches=3, day="2026-03-06", **settings):
    return [save(folder, f"{day}-20{seed:02}-dice", table(seed, **settings)) for seed in range(matches)]
