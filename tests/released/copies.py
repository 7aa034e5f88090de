"""Copies of p2pliar that share no source with the one under test: the release, or any checkout."""

import io
import json
import shutil
import site
import subprocess
import sysconfig
import tarfile
import venv
from pathlib import Path

RELEASE = "9dd2d782e74d11b56f8ccfd86e700d2efcf6cef6"
CHECKOUT = Path(__file__).parents[2]
PACKAGES = ("p2pliar", "net", "crypto", "ui")


class ReleaseMissing(Exception):
    pass


def unpack_release(folder):
    """Takes the release's source out of git's history."""
    command = ["git", "-C", CHECKOUT, "archive", RELEASE, *PACKAGES]
    try:
        archive = subprocess.run(command, check=True, capture_output=True).stdout
    except (FileNotFoundError, subprocess.CalledProcessError):
        raise ReleaseMissing(f"needs git, and a clone whose history has the commit {RELEASE[:7]}") from None
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        # Python has had filters only since 3.11.4.
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder)
    return folder


class InstalledCopy:
    """An environment with p2pliar's packages of its own. It borrows our libraries, so needs no network."""

    def __init__(self, folder):
        self.folder = folder
        places = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
        self._packages = Path(places["purelib"])
        # -I keeps PYTHONPATH and the working folder off the import path.
        self._python = (str(Path(places["scripts"], "python")), "-I")
        self.command = (*self._python, "-m", "ui.cli")

    def install(self, source):
        """Replaces whatever was installed before, as an upgrade does."""
        if not self._packages.exists():
            venv.create(self.folder, symlinks=sysconfig.get_platform()[:3] != "win")
            (self._packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
        for package in (*PACKAGES, "languages"):
            shutil.rmtree(self._packages / package, ignore_errors=True)
            if package in PACKAGES or (source / package).exists():
                shutil.copytree(source / package, self._packages / package)
        assert self.imported_from() == {self._packages.resolve()}
        return self

    def imported_from(self):
        program = f"for name in {PACKAGES}: print(*__import__(name).__path__, sep='\\n')"
        folders = subprocess.check_output([*self._python, "-c", program], text=True).splitlines()
        return {Path(folder).parent.resolve() for folder in folders}


def audit(command, *records):
    """The report of that copy's `p2pliar audit --json`."""
    done = subprocess.run([*command, "audit", "--json", *records], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)
