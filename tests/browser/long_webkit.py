"""One match in Safari's engine, through Debian's webkit2gtk-driver."""

import json
import os
import shutil
import subprocess
import time
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from p2pliar.audit import audit_files
from tests.browser.phones import DRAFTS, MOVES, YES
from tests.ui.window.desktop import AVAILABLE, Desktop

PORT = 4445
DOOR = "#door:not([hidden], .joining) .primary"
STEP = """
  if (document.querySelector("[data-do=save]:enabled")) return "over";
  document.querySelector("#name").value = "Wes";
  const found = [...arguments].map((each) => document.querySelectorAll(each)).find((all) => all.length);
  found?.[Math.floor(Math.random() * found.length)].click();
  return document.body.innerText;
"""


def tell(path, **body):
    request = Request(f"http://127.0.0.1:{PORT}/session{path}", json.dumps(body).encode())
    return json.load(build_opener(ProxyHandler({})).open(request, timeout=120))["value"]


@pytest.fixture
def run_in(tmp_path):
    if not (AVAILABLE and shutil.which("WebKitWebDriver")):
        pytest.skip("WebKitGTK's driver or Xvfb is not installed")
    with Desktop(tmp_path, (800, 900)) as desktop:
        environment = os.environ | {"DISPLAY": desktop.name, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with subprocess.Popen(["WebKitWebDriver", f"--port={PORT}"], env=environment) as driver:
            time.sleep(3)

            def run_in(url):
                session = tell("", capabilities={})["sessionId"]
                tell(f"/{session}/url", url=url)
                return lambda script, *args: tell(f"/{session}/execute/sync", script=script, args=args)

            yield run_in
            driver.terminate()


def test_webkit_plays_lair(run_in, party):
    host = party.host("lair", 3, "--bots", "1", "--option", "sudden-death=2")
    run = run_in(party.url)
    deadline = time.monotonic() + 400
    while (seen := run(STEP, DOOR, YES, "[data-do^='ready/False']", MOVES, DRAFTS)) != "over":
        assert time.monotonic() < deadline, seen
        time.sleep(0.3)
    (report,) = audit_files([host.next("end")["record"]])
    assert (report.verdict, report.findings) == ("valid", ())
    assert all(event.get("why") not in ("dropped", "resigned") for event in host.events)
