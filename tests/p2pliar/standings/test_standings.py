import csv
import io
import json
import os
import shutil
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from p2pliar.audit import audit_files
from p2pliar.bots import decide, strategy_of
from p2pliar.client.season import SeasonFilter
from p2pliar.games import spec_of
from p2pliar.log.local_table import record_of
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.open import OpenReferee, SeededChance
from p2pliar.standings import auditing, cores
from p2pliar.standings.gathering import gather
from p2pliar.standings.outcomes import told_bluffs
from p2pliar.standings.ranking import season_of
from p2pliar.standings.saving import as_csv
from p2pliar.storage.audited import FILE_NAME, AuditMemory
from tests.p2pliar.standings.evenings import FRIENDS, KEYS, VECTORS, evening, save, table

pytestmark = pytest.mark.usefixtures("one_core")
SAMPLE = VECTORS.parent / "samples" / "audited-1.log"


def season(*paths, memory=None, **chosen):
    return season_of(gather(map(str, paths), AuditMemory(memory)), SeasonFilter(**chosen))


@pytest.fixture
def audits(monkeypatch):
    """The matches that are really audited."""
    done, audit = [], auditing.audit_match
    monkeypatch.setattr(auditing, "audit_match", lambda places: done.append(places) or audit(places))
    return done


def test_points_and_places_follow_who_went_out_when(tmp_path):
    points = dict.fromkeys(FRIENDS, 0)
    for report in audit_files(evening(tmp_path, 4), with_events=True):
        _, second = (event.seat for event in report.events if event.kind == "out")
        points[FRIENDS[second]] += 6
        points[FRIENDS[report.winners[0]]] += 12
    players = season(tmp_path).players
    assert {row.name: row.points for row in players} == points
    assert [row.points for row in players] == sorted(points.values(), reverse=True)
    assert all(sum(row.places) == row.played == 4 and row.wins == row.places[0] for row in players)


def test_a_win_raises_a_rating_above_a_loss(tmp_path):
    first, second, third = season(*evening(tmp_path, 1)).players
    assert first.rating > second.rating > third.rating


def test_every_copy_of_a_match_counts_once_and_the_longest_decides(tmp_path):
    alone = season(save(tmp_path / "ada", "one", table(0)))
    save(tmp_path / "bruno", "other", table(0), recorder=1)
    shutil.copy(tmp_path / "ada/one.p2pliar", tmp_path / "twin.p2pliar")
    (tmp_path / "cut.p2pliar").write_bytes(record_of(table(0).players[2])[:2000])
    together = season(tmp_path, tmp_path / "ada")
    assert (together.players, together.left_out, together.skipped) == (alone.players, (), ())


def test_players_are_keys_so_a_new_name_keeps_its_row_and_a_borrowed_one_does_not(tmp_path):
    save(tmp_path, "2026-03-06-2000", table(0))
    save(tmp_path, "2026-03-06-2100", table(1, ("Ada L", "Bruno", "Zoë", "Bruno")))
    rows = {row.fingerprint: (row.name, row.played) for row in season(tmp_path).players}
    assert rows == dict(zip(KEYS, [("Ada L", 2), ("Bruno", 2), ("Zoë", 2), ("Bruno (2)", 1)], strict=False))


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("records/cut-short", "unfinished"),
        ("records-2/dice-not-corroborated", "minority"),
        ("records-2/cheat-witnesses-are-no-quorum", "cheating"),
    ],
)
def test_a_result_that_does_not_hold_is_left_out_with_its_reason(name, why):
    found = season(VECTORS / f"{name}.p2pliar")
    assert (found.players, [reason for _, reason in found.left_out]) == ((), [why])
    assert bool(season(VECTORS / f"{name}.p2pliar", uncorroborated=True).players) == (why == "minority")


def test_a_cheat_comes_last_and_cannot_void_the_match():
    path = VECTORS / "records/cheat-two-moves.p2pliar"
    (cheat,) = audit_files([path])[0].cheaters
    *honest, last = season(path).players
    assert (last.fingerprint, last.points, last.cheated) == (KEYS[cheat], 0, 1)
    assert honest[0].points == 12 and not any(row.cheated for row in honest)


def test_matches_against_bots_alone_never_mix_with_real_ones(tmp_path):
    save(tmp_path, "alone", table(9, ("Ada",), owners=(0, 0, 0)))
    assert [(row.name, row.rating) for row in season(tmp_path).players] == [("Ada", None)]
    evening(tmp_path, 1)
    found = season(tmp_path)
    assert [row.played for row in found.players] == [1, 1, 1] and found.left_out[0][1] == "practice"


def test_the_date_comes_from_the_name_and_chooses_the_matches(tmp_path):
    for seed, when in enumerate(("2026-02-27-2000", "2026-03-06-2330", "2026-03-07-0030", "2026-99-99-9999")):
        os.utime(save(tmp_path, f"p2pliar-{when}-dice", table(seed)), (1e9, 1e9))
    everything = season(tmp_path).counted
    assert len(everything) == 4 and season(tmp_path, last_evening=True).counted == everything[2:]
    assert season(tmp_path, since=everything[1].played_at).counted == everything[1:]
    assert season(tmp_path, game="lair").counted == ()


