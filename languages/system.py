"""The language that this computer's user reads."""

import locale
import os
import plistlib
import re
import sys
from collections.abc import Iterable
from pathlib import Path

import languages

_MAC_PREFERENCES = "~/Library/Preferences/.GlobalPreferences.plist"


def system_language() -> str:
    return best_of(_from_the_environment() or _from_the_desktop())


def best_of(wishes: Iterable[str]) -> str:
    """The first that is offered, among names such as `de_AT.UTF-8` and `zh-Hans-CN`."""
    codes = (re.split("[-_.@]", wish.strip().lower())[0] for wish in wishes)
    return next((code for code in codes if code in languages.OFFERED), languages.ENGLISH)


def _from_the_environment() -> list[str]:
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    return next((os.environ[name].split(":") for name in names if os.environ.get(name)), [])


def _from_the_desktop() -> list[str]:
    """On Windows and macOS, a program that is started by a click has none of those variables."""
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        try:
            preferences = plistlib.loads(Path(_MAC_PREFERENCES).expanduser().read_bytes())
            return list(map(str, preferences["AppleLanguages"]))
        except Exception:  # A damaged list fails in many ways, and none should stop a game.
            return []
    return []
