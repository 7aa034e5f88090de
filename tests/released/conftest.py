"""To seat the release at any table, pass `command=release.command` to `party.host`, `join` or `resume`."""

import os

import pytest
from filelock import FileLock

from tests.processes.conftest import party  # noqa: F401
from tests.released.copies import InstalledCopy, ReleaseMissing, unpack_release


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """Fills a folder once for each run, whichever of xdist's workers asks first."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own

    def filled(name, fill):
        with FileLock(shared / f"{name}.lock"):
            if not (done := shared / f"{name}.done").exists():
                fill(shared / name)
                done.touch()
        return shared / name

    return filled


@pytest.fixture(scope="session")
def release_source(once):
    try:
        return once("release-source", unpack_release)
    except ReleaseMissing as missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Playing against the release {missing}.")


@pytest.fixture(scope="session")
def release(once, release_source):
    return InstalledCopy(once("release", lambda folder: InstalledCopy(folder).install(release_source)))
