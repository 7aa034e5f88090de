"""Draws every screen in three shapes. P2PLIAR_TEST_PICTURES names a folder to keep screenshots in."""

import os
from pathlib import Path

import pytest

from tests.browser.gallery import SCREENS, show, still_page

SHAPES = ((360, 640), (390, 844), (844, 390))
AXE = Path(__file__).parents[2] / "tools/javascript/node_modules/axe-core/axe.min.js"
MISFITS = """() => {
  const faults = [];
  const name = (each) => `${each.localName}.${each.className} “${each.textContent.slice(0, 20)}”`;
  const within = document.querySelector("dialog[open]") ?? document;
  for (const each of within.querySelectorAll("button:enabled, input, summary")) {
    const { width, height } = each.getBoundingClientRect();
    if (width && Math.min(width, height) < 43.5) faults.push(`${name(each)} is ${width}×${height}`);
  }
  for (const each of document.querySelectorAll("html, .scroll, .console, dialog[open]")) {
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`${name(each)} is too wide`);
  }
  const main = document.querySelector("main.scroll");
  if (main && main.clientHeight < 120) faults.push(`only ${main.clientHeight} pixels are left for the table`);
  return faults;
}"""
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter((each) => ["serious", "critical"].includes(each.impact))
  .map((each) => `${each.id}: ${each.nodes[0].html} ${each.nodes[0].failureSummary}`)"""


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    page = still_page(browser, tmp_path_factory.mktemp("server"))
    page.evaluate(AXE.read_text(encoding="utf-8"))
    return page


@pytest.mark.parametrize("look", ["text-normal", "text-largest stark"])
@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_fits_and_can_be_used_without_sight(page, name, look):
    show(page, lambda: SCREENS[name]().replace("text-normal", look))
    faults = []
    for width, height in SHAPES:
        page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width}×{height}: {fault}" for fault in page.evaluate(MISFITS)]
        if folder := os.environ.get("P2PLIAR_TEST_PICTURES"):
            page.screenshot(path=Path(folder) / f"{name}-{look.split()[0]}-{width}.png")
    assert not faults + page.evaluate(SERIOUS)
