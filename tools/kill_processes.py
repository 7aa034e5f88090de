"""`python -m tools.kill_processes [MATCHES]` kills real peers at random moments.

Where the victim resumes, the match must end with valid records and nobody dropped. Where it stays dead, the
others must finish without it, unless it was one of the last two on the roster.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from p2pliar.audit import audit_files
from p2pliar.log.match import Match
from p2pliar.storage.journal import read_journal
from tests.processes.peers import Party, Peer

TABLES = (("lair", 4, ()), ("dice", 4, ("--option", "dice=3")), ("poker", 2, ("--option", "rounds=5")))
KILLS = 4


def seated(party: Party, game: str, seats: int, options: tuple[str, ...], *flags: str) -> list[Peer]:
    host = party.host(game, seats, *options, *flags)
    return [host] + [party.join(f"Guest{n}", *flags) for n in range(1, seats)]


def records(peers: list[Peer]) -> list[Path]:
    return [path for peer in peers for path in (peer.folder / "records").iterdir()]


def with_resumes(party: Party, random: Random) -> str:
    peers = seated(party, *random.choice(TABLES))
    for peer in peers:
        peer.next("start")
    for _ in range(KILLS):
        time.sleep(random.expovariate(4))
        victim = random.randrange(len(peers))
        peers[victim].kill()
        if not any((peers[victim].folder / "unfinished").glob("*.json")):
            break
        peers[victim] = party.resume(peers[victim], "--drop-after", "20")
        peers[victim].next("start")
    for peer in peers:
        peer.exit_code()
    (report,) = audit_files(records(peers))
    assert report.verdict == "valid", report.why
    assert {each.why for each in report.drop_outs} <= {"out"}, report.drop_outs
    return "finished after resumes"


def with_a_loss(party: Party, random: Random) -> str:
    game, _, options = random.choice(TABLES[:2])
    peers = seated(party, game, random.randint(3, 5), options, "--drop-after", "2")
    victim = peers.pop(random.randrange(len(peers)))
    victim.next("start")
    time.sleep(random.expovariate(random.choice((3, 100))))
    victim.kill()
    for peer in peers:
        peer.exit_code()
    (report,) = audit_files(records(peers))
    dropped = {report.signers[each.peer].name for each in report.drop_outs}
    assert dropped <= {victim.folder.name}, report.drop_outs
    if report.verdict == "valid":
        return "finished without the victim"
    assert report.verdict == "incomplete" and len(last_roster(records(peers))) == 2, report.why
    return "lost one of the last two"


def last_roster(paths: list[Path]) -> tuple[int, ...]:
    copies = [read_journal(path) for path in paths]
    match = Match(copies[0].charter)
    for copy in copies:
        for entry in copy.entries:
            match.receive(entry)
    return match.status.roster


def main(matches: int) -> None:
    outcomes: Counter[str] = Counter()
    for number in range(matches):
        with tempfile.TemporaryDirectory() as root:
            party = Party(Path(root))
            try:
                outcomes[(with_resumes, with_a_loss)[number % 2](party, Random(number))] += 1
            finally:
                party.close()
        print(number + 1, dict(outcomes), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 60)
