"""Times a move among real processes on loopback, from its player's answer to the last peer's event."""

import json
import statistics
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random

from tests.processes.peers import Party, Peer
from tests.released.copies import CHECKOUT, InstalledCopy


@dataclass(frozen=True)
class TimedTable:
    game: str
    peers: int
    move: str
    """The kind of move that is timed, which is also the kind of its event."""
    thinking: float
    """Seconds before each timed move, in which the work of the last one dies down."""

    def __str__(self) -> str:
        return f"{self.game.title()} {self.move}, {self.peers} peers"


TABLES = (
    TimedTable("lair", 8, "play", thinking=0.3),
    TimedTable("dice", 2, "bid", thinking=0.05),
    TimedTable("dice", 4, "bid", thinking=0.05),
)


def delays(table: TimedTable, command: Sequence[str]) -> list[float]:
    """The milliseconds that each timed move of one match took."""
    answered: list[float] = []
    with (
        tempfile.TemporaryDirectory() as root,
        ThreadPoolExecutor(table.peers) as threads,
        closing(Party(Path(root))) as party,
    ):
        peers = [party.host(table.game, table.peers, play="json", command=command)]
        peers += [party.join(f"Guest{n}", play="json", command=command) for n in range(1, table.peers)]
        players = [threads.submit(_play, table, peer, Random(n), answered) for n, peer in enumerate(peers)]
        seen = [player.result() for player in as_completed(players)]
    return [1000 * (max(shown) - at) for at, *shown in zip(answered, *seen, strict=True)]


def _play(table: TimedTable, peer: Peer, random: Random, answered: list[float]) -> list[float]:
    seen = []
    while (event := peer.next("ask", table.move, "end"))["event"] != "end":
        if event["event"] == table.move:
            seen.append(time.perf_counter())
            continue
        move = random.choice(event["moves"])
        if move["move"] == table.move:
            time.sleep(table.thinking)
            answered.append(time.perf_counter())
        peer.write(json.dumps(move))
    return seen


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.move_latency", description=__doc__)
    parser.add_argument("checkout", nargs="?", type=Path, default=CHECKOUT, help="by default, this one")
    checkout = parser.parse_args().checkout
    if not (checkout / "ui" / "cli").is_dir():
        parser.error(f"{checkout} is not a checkout of p2pliar. Give the folder that holds run.py.")
    with tempfile.TemporaryDirectory() as folder:
        copy = InstalledCopy(Path(folder)).install(checkout)
        for table in TABLES:
            taken = delays(table, copy.command)
            median, slowest = statistics.median(taken), max(taken)
            print(
                f"{table}: {len(taken)} moves, median {median:.1f} ms, slowest {slowest:.1f} ms", flush=True
            )


if __name__ == "__main__":
    main()
