"""Each language's files for phones. A phone fetches only those of its own."""

import json
import re
from collections.abc import Iterator
from html import escape, unescape
from pathlib import Path

import languages
from languages.loading import compiled, translations

STATIC = Path(__file__).with_name("static")
_MARKED = {".html": r"data-say>([^<]+)<", ".js": r'\bN_\("([^"\\]+)"\)'}


def page_messages() -> Iterator[tuple[Path, str]]:
    """What the page says before Python runs in it."""
    for path in sorted(STATIC.iterdir()):
        if pattern := _MARKED.get(path.suffix):
            yield from ((path, unescape(each)) for each in re.findall(pattern, path.read_text("utf-8")))


def files() -> dict[str, bytes]:
    offered = (
        f'<option value="{code}">{escape(languages.LANGUAGES[code])}</option>' for code in languages.OFFERED
    )
    index = (STATIC / "index.html").read_text("utf-8").replace("<!--languages-->", "".join(offered))
    made = {"index.html": index.encode()}
    messages = [message for _path, message in page_messages()]
    for code in languages.LANGUAGES:
        catalogue = translations(compiled(code))
        made[f"{code}.mo"] = compiled(code)
        made[f"{code}.json"] = json.dumps({each: catalogue.gettext(each) for each in messages}).encode()
    return made
