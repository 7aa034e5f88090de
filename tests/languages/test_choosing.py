import ctypes
import json
import plistlib
import sys
from types import SimpleNamespace

import pytest

import languages
from languages.system import system_language
from ui.cli.language import choose


@pytest.fixture(autouse=True)
def bare_computer(monkeypatch, tmp_path):
    monkeypatch.setattr(languages, "OFFERED", tuple(languages.LANGUAGES))
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("P2PLIAR_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE@euro", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US", "LC_MESSAGES": "zh_CN.GB18030"}, "zh"),
        ({"LANG": "de_DE", "LANGUAGE": "ca:es_ES:en"}, "es"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
    ],
)
def test_the_environment_names_the_systems_language(monkeypatch, variables, code):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() == code


def test_macos_and_windows_are_asked_when_no_variable_says(monkeypatch, tmp_path):
    path = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    path.parent.mkdir(parents=True)
    path.write_bytes(plistlib.dumps({"AppleLanguages": ["fr-FR", "zh-Hans-CN"]}, fmt=plistlib.FMT_BINARY))
    monkeypatch.setattr(sys, "platform", "darwin")
    assert system_language() == "zh"
    path.write_bytes(b"<?xml damaged")
    assert system_language() == "en"
    mexican = SimpleNamespace(kernel32=SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x080A))
    monkeypatch.setattr(ctypes, "windll", mexican, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert system_language() == "es"


def test_the_flag_beats_the_setting_which_beats_the_system(monkeypatch, tmp_path):
    def chosen(*words):
        choose(["join", "--data-dir", str(tmp_path), *words])
        return languages.current()

    monkeypatch.setenv("LANG", "es_AR.UTF-8")
    assert chosen() == "es"
    for stored, code in (("tlh", "es"), (7, "es"), ("de", "de")):
        (tmp_path / "settings.json").write_text(json.dumps({"version": 1, "language": stored}))
        assert chosen() == code
    assert [chosen("--language", "ZH"), chosen("--language=English"), chosen("--", "--language=zh")] == [
        *("zh", "en", "de")
    ]


def test_a_language_that_is_not_offered_is_spoken_only_when_asked_for(monkeypatch, tmp_path):
    monkeypatch.setattr(languages, "OFFERED", ("en",))
    monkeypatch.setenv("LANG", "de_DE")
    for words, code in (([], "en"), (["--language", "de"], "de")):
        choose([f"--data-dir={tmp_path / 'none'}", *words])
        assert languages.current() == code
    assert not (tmp_path / "none").exists()
