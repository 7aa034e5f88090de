"""`python -m tests.processes.latency` times a Lair card from the answer to the last of eight screens."""

import json
import statistics
import tempfile
import threading
import time
from pathlib import Path
from random import Random

from tests.processes.peers import Party

PEERS = 8
THINKING = 0.3


def play(peer, laid, seen):
    random = Random(1)
    while (event := peer.next("ask", "play", "out", "end"))["event"] != "end":
        if event["event"] == "play":
            seen.append(time.perf_counter())
        elif event["event"] == "ask":
            move = random.choice(event["moves"])
            if move["move"] == "play":
                time.sleep(THINKING)
                laid.append(time.perf_counter())
            peer.write(json.dumps(move))


def main():
    laid, seen = [], [[] for _ in range(PEERS)]
    with tempfile.TemporaryDirectory() as root:
        party = Party(Path(root))
        try:
            peers = [party.host("lair", PEERS, play="json")]
            peers += [party.join(f"Guest{n}", play="json") for n in range(1, PEERS)]
            players = [
                threading.Thread(target=play, args=(peer, laid, seen[n])) for n, peer in enumerate(peers)
            ]
            for player in players:
                player.start()
            for player in players:
                player.join()
        finally:
            party.close()
    delays = [1000 * (max(shown) - at) for at, *shown in zip(laid, *seen, strict=True)]
    print(f"{len(delays)} cards: median {statistics.median(delays):.0f} ms, slowest {max(delays):.0f} ms")


if __name__ == "__main__":
    main()
