"""The shells of Windows leave `*` and `~` to the program."""

import glob
import os


def expanded(word: str) -> list[str]:
    if os.path.lexists(word):
        return [word]
    path = os.path.expanduser(word)
    return sorted(glob.glob(path.replace("[", "[[]"))) or [path]
