import errno
import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from p2pliar.client.settings import Settings
from p2pliar.storage import identity
from p2pliar.storage.acquaintances import Acquaintance, load_acquaintances, remember
from p2pliar.storage.documents import StorageError
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.settings import load_settings, save_settings
from p2pliar.storage.tickets import Ticket, save_ticket


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path / "data")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "damaged"),
        (b"\xff\x00", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b'{"name": "Ann"}', "damaged"),
        (b'{"version": 1, "muted": "yes"}', "damaged"),
        (b'{"version": 1, "tutorials_seen": [1]}', "damaged"),
        (b'{"version": 2, "muted": "later"}', "newer"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_damaged_or_newer_file_is_reported_and_never_overwritten(folder, content, words):
    path = folder.root / "settings.json"
    path.write_bytes(content)
    for action in (lambda: load_settings(folder), lambda: save_settings(folder, {"muted": True})):
        with pytest.raises(StorageError, match=words):
            action()
    assert path.read_bytes() == content


def test_a_write_that_fails_leaves_the_old_file_and_no_litter(folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    save_settings(folder, {"name": "Ann"})
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError, match="disk is full"):
        save_settings(folder, {"name": "Bob"})
    assert load_settings(folder) == Settings(name="Ann")
    assert list(folder.root.glob("*.part")) == []


def test_clients_that_write_at_once_lose_nothing(folder):
    met = [Acquaintance(f"Player {n}", bytes([n]) * 32) for n in range(16)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda each: remember(DataFolder(folder.root), [each]), met))
    assert set(load_acquaintances(folder).players) == set(met)


def test_clients_that_start_at_once_each_hold_another_key(folder):
    with ThreadPoolExecutor(6) as pool:
        held = list(pool.map(lambda _: identity.claim_free(DataFolder(folder.root)), range(6)))
    assert {each.key.public for each in held} == identity.own_keys(folder)
    assert sorted(each.number for each in held) == [1, 2, 3, 4, 5, 6]
    for each in held:
        each.release()
    assert identity.is_free(folder, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_keys_and_seeds_are_for_their_owner_only(folder):
    identity.key_of(folder)
    key_file = folder.identities / "1.key"
    key_file.chmod(0o644)
    identity.key_of(folder)
    ticket = Ticket(b"match", 1, b"s" * 32, b"table secret")
    save_ticket(folder, folder.records / "a.p2pliar", ticket)
    assert {stat.S_IMODE(path.stat().st_mode) for path in (key_file, folder.unfinished / "a.json")} == {0o600}
    assert "sss" not in repr(ticket) and "secret" not in repr(ticket)
