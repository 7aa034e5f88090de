import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

from net.address import Address, Contact
from net.finding import short_invite
from net.invite import Invite
from net.listing import NearbyTable, merged
from p2pliar.client.season import SeasonView
from p2pliar.client.state import State
from p2pliar.desktop import hosts
from p2pliar.storage.browsing import typed_path
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.hosts import load_hosts
from tests.p2pliar.desktop.conftest import open_client as open_client
from tests.p2pliar.desktop.driving import gather, noticed, quick_dice, until
from tests.p2pliar.standings.evenings import VECTORS, evening, save, table
from tests.p2pliar.standings.screens import staged_season
from tests.ui.terminal.stage import Stage
from tests.ui.window.staging import FRIENDS, Visitor, result_state
from ui.present.sharing import result_to_copy
from ui.season_files import recap_of
from ui.terminal.home import HomeScreen

pytestmark = pytest.mark.usefixtures("one_core", "downloads")


def at_window(client):
    visitor = Visitor(client.state)
    visitor.app.context.client = client
    client.browse()
    return visitor


def seen(visitor, words):
    until(lambda: visitor.wait(0.01) or words in visitor.words)
    return visitor


def test_a_friends_record_is_opened_added_and_counted_once(open_client, tmp_path, downloads):
    evening(tmp_path / "Ada" / "records", 2)
    save(downloads, "from-bruno", table(5), recorder=1)
    visitor = at_window(open_client("Ada"))
    for _ in range(2):
        seen(visitor.click("past/open").click("files/0"), "1 match, 3 players")
        seen(seen(visitor.click("standings/keep"), "Added").press("escape"), "Open a file")
    seen(visitor.click("standings"), "3 matches, 3 players")
    assert len(list((tmp_path / "Ada" / "received").iterdir())) == 1
    seen(visitor.click("standings/game/lair"), "No match counts")


def test_one_click_makes_a_recap_of_the_last_evening_beside_earlier_ones(open_client, tmp_path, downloads):
    evening(tmp_path / "Ada" / "records", 2)
    save(tmp_path / "Ada" / "records", "2026-01-01-2000", table(2))
    visitor = seen(at_window(open_client("Ada")), "Verified")
    seen(visitor.click("past/recap"), "2026-03-06.html")
    seen(visitor.click("standings/recap"), "2026-03-06-2.html")
    seen(visitor.click("standings/csv"), "2026-03-06.csv")
    assert ["2 matches, 3 players" in each.read_text("utf-8") for each in downloads.glob("*.html")] == [
        True
    ] * 2


def test_a_file_that_is_not_there_leads_back_home_with_a_reason(open_client, tmp_path):
    client = open_client("Ada")
    client.show_standings(str(tmp_path / "gone"))
    noticed(client, "no file or folder")
    until(lambda: client.state.season is None)


def test_a_recent_host_is_remembered_without_the_secret_and_called_only_when_asked(
    open_client, tmp_path, monkeypatch
):
    knocks, knock = [], hosts._knock
    monkeypatch.setattr(hosts, "_knock", lambda *given: knocks.append(given) or knock(*given))
    host, guest = open_client("Bruno"), open_client("Ada")
    gather(host, quick_dice(private=True), guest)
    (stored,) = until(lambda: load_hosts(DataFolder(tmp_path / "Ada")))
    assert hosts.parse_invite(stored.invite).secret is None and not load_hosts(DataFolder(tmp_path / "Bruno"))
    guest.close()
    until(lambda: len(host.state.table.people) == 1)
    visitor = seen(at_window(open_client("Ada")), "Hosted")
    assert "Bruno" in visitor.words and not knocks
    seen(visitor.click("recent/0/go"), "Has a table open")
    assert len(host.state.table.people) == 1 and not host.state.alerts
    host.close()
    visitor.app.context.client.ask_host(host.state.fingerprint)
    seen(visitor, "No table of theirs")
    seen(visitor.click("recent/0/forget"), "appear here")
    assert len(knocks) == 2 and not load_hosts(DataFolder(tmp_path / "Ada"))


def test_the_stored_sample_of_hosts_is_read(tmp_path):
    shutil.copy(VECTORS.parent / "samples" / "recent-hosts-1.json", tmp_path / "recent-hosts.json")
    (host,) = load_hosts(DataFolder(tmp_path))
    assert (host.name, str(hosts.parse_invite(host.invite).contact.addresses[0])) == (
        "Bob",
        "192.0.2.14:4800",
    )


def test_the_terminal_prints_the_standings_once_they_are_ready():
    stage = Stage(HomeScreen, State())
    stage.type("recap")
    assert stage.client.show_standings.call_args.args[2] == (".html", recap_of)
    assert not stage.screen.needs_answer
    stage.screen.state = State(season=SeasonView(season=staged_season(FRIENDS), saved="night.html"))
    stage.screen.catch_up()
    printed = stage.read()
    assert "Bruno" in printed and "night.html" in printed and stage.screen.needs_answer


@pytest.mark.parametrize("typed", ['"/tmp/a b.zip"', " '/tmp/a b.zip' ", "file:///tmp/a%20b.zip"])
def test_a_path_is_understood_as_file_managers_copy_it(typed):
    assert typed_path(typed).parts[1:] == ("tmp", "a b.zip")


def test_the_copied_result_names_everyone_in_order_and_admits_a_doubt():
    match = result_state("dice").match
    winner = match.names[match.result.winners[0]]
    headline, *places = result_to_copy(match, match.result).splitlines()[:5]
    assert headline == f"Liar’s Dice: {winner} wins" and places[0].startswith(f"1. {winner}")
    assert [line[0] for line in places] == list("1234")
    assert "minority" not in result_to_copy(match, match.result)
    assert "minority" in result_to_copy(match, replace(match.result, corroborated=False))
    assert "\n1. " not in result_to_copy(match, replace(match.result, winners=(), resumable=True))


def test_the_join_line_of_a_full_table_is_as_short_as_one_members_invite():
    def listing(number):
        ways = (Address(f"fe80::1234:5678:9abc:{number}%eth0", 4800), Address(f"192.0.2.{number}", 4800))
        invite = Invite(Contact(ways), bytes([number]) * 16)
        return NearbyTable("ab" * 16, "Den", "dice", invite, False, 1, 6, 6, False, "Den")

    (full,) = merged(map(listing, range(1, 7)))
    in_the_lobby = Invite(Contact((Address("192.0.2.1", 4800),)), bytes([1]) * 16)
    assert len(str(full.invite)) > 390 and len(str(short_invite(full))) == len(str(in_the_lobby))


def test_the_result_screen_copies_the_result():
    visitor, copied = Visitor(result_state("dice")), []
    visitor.app.desk.clipboard = SimpleNamespace(set_clipboard_text=copied.append)
    match = visitor.click("result/copy").client.state.match
    assert copied == [result_to_copy(match, match.result)]
