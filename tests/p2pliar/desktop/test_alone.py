import time
from pathlib import Path

import pytest

from p2pliar.audit import audit_files
from p2pliar.client.state import Setup, TableTerms
from p2pliar.desktop.client import DesktopClient
from p2pliar.desktop.config import Config
from p2pliar.errors import UserError
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import key_of
from p2pliar.storage.journal import Journal, read_journal
from p2pliar.storage.settings import save_settings
from tests.p2pliar.desktop.driving import noticed, play_out, question, quick_dice, result, until
from ui.present.table.alerts import alert_text


def test_a_match_against_bots_needs_no_network_and_ends_with_open_hands(open_client):
    ann = open_client("Ann")
    ann.play_bots(quick_dice(3))
    play_out(ann)
    opened = until(lambda: result(ann).opened)
    assert (ann.state.table.invite, ann.state.table.port) == ("", 0)
    assert None not in next(each.event for each in opened if each.event.kind == "roll").dice[1]
    assert (result(ann).hands, result(ann).hidden_by) == ("open", ())
    assert audit_files([result(ann).record])[0].winners == result(ann).winners


def test_a_rematch_starts_at_once_and_the_score_runs_on(open_client):
    ann = open_client("Ann")
    ann.play_bots(quick_dice())
    play_out(ann)
    first = ann.state.match.id
    ann.rematch()
    until(lambda: ann.state.match and ann.state.match.id != first)
    play_out(ann)
    scores = ann.state.table.scores
    assert ([each.played for each in scores], sum(each.wins for each in scores)) == ([2, 2], 2)


def test_another_game_alone_fills_its_seats_with_bots(open_client):
    ann = open_client("Ann")
    ann.play_bots(quick_dice())
    play_out(ann)
    ann.to_lobby()
    ann.set_game("lair")
    ann.set_seats(5)
    until(lambda: ann.state.lobby and len(ann.state.lobby.seats) == 5)
    assert [seat.bot for seat in ann.state.lobby.seats] == [None, *["casual"] * 4]


def test_a_stale_or_impossible_answer_is_ignored(open_client):
    ann = open_client("Ann")
    ann.play_bots(Setup("lair", 3))
    asked = question(ann)
    ann.answer(asked.id - 1, 0)
    ann.answer(asked.id, 99)
    ann.answer(asked.id, -1)
    ann.set_note("1a", "after those")
    until(lambda: ann.state.match.notes)
    assert ann.state.match.question == asked


def test_resuming_restores_the_seat_the_hand_and_the_notes(open_client):
    before = open_client("Ann")
    before.play_bots(Setup("lair", 3))
    asked = question(before)
    before.set_note("3b", "a \x1b[2Jlie?")
    before.close()
    after = open_client("Ann")
    after.browse()
    after.resume(until(lambda: after.state.resumable).record)
    assert question(after).prompt == asked.prompt
    assert after.state.match.notes == {"3b": "a [2Jlie?"}
    assert after.state.match.backlog == len(after.state.match.moments)


def test_a_record_with_an_entry_that_is_refused_is_not_played_on(open_client, tmp_path):
    ann = open_client("Ann")
    ann.play_bots(Setup("lair", 3))
    question(ann)
    ann.close()
    folder = DataFolder(tmp_path / "Ann")
    (path,) = folder.records.iterdir()
    journal = Journal.reopen(path, read_journal(path), key_of(folder))
    journal.append([b"an entry of another version"], durable=False)
    journal.close()
    before, ann = path.read_bytes(), open_client("Ann")
    ann.resume()
    assert "cannot be resumed" in alert_text(until(lambda: ann.state.failure))
    assert path.read_bytes() == before


def test_giving_up_forgets_the_offer_and_keeps_the_record(open_client):
    ann = open_client("Ann")
    ann.browse()
    ann.play_bots(Setup("lair", 3))
    question(ann)
    ann.leave()
    ann.give_up(until(lambda: ann.state.resumable).record)
    until(lambda: ann.state.resumable is None and ann.state.past[0].verdict == "incomplete")


def test_a_match_can_be_given_up_from_its_own_table(open_client, tmp_path):
    ann = open_client("Ann")
    ann.play_bots(quick_dice())
    question(ann)
    (record,) = DataFolder(tmp_path / "Ann").records.iterdir()
    ann.give_up(str(record))
    ann.close()
    assert (list((tmp_path / "Ann" / "unfinished").iterdir()), ann.state.alerts) == ([], ())
    assert record.exists()


def test_held_bots_wait_and_bots_pause_to_be_followed(open_client):
    ann = open_client("Ann")
    ann.change_settings(bot_pause_ms=10**6)
    ann.play_bots(Setup("lair", 3))
    asked = question(ann)
    ann.hold_bots(True)
    ann.change_settings(bot_pause_ms=300)
    ann.answer(asked.id, 0)
    until(lambda: ann.state.match.wait.seats == (1, 2))
    time.sleep(0.6)
    steps, released = ann.state.match.verified, time.monotonic()
    assert ann.state.match.wait.seats == (1, 2)
    ann.hold_bots(False)
    until(lambda: ann.state.match.verified > steps)
    assert time.monotonic() - released >= 0.3