def test_other_files_are_skipped_with_their_reason(tmp_path):
    evening(tmp_path, 1)
    for name in ("notes.txt", "junk.p2pliar", "._hidden.p2pliar"):
        (tmp_path / name).write_text("no record at all")
    (tmp_path / "later.p2pliar").write_bytes(b"p2pliar record\0\x63")
    found = season(tmp_path)
    reasons = [(os.path.basename(each.path), each.why) for each in found.skipped]
    assert reasons == [("junk.p2pliar", "damaged"), ("later.p2pliar", "newer"), ("notes.txt", "other")]
    assert len(found.counted) == 1


def test_an_audit_is_remembered_until_a_byte_or_a_copy_changes(tmp_path, audits):
    folder, memory = tmp_path / "season", tmp_path / FILE_NAME
    first, *_ = evening(folder)
    before = season(folder, memory=memory)
    assert season(folder, memory=memory) == before and len(audits) == 3
    save(folder, "2026-03-06-2001-copy", table(1), recorder=1)
    assert season(folder, memory=memory).players == before.players and len(audits) == 4
    facts, data = first.stat(), bytearray(first.read_bytes())
    data[-200] ^= 1
    first.write_bytes(data)
    os.utime(first, ns=(facts.st_atime_ns, facts.st_mtime_ns))
    after = season(folder, memory=memory)
    assert (len(after.counted), [each.why for each in after.skipped]) == (2, ["damaged"])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace(b'"points": 0', b'"points": 9'),
        lambda text: text[:-9],
        lambda _: b"\xff[" * 99,
    ],
)
def test_a_spoiled_memory_is_not_believed(tmp_path, audits, spoil):
    paths, memory = evening(tmp_path, 1), tmp_path / FILE_NAME
    before = season(*paths, memory=memory)
    memory.write_bytes(spoil(memory.read_bytes()))
    assert season(*paths, memory=memory) == before == season(*paths, memory=memory) and len(audits) == 2


def test_the_stored_sample_is_read_and_a_later_edition_audits_again(tmp_path, audits, monkeypatch):
    record, memory = VECTORS / "records/dice.p2pliar", shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    remembered = season(record, memory=memory)
    assert not audits and json.loads(memory.read_text()[18:])["version"] == 1
    monkeypatch.setattr("p2pliar.storage.audited.AUDIT_EDITION", 99)
    assert season(record, memory=memory) == remembered and len(audits) == 1


def test_a_file_that_changes_during_its_audit_is_neither_counted_nor_remembered(tmp_path):
    (path,), memory = evening(tmp_path, 1), tmp_path / FILE_NAME
    swap = record_of(table(1).players[0])
    gathered = gather([str(path)], AuditMemory(memory), lambda *_: path.write_bytes(swap))
    assert (gathered.matches, gathered.skipped[0].why, memory.exists()) == ([], "changing", False)


def test_all_cores_give_what_one_gives_and_tell_their_progress(tmp_path, monkeypatch):
    evening(tmp_path, 4)
    alone, ticks = gather([str(tmp_path)], AuditMemory(None)), []
    monkeypatch.setattr(cores, "core_count", lambda: 2)
    assert gather([str(tmp_path)], AuditMemory(None), lambda *tick: ticks.append(tick)) == alone
    assert ticks == [(done, 4) for done in range(5)]


@pytest.mark.parametrize(("game", "seats"), [("dice", 4), ("lair", 4), ("poker", 2)])
def test_a_catch_is_a_lie_shown_up_by_another_seat_and_finds_its_bluff(game, seats):
    spec, fates = spec_of(game), set()
    for seed in range(12):
        referee = OpenReferee(
            spec,
            seats,
            spec.defaults | ({"rounds": 3} if game == "poker" else {}),
            SeededChance(seed),
            Viewpoint(open_hands=True),
        )
        referee.play(partial(decide, strategy_of(game, "random"), random=Random(seed)))
        moments = referee.moments
        catches = [(at, catch) for at, moment in enumerate(moments) if (catch := spec.catch(moment))]
        for at, catch in catches:
            assert catch.catcher != catch.liar
            assert game == "poker" or moments[at + 1].event.seat == catch.liar  # It loses a die, or is out.
        told = told_bluffs(spec, moments)
        assert all(0 <= each.bluff.daring <= 1 for each in told)
        if game != "lair":
            assert sum(each.caught for each in told) == sum(bool(catch.bluff) for _, catch in catches)
        fates |= {each.caught for each in told}
    assert fates == {True, False}


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, name) for name in ("Zoë", "李明", 'A "B", C', "Player 1", "Mary")),
        *((name, f"'{name}") for name in ("=1+1", "+49", "-_-", "@A1", "＝1", "007", "1/2", "TRUE", "May 4")),
        ("a;=1+1", "a;'=1+1"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(tmp_path, name, cell):
    found = season(*evening(tmp_path, 1))
    found = replace(found, players=(replace(found.players[0], name=name),))
    (row,) = csv.DictReader(io.StringIO(as_csv(found).decode("utf-8-sig")))
    assert (row["name"], row["points"], row["finished_1"]) == (cell, "12", "1")
