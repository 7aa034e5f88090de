"""Gathers the licence of everything in the download into one folder."""

import gzip
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from tools.download.contents import ROOT, libraries

_LICENCE = re.compile(r"licen[cs]e|copying|notice|^OFL", re.IGNORECASE)
_CODE = (".py", ".pyc")


def gather(folder: Path, system_libraries: Iterable[Path]) -> None:
    index = [f"Python {sys.version.split()[0]}"]
    _copy(_pythons_licence(), folder / "Python")
    for library in (*libraries(), metadata.distribution("pyinstaller")):
        index.append(f"{library.name} {library.version}")
        files = [each for each in library.files or () if _is_licence(each)]
        for file in files:
            _copy(Path(file.locate()), folder / library.name)
        # It names the licence, the authors and the home of the source, and is all that some libraries have.
        (folder / library.name).mkdir(exist_ok=True)
        (folder / library.name / "METADATA.txt").write_text(library.read_text("METADATA") or "", "utf-8")
    for path in system_libraries:
        index.append(path.name)
        if licence := _debians_licence(path):
            _copy(licence, folder / path.name)
        else:
            print(f"Before you pass the download on, add the licence of {path}.", file=sys.stderr)
    page = ROOT / "ui" / "web"
    index += (page / "runtime" / "versions.txt").read_text("utf-8").splitlines()
    for path in filter(_is_licence, page.rglob("*.*")):
        _copy(path, folder / "phone-page")
    (folder / "index.txt").write_text("\n".join(["p2pliar comes with these:", "", *index, ""]), "utf-8")


def _is_licence(path: Path | metadata.PackagePath) -> bool:
    return bool(_LICENCE.search(path.name)) and path.suffix not in _CODE


def _copy(file: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / file.name.removesuffix(".gz")
    while target.exists():
        target = target.with_name(f"{file.parent.name}-{target.name}")
    target.write_bytes(gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes())


def _pythons_licence() -> Path:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    for path in (path for place in places for path in place.glob("LICENSE*.txt")):
        return path
    sys.exit("This Python has no LICENSE.txt to pass on. Build with one from python.org.")


def _debians_licence(library: Path) -> Path | None:
    if not shutil.which("dpkg"):
        return None
    owner = subprocess.run(["dpkg", "-S", f"*/{library.name}"], capture_output=True, text=True).stdout
    path = Path("/usr/share/doc", owner.partition(":")[0], "copyright")
    return path if path.exists() else None
