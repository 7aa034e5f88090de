import json
import shutil
from pathlib import Path

from p2pliar.desktop.library import past_matches
from p2pliar.desktop.replays import load_replay
from p2pliar.storage.folder import DataFolder
from tests.p2pliar.audit.test_disputes import disputed


def listed(folder):
    """The list as it opens, and as it ends up."""
    lists = [{Path(each.record).stem: each for each in matches} for matches in past_matches(folder)]
    return lists[0], lists[-1]


def folder_with(root, *names):
    folder = DataFolder(root)
    folder.records.mkdir(parents=True, exist_ok=True)
    for path in disputed(*names):
        shutil.copy(path, folder.records)
    return folder


def test_the_list_and_the_replay_know_which_results_rest_on_a_minority(tmp_path):
    expected = {"six-true": False, "six-ejected-live": True, "poker-losers-fork": False}
    folder = folder_with(tmp_path, *expected)
    audited, remembered = listed(folder)[-1], listed(folder)[0]
    assert audited == remembered
    assert {name: each.rests_on_minority for name, each in audited.items()} == expected
    assert {name: load_replay(each.record).rests_on_minority for name, each in audited.items()} == expected


def test_a_verdict_that_the_release_remembered_is_made_afresh(tmp_path):
    folder = folder_with(tmp_path, "six-ejected-live")
    listed(folder)
    [path] = folder.verdicts.glob("*.json")
    verdict = json.loads(path.read_text())
    del verdict["rests_on_minority"], verdict["edition"]
    path.write_text(json.dumps(verdict))
    assert listed(folder)[-1]["six-ejected-live"].rests_on_minority


def test_a_record_of_a_later_version_is_listed_as_such(tmp_path):
    folder = folder_with(tmp_path)
    (folder.records / "later.p2pliar").write_bytes(b"p2pliar record\0\x63")
    match = listed(folder)[-1]["later"]
    assert (match.verdict, "Upgrade" in match.why) == ("newer", True)
