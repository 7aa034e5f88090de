"""What the download holds, and what it leaves out."""

import sys
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("p2pliar", "net", "crypto", "ui", "languages")
# Under the LGPL, so they run from source files that a user can replace.
REPLACEABLE = ("zeroconf", "bidi")
# These bring native libraries that p2pliar never calls, and readline is GPL.
# ssl and sqlite3 must stay, since pyroute2 and filelock import them.
_UNUSED = (
    *("readline", "curses", "_curses", "tkinter", "dbm"),
    *("_bz2", "_lzma", "_zstd", "_uuid", "PIL._avif", "PIL._imagingtk", "PIL._webp", "PIL._imagingcms"),
)


def libraries() -> list[metadata.Distribution]:
    """All that p2pliar needs on this system, directly or not."""
    found: dict[str, metadata.Distribution] = {}
    waiting = [metadata.distribution("p2pliar")]
    while waiting:
        for need in map(Requirement, waiting.pop().requires or ()):
            name = canonicalize_name(need.name)
            if name not in found and (not need.marker or need.marker.evaluate({"extra": ""})):
                found[name] = metadata.distribution(name)
                waiting.append(found[name])
    return [found[name] for name in sorted(found)]


def compiled_helpers() -> list[str]:
    """A library that mypyc has compiled keeps its code in a module whose name is a hash."""
    files = (path.name for each in libraries() for path in each.files or () if len(path.parts) == 1)
    return [name.partition(".")[0] for name in files if "__mypyc" in name]


def left_out() -> list[str]:
    """Libraries import what happens to be installed beside them, such as numpy, whose licence we lack."""
    wanted = {canonicalize_name(each.name) for each in libraries()} | {"p2pliar", "pyinstaller"}
    strangers = [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and wanted.isdisjoint(map(canonicalize_name, owners))
    ]
    return [*_UNUSED, *(each for each in strangers if each not in sys.stdlib_module_names)]


def own_files() -> list[Path]:
    files = (path for package in PACKAGES for path in sorted((ROOT / package).rglob("*")) if path.is_file())
    return [path.relative_to(ROOT) for path in files if "__pycache__" not in path.parts]


def own_modules() -> list[str]:
    """All of them, since games, commands and bots are imported by name."""
    sources = (path.with_suffix("") for path in own_files() if path.suffix == ".py")
    return [".".join(path.parts).removesuffix(".__init__") for path in sources]
