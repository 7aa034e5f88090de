"""Runs p2pliar from a checkout with nothing but Python: it installs what it needs into `.venv` first.

python3 run.py [ARGUMENTS]        p2pliar itself
python3 run.py test [ARGUMENTS]   the tests, which use loopback and their own network namespaces only
python3 run.py lint               ruff, mypy, the import contracts, and with npm also ESLint and tsc
python3 run.py download           builds a p2pliar that needs no Python, in dist/
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON = (3, 11)
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def main(words: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("p2pliar needs Python 3.11 or newer. Install one from python.org, and run this with it.")
    if words[:1] == ["test"]:
        install("[test]")
        workers = min(4, (os.cpu_count() or 1) + 1)  # One more than the cores, since many tests wait.
        return call(["pytest", *(words[1:] or ["-n", str(workers)])], ROOT)
    if words == ["lint"]:
        install("[test,lint]")
        return max(*(call(check, ROOT) for check in CHECKS), lint_javascript())
    if words == ["download"]:
        install("[download]")
        return call(["python", "-m", "tools.download"], ROOT)
    install("")
    return call(["p2pliar", *words], Path.cwd())


def lint_javascript() -> int:
    npm, folder = shutil.which("npm"), ROOT / "tools" / "javascript"
    if npm is None:
        print("The JavaScript was not checked, because npm is not installed.", file=sys.stderr)
        return 1 if os.environ.get("CI") else 0
    fetch = [npm, "install", "--silent", "--ignore-scripts"]
    return subprocess.call(fetch, cwd=folder) or subprocess.call([npm, "run", "--silent", "lint"], cwd=folder)


def install(extras: str) -> None:
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "hatch_build.py"))
    wanted += f"{ROOT}{extras}".encode()
    stamp = VENV / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    sound = venv_is_sound()
    if sound and stamp.exists():
        return
    print("Installing what p2pliar needs into .venv. This happens once.", file=sys.stderr, flush=True)
    if not sound and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit("Could not make .venv. Check that this folder is writable; on Debian, install python3-venv.")
    pip = [TOOLS / "python", "-m", "pip", "install", "--quiet", "--editable", f".{extras}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The install failed, as pip says above. With no internet, see docs/install.md.")
    stamp.touch()


def venv_is_sound() -> bool:
    """An upgrade of the system's Python leaves it in place, but broken."""
    try:
        return subprocess.call([TOOLS / "python", "-c", "import pip"], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def call(command: "list[str]", folder: Path) -> int:
    with subprocess.Popen([TOOLS / command[0], *command[1:]], cwd=folder) as child:
        # Ctrl-C reaches the child too, which needs time to save its match.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        code = child.wait()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    return code if code >= 0 else 128 - code


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
