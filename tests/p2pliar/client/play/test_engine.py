import os
from queue import Queue
from types import SimpleNamespace

from p2pliar.client.play.engine import Engine
from p2pliar.log.local_table import local_charter, local_key, local_seed
from p2pliar.log.player import Player
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.journal import Journal, read_journal


def test_own_entries_are_on_disk_before_they_leave_the_engine(tmp_path, monkeypatch):
    charter = local_charter("dice", [0, 0])
    journal = Journal.begin(DataFolder(tmp_path), charter, local_key(0))
    synced, reports = [()], Queue()
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(read_journal(journal.path).entries))
    listener = SimpleNamespace(
        reported=lambda report: reports.put((report, synced[-1])), stopped=lambda: reports.put(None)
    )
    engine = Engine(
        Player(charter, local_key(0), local_seed(0)), journal, listener, lambda call, *a: call(*a)
    )
    engine.go_live()
    engine.start(())
    sent = []
    while not (told := reports.get(timeout=60))[0].prompts:
        sent += told[0].fresh
        assert tuple(sent) == told[1]
    engine.stop()
    while reports.get(timeout=60):
        pass
    assert sent