def test_hurried_bots_do_not_pause_and_the_setting_stays(open_client):
    ann = open_client("Ann")
    ann.change_settings(bot_pause_ms=10**6)
    ann.play_bots(quick_dice(3))
    until(lambda: ann.state.match)
    ann.hurry_bots(True)
    play_out(ann)
    assert ann.state.settings.bot_pause_ms == 10**6


def test_past_matches_have_verdicts_and_can_be_exported_and_replayed(open_client, tmp_path):
    ann = open_client("Ann")
    ann.play_bots(quick_dice())
    record = Path(play_out(ann)[0].record)
    record.with_name("junk.p2pliar").write_bytes(b"no record at all, by the look of it")
    ann.leave()
    ann.browse()
    until(lambda: {each.verdict for each in ann.state.past} == {"valid", "damaged"})
    for _ in range(2):
        ann.export(str(record), tmp_path)
    ann.export(str(record), tmp_path / "absent")
    assert noticed(ann, "Cannot copy").exit_code == 2
    assert [path.read_bytes() for path in tmp_path.glob("*.p2pliar")] == [record.read_bytes()] * 2
    ann.load_replay(str(record))
    replay = until(lambda: ann.state.replay)
    assert (replay.verdict, replay.names[0], replay.moments[-1].event.kind) == ("valid", "Ann", "end")
    assert replay.bots == (1,)


def test_a_cached_verdict_does_not_outlive_a_change_to_the_record(open_client):
    ann = open_client("Ann")
    ann.browse()
    ann.play_bots(quick_dice())
    record = Path(play_out(ann)[0].record)
    ann.leave()
    until(lambda: ann.state.past and ann.state.past[0].verdict == "valid")
    content = bytearray(record.read_bytes())
    content[len(content) // 2] ^= 1
    record.write_bytes(content)
    ann.browse()
    until(lambda: ann.state.past[0].verdict == "damaged")


def test_a_sealed_table_opens_nothing_and_keeps_no_seed(open_client, tmp_path):
    ann = open_client("Ann")
    ann.play_bots(quick_dice(terms=TableTerms(sealed=True)))
    (ended,) = play_out(ann)
    assert ended.opened == () and ended.hands == "sealed"
    assert list((tmp_path / "Ann" / "unfinished").iterdir()) == []


def test_the_name_and_settings_are_remembered(open_client, tmp_path):
    first = open_client("Zoë", "shared")
    first.change_settings(muted=True, tutorials_seen=("dice",))
    first.close()
    with DesktopClient(Config(tmp_path / "shared", mdns=False)) as second:
        settings = second.state.settings
        assert (settings.name, settings.muted, settings.tutorials_seen) == ("Zoë", True, ("dice",))
        assert second.state.fingerprint == first.state.fingerprint


def test_damaged_settings_are_reported_and_left_alone(open_client, tmp_path):
    path = tmp_path / "Ann" / "settings.json"
    path.parent.mkdir()
    path.write_text("{oops")
    ann = open_client("Ann")
    ann.change_settings(muted=True)
    until(lambda: ann.state.settings.muted)
    noticed(ann, "damaged")
    assert path.read_text() == "{oops"


def test_an_unknown_bot_level_in_the_settings_gives_way_to_the_usual_one(open_client, tmp_path):
    save_settings(DataFolder(tmp_path / "Ann"), {"bot_level": "genius"})
    assert open_client("Ann").state.settings.bot_level == "casual"


def test_resuming_a_match_that_is_not_there_names_the_one_that_is(open_client):
    ann = open_client("Ann")
    ann.play_bots(quick_dice())
    until(lambda: question(ann))
    ann.close()
    again = open_client("Ann")
    again.resume("nope")
    assert until(lambda: again.state.failure).detail.endswith(".p2pliar.")


def test_a_damaged_identity_stops_the_client_and_is_left_alone(open_client, tmp_path):
    open_client("Ann").close()
    path = tmp_path / "Ann" / "identities" / "1.key"
    path.write_text('{"version": 1, "seed": "00"}')
    with pytest.raises(UserError, match="damaged"):
        open_client("Ann")
    assert path.read_text() == '{"version": 1, "seed": "00"}'


def test_a_fault_in_the_client_is_one_sentence_and_the_match_stays_resumable(open_client, monkeypatch):
    monkeypatch.setattr("p2pliar.client.runner.decide", lambda *_: 1 // 0)
    ann = open_client("Ann")
    ann.browse()
    ann.play_bots(Setup("lair", 3))
    failure = until(lambda: ann.state.failure)
    assert "ZeroDivisionError" in Path(failure.detail.rpartition("the file ")[2].rstrip(".")).read_text()
    until(lambda: ann.state.resumable)
    assert ann.state.screen == "home"
