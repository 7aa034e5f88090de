"""Files outside the data folder: how people name them, and where they look for them."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import platformdirs

from p2pliar.storage.tickets import newest_first


def downloads() -> Path:
    usual = platformdirs.user_downloads_path()
    return usual if usual.is_dir() else Path.home()


def contents(folder: Path, wanted: Callable[[str], bool]) -> list[tuple[Path, bool]]:
    """The files with a wanted name, the newest first, and then the folders, which are marked True."""
    with suppress(OSError), os.scandir(folder) as listing:
        shown = [each for each in listing if not each.name.startswith(".")]
        files = [Path(each) for each in shown if each.is_file() and wanted(each.name)]
        folders = sorted((Path(each) for each in shown if each.is_dir()), key=lambda each: each.name.lower())
        return [*((each, False) for each in newest_first(files)), *((each, True) for each in folders)]
    return []


def typed_path(text: str) -> Path:
    """File managers copy a path in quotes, or as a URL, and terminals escape its spaces."""
    text = text.strip()
    if text.startswith(("'", '"')) and text.endswith(text[0]):
        text = text[1:-1]
    if text.startswith("file://"):
        from urllib.request import url2pathname

        text = url2pathname(text.removeprefix("file://").removeprefix("localhost"))
    return Path(os.path.expanduser(text if os.name == "nt" else text.replace("\\ ", " ")))


def free_name(folder: Path, stem: str, suffix: str) -> Path:
    names = (f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))
