"""The manual points only at pages, headings and tools that exist."""

import re
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them: a heading that repeats gets -1, -2 and so on."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    slugs = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}


def broken_links(page):
    def resolves(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\(([^)\s]+)", re.sub(r"`[^`]*`", "", prose(page)))
    return [link for link in links if "://" not in link and not resolves(link)]


def missing_tools(page):
    def runs(module):
        path = ROOT.joinpath(*module.split("."))
        script = path / "__main__.py" if path.is_dir() else path.with_suffix(".py")
        return script.exists() and "__main__" in script.name + script.read_text(encoding="utf-8")

    named = re.findall(r"python3?\s+-m\s+((?:tools|tests)(?:\.[a-z_]\w*)+)", page.read_text(encoding="utf-8"))
    return [module for module in named if not runs(module)]


@every_page
def test_every_relative_link_and_anchor_resolves(page):
    assert broken_links(page) == []


@every_page
def test_every_module_that_a_page_says_to_run_can_be_run(page):
    assert missing_tools(page) == []


def test_what_is_broken_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# Liar's `Dice`\n[a](#liars-dice) [b](page.md#lair) ![`c`](gone.png) `[d](code)`\n"
        "```\n# Lair\npython -m tools.fuzz\npython -m tools.gone\npython -m tests.conftest\n```\n"
    )
    assert broken_links(page) == ["page.md#lair", "gone.png"]
    assert missing_tools(page) == ["tools.gone", "tests.conftest"]
