"""`python -m tests.processes.soak [MATCHES]` kills and resumes real peers at random moments.

Every match must still end with one result, valid records and nobody dropped.
"""

import sys
import tempfile
import time
from pathlib import Path
from random import Random

from p2pliar.audit import audit_files
from tests.processes.peers import Party

TABLES = (("lair", 4, ()), ("dice", 4, ("--option", "dice=3")), ("poker", 2, ("--option", "rounds=5")))
KILLS = 4


def stormy_match(party, number):
    """Returns how many kills it took."""
    random = Random(number)
    game, seats, flags = TABLES[number % len(TABLES)]
    peers = [party.host(game, seats, *flags)] + [party.join(f"Guest{n}") for n in range(1, seats)]
    for peer in peers:
        peer.next("start")
    kills = 0
    for _ in range(KILLS):
        time.sleep(random.expovariate(4))
        victim = random.randrange(seats)
        peers[victim].kill()
        if not any((peers[victim].folder / "unfinished").glob("*.json")):
            break
        kills += 1
        peers[victim] = party.resume(peers[victim], "--drop-after", "20")
        peers[victim].next("start")
    for peer in peers:
        peer.exit_code()
    (report,) = audit_files(path for peer in peers for path in (peer.folder / "records").iterdir())
    assert report.verdict == "valid", (number, report.why)
    assert {each.why for each in report.drop_outs} <= {"out"}, (number, report.drop_outs)
    return kills


def main(matches):
    kills = 0
    for number in range(matches):
        with tempfile.TemporaryDirectory() as root:
            party = Party(Path(root))
            try:
                kills += stormy_match(party, number)
            finally:
                party.close()
        print(f"{number + 1} matches valid, {kills} kills", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
