import sys
from threading import Timer
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from p2pliar.client.settings import Settings
from p2pliar.storage import disk
from p2pliar.storage.documents import load, save


def test_a_file_that_another_program_has_open_is_replaced_all_the_same(tmp_path):
    path = tmp_path / "settings.json"
    save(path, Settings("Ann"))
    with path.open("rb") as reader:
        Timer(0.05, reader.close).start()
        save(path, Settings("Bob"))
    assert load(path, Settings).name == "Bob"


def test_a_refusal_is_tried_again_but_not_for_ever(monkeypatch):
    monkeypatch.setattr(disk, "_RETRIES", 2)
    assert disk.patiently(Mock(side_effect=[PermissionError, PermissionError, "done"])) == "done"
    with pytest.raises(PermissionError):
        disk.patiently(Mock(side_effect=PermissionError))


def test_on_macos_the_drive_is_told_to_empty_its_cache(monkeypatch, tmp_path):
    fcntl = Mock(F_FULLFSYNC=51)
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    with (tmp_path / "file").open("wb") as stream:
        disk.sync(stream.fileno())
        fcntl.fcntl.assert_called_once_with(stream.fileno(), 51)
