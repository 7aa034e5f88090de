"""Runs the functions of `inside` in a page's worker, on the runtime and the sources that were served."""

import base64
import io
import json
import zipfile
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_NEEDED = (
    "tests/crypto/*.py",
    "tests/vectors/*.*",
    "tests/vectors/records*/*",
    "tests/browser/inside.py",
    "tools/*.py",
)
_LOAD = """async (zipped) => {
  self.python = await (await import("./python.js")).loadPython();
  python.unpackArchive(Uint8Array.from(atob(zipped), (letter) => letter.charCodeAt(0)), "zip");
}"""


def python_of(phone, url):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in (path for pattern in _NEEDED for path in _ROOT.glob(pattern)):
            archive.write(path, path.relative_to(_ROOT))
    phone.page.goto(url)
    phone.page.wait_for_selector("#loading", state="hidden")
    (worker,) = phone.page.workers
    worker.evaluate(_LOAD, base64.b64encode(packed.getvalue()).decode())
    call = "(name) => python.pyimport('tests.browser.inside').as_text(name)"
    return lambda name: json.loads(worker.evaluate(call, name))
