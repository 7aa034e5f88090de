"""Gathers the files of the phones' page from this very installation, so that versions always match."""

import zipfile
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from p2pliar.phone_page import PhonePage

_HERE = Path(__file__).parent
_ROOT = _HERE.parents[1]
_OWN = ("languages", "crypto", "net", "p2pliar", "ui/present", "ui/web/app")
PURE_LIBRARIES = ("msgpack", "treys", "aiolimiter")
_STAND_IN = _ROOT / "p2pliar/browser/nacl"


def phone_page() -> PhonePage | None:
    """None if p2pliar was installed without the runtime."""
    return PhonePage(files) if (_HERE / "runtime/versions.txt").exists() else None


def files() -> dict[str, bytes]:
    # These need the window's kit and Babel, which a terminal's start should not wait for.
    from ui.web import artwork, page_words

    ready_made = (*(_HERE / "static").iterdir(), *(_HERE / "runtime").glob("*.gz"))
    return {
        **{path.name: path.read_bytes() for path in ready_made},
        **artwork.files(),
        **page_words.files(),
        "p2pliar.zip": _zipped_sources(),
    }


def _zipped_sources() -> bytes:
    """Stored and undated: the server compresses it as a whole, and equal sources give an equal address."""
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted(dict(_sources()).items()):
            archive.writestr(zipfile.ZipInfo(name), data)
    return packed.getvalue()


def _sources() -> Iterator[tuple[str, bytes]]:
    for folder in _OWN:
        yield from _under(_ROOT / folder, folder)
    yield from ((name, b"") for name in ("ui/__init__.py", "ui/web/__init__.py"))
    yield from _under(_STAND_IN, "nacl")
    for library in PURE_LIBRARIES:
        spec = find_spec(library)
        assert spec and spec.origin
        yield from _under(Path(spec.origin).parent, library)
        for file in metadata.files(library) or ():
            if file.name == "METADATA" or file.name.startswith(("LICENSE", "COPYING")):
                yield file.as_posix(), file.read_binary()


def _under(folder: Path, name: str) -> Iterator[tuple[str, bytes]]:
    for path in folder.rglob("*"):
        if path.suffix in (".py", ".txt"):
            yield f"{name}/{path.relative_to(folder).as_posix()}", path.read_bytes()
