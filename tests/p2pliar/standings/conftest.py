import pytest

from p2pliar.standings import cores


@pytest.fixture
def one_core(monkeypatch):
    """Starting processes would take longer than these short matches do."""
    monkeypatch.setattr(cores, "core_count", lambda: 1)


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    folder = tmp_path / "Downloads"
    folder.mkdir()
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: folder)
    return folder
