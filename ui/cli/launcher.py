"""`p2pliar launcher`: puts p2pliar, with its icon, among this user's applications."""

import io
import os
import plistlib
import re
import shlex
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

import platformdirs

from languages import _
from p2pliar.errors import UserError

# -P keeps the folder that the launcher starts in off the import path.
_ARGUMENTS = ("-P", "-m", "ui.cli")
# Not translated: macOS reads these.
BUNDLE_FACTS = {
    "CFBundleName": "p2pliar",
    "CFBundleIdentifier": "local.p2pliar",
    "CFBundlePackageType": "APPL",
    "CFBundleExecutable": "p2pliar",
    "CFBundleIconFile": "p2pliar.icns",
    # A script has no architecture, so macOS would start it, and then Python, under Rosetta.
    "LSArchitecturePriority": ["arm64", "x86_64"],
    "LSRequiresNativeExecution": True,
    "NSHighResolutionCapable": True,
    "NSLocalNetworkUsageDescription": "Finds and joins the tables of friends on this network.",
}
# Not translated: a script.
_MAKE_SHORTCUT = (
    "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:LINK);"
    "$link.TargetPath = $env:TARGET; $link.Arguments = $env:ARGUMENTS;"
    "$link.IconLocation = $env:ICON; $link.Save()"
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help=_("take the launcher away again"))


def run(arguments: Namespace) -> int:
    files = launcher_files(sys.platform, Path(sys.executable))
    shortcut = _start_menu_shortcut() if sys.platform == "win32" else None
    paths = [*([shortcut] if shortcut else []), *files]
    try:
        if arguments.remove:
            print(_("Removed the launcher.") if _remove(paths) else _("There was no launcher to remove."))
            return 0
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            if content.startswith(b"#!"):
                path.chmod(0o755)
        if shortcut:
            _write_shortcut(shortcut, icon=paths[1].resolve())
    except OSError as error:
        raise UserError(
            _("{filename} cannot be used ({cause}). Check its permissions.").format(
                filename=error.filename, cause=error.strerror
            )
        ) from None
    print(_("p2pliar is now among your applications ({paths}).").format(paths=paths[0]))
    return 0


def launcher_files(platform: str, python: Path) -> dict[Path, bytes]:
    if platform == "win32":
        return {platformdirs.user_data_path("p2pliar", appauthor=False) / "p2pliar.ico": icon_file("ICO")}
    if platform == "darwin":
        # Not translated: folders.
        return _bundle(Path.home() / "Applications" / "p2pliar.app" / "Contents", python)
    shared = platformdirs.user_data_path()
    icon = shared / "icons" / "hicolor" / "256x256" / "apps" / "p2pliar.png"
    about = _("Three bluffing games with no server")
    # Not translated: the format of the file.
    lines = (
        *("[Desktop Entry]", "Type=Application", "Name=p2pliar", f"Comment={about}"),
        f"Exec={_desktop_program(str(python))} {' '.join(_ARGUMENTS)}",
        *(f"Icon={icon}", "Terminal=false", "Categories=Game;CardGame;", "StartupWMClass=p2pliar", ""),
    )
    return {
        shared / "applications" / "p2pliar.desktop": os.fsencode("\n".join(lines)),
        icon: icon_file("PNG"),
    }


def _desktop_program(path: str) -> str:
    """GLib looks for the program before it turns %% into %, and refuses the entry."""
    words = ["/bin/sh", "-c", 'exec "$0" "$@"', path] if "%" in path else [path]
    return " ".join(map(_desktop_quoted, words))


def _desktop_quoted(word: str) -> str:
    """A desktop entry is unescaped twice: as a string, then as a command line."""
    quoted = re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%")
    return '"' + quoted.replace("\\", "\\\\").replace("\n", "\\n") + '"'


# Not translated: a script and folders.
def _bundle(contents: Path, python: Path) -> dict[Path, bytes]:
    return {
        contents / "MacOS" / "p2pliar": os.fsencode(
            f"#!/bin/sh\nexec {shlex.join([str(python), *_ARGUMENTS])}\n"
        ),
        contents / "Info.plist": plistlib.dumps(BUNDLE_FACTS),
        contents / "Resources" / "p2pliar.icns": icon_file("ICNS", 512),
    }


def icon_file(kind: str, side: int = 256) -> bytes:
    from ui.window.paint.app_icon import app_icon

    file = io.BytesIO()
    app_icon(side).save(file, kind)
    return file.getvalue()


# Not translated: folders.
def _start_menu_shortcut() -> Path:
    roaming = platformdirs.user_data_path(roaming=True)
    return roaming / "Microsoft" / "Windows" / "Start Menu" / "Programs" / "p2pliar.lnk"


def _write_shortcut(shortcut: Path, icon: Path) -> None:
    windowed = Path(sys.executable).with_name("p2pliar.exe" if hasattr(sys, "frozen") else "pythonw.exe")
    target = str(windowed) if windowed.exists() else sys.executable
    given = {"LINK": str(shortcut), "TARGET": target, "ARGUMENTS": " ".join(_ARGUMENTS), "ICON": str(icon)}
    command = ["powershell", "-NoProfile", "-Command", _MAKE_SHORTCUT]
    try:
        subprocess.run(command, env=os.environ | given, check=True, capture_output=True, timeout=60)
        shortcut.stat()  # Wine's PowerShell does nothing, and reports success.
    except (OSError, subprocess.SubprocessError):
        raise UserError(
            _("PowerShell could not make {shortcut}. Make your own, to `{command}`.").format(
                shortcut=shortcut, command=f"{target} {given['ARGUMENTS']}"
            )
        ) from None


def _remove(paths: list[Path]) -> bool:
    present = [path for path in paths if path.exists()]
    for path in present:
        path.unlink()
        for folder in (each for each in path.parents if "p2pliar.app" in each.parts):
            with suppress(OSError):
                folder.rmdir()
    return bool(present)
