from contextlib import closing

from p2pliar.audit.archive import audit_archive
from tests.processes.peers import Party


def test_four_programs_play_two_rounds_and_hold_archives_that_give_their_standings(tmp_path):
    with closing(Party(tmp_path)) as party:
        shape = "--entrants", "4", "--seats", "2", "--rounds", "2", "--option", "dice=1"
        host = party.start("Host", "tournament", "host", "dice", "--name=Host", *shape, play="json")
        party.invite = host.next("lobby")["invite"]
        peers = [host, *map(party.join, ("Bea", "Cy", "Di"))]
        host.play_out()
        host.play_out()
        endings = [peer.next("standings") for peer in peers]
        assert [peer.exit_code() for peer in peers] == [0] * 4
    for peer, ending in zip(peers, endings, strict=True):
        frame = [each["event"] for each in peer.events if each["event"] in ("start", "end", "standings")]
        assert frame == ["start", "end", "start", "end", "standings"]
        audited = audit_archive(ending["archive"])
        rows = [(row.name, row.fingerprint, row.played, row.points, row.place) for row in audited.standings]
        assert (audited.verdict, rows) == ("valid", [tuple(each.values()) for each in endings[0]["players"]])
