import pytest

import run


@pytest.fixture
def venv(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "TOOLS", tmp_path / "bin")


def test_an_environment_whose_python_is_gone_is_not_sound(venv):
    assert not run.venv_is_sound()


def test_it_installs_once_and_again_when_the_environment_has_broken(venv, monkeypatch):
    tools = []
    monkeypatch.setattr("subprocess.call", lambda command, **_: tools.append(command[2]))
    for sound, expected in [(False, ["venv", "pip"]), (True, []), (False, ["venv", "pip"])]:
        monkeypatch.setattr(run, "venv_is_sound", lambda sound=sound: sound)
        tools.clear()
        run.install("")
        assert tools == expected
