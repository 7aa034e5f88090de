# PyInstaller's recipe. `python3 run.py download` runs it.
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from languages import LANGUAGES
from tools.download import contents, licences
from ui.cli.launcher import BUNDLE_FACTS, icon_file
from ui.web.site import PURE_LIBRARIES

FONTS = ("font_source_sans_pro", "font_source_serif_pro")
# Every Linux has these, and a graphics driver that is newer than our copy would refuse it.
EVERY_LINUX_HAS = ("libstdc++", "libgcc_s", "libz.", "libexpat", "libX", "libxcb", "libGL", "libEGL")
PYTHON_NEEDS = ("libpython", "libffi", "libssl", "libcrypto", "libsqlite3")

work = Path(workpath)
files = [(str(contents.ROOT / path), str(path.parent)) for path in contents.own_files()]
for name in ("p2pliar", *(each.name for each in contents.libraries())):
    files += copy_metadata(name)
# Their sources are zipped and served to phones, so they must be real files.
for name in PURE_LIBRARIES:
    files += collect_data_files(name, include_py_files=True, includes=["**/*.py"])
for name in FONTS:
    files += collect_data_files(name)

found = Analysis(
    [str(Path(SPECPATH, "start.py"))],
    pathex=[str(contents.ROOT)],
    datas=files,
    # PyNaCl, pyglet, zeroconf and openskill import their own parts in ways that cannot be seen from outside.
    hiddenimports=[
        *contents.own_modules(),
        *FONTS,
        "_cffi_backend",
        *collect_submodules("zeroconf"),
        *collect_submodules("openskill"),
        *contents.compiled_helpers(),
        *(
            ".".join(path.with_suffix("").parts).removesuffix(".__init__")
            for path in metadata.files("pyglet")
            if path.suffix == ".py" and path.parts[0] == "pyglet"
        ),
    ],
    excludes=contents.left_out(),
    module_collection_mode=dict.fromkeys(contents.REPLACEABLE, "py"),
)
# It holds the path of the checkout, and so perhaps the builder's name.
found.datas = [entry for entry in found.datas if not entry[0].endswith("direct_url.json")]
# Babel has data on a thousand locales, and reads only that of each catalogue.
found.datas = [
    entry
    for entry in found.datas
    if Path(entry[0]).parent.name != "locale-data" or Path(entry[0]).stem in ("root", "en_US_POSIX", *LANGUAGES)
]


def is_foreign(source):
    """Neither part of Python nor of a wheel."""
    return not any(Path(source).is_relative_to(home) for home in (sys.prefix, sys.base_prefix))


if sys.platform == "linux":
    # PyInstaller also takes whatever pyglet names to ctypes. Those must be the user's own.
    found.binaries = [
        (name, source, kind)
        for name, source, kind in found.binaries
        if not name.startswith(EVERY_LINUX_HAS)
        and (kind != "BINARY" or not is_foreign(source) or name.startswith(PYTHON_NEEDS))
    ]
foreign = [Path(source) for _, source, kind in found.binaries if kind == "BINARY" and is_foreign(source)]
licences.gather(work / "licences", foreign)

icon = None
if kind := {"win32": "ICO", "darwin": "ICNS"}.get(sys.platform):
    icon = work / f"p2pliar.{kind.lower()}"
    icon.write_bytes(icon_file(kind, 256 if kind == "ICO" else 512))

archive = PYZ(found.pure)
# On Windows a program either opens a console or can never write to one, so there are two.
consoles = {"p2pliar": False, "p2pliar-console": True} if sys.platform == "win32" else {"p2pliar": False}
programs = [
    EXE(archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon and str(icon))
    for name, console in consoles.items()
]
folder = COLLECT(*programs, found.binaries, found.datas, name="p2pliar")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="p2pliar.app",
        icon=str(icon),
        bundle_identifier=BUNDLE_FACTS["CFBundleIdentifier"],
        version=metadata.version("p2pliar"),
        info_plist=BUNDLE_FACTS,
    )
