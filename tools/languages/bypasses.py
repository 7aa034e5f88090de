"""Finds words for players that no catalogue can translate.

Prose is two words with a space or a sign between, a word beside a value, or a capitalised word. A lone one in
lower case looks like a key, and is not found. The comment `# Not translated: why` excuses its own line, or
on a line by itself the statement below it. `# Nothing here is translated: why` excuses a file.
"""

import ast
import builtins
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path

from tools.languages import name_of, sources
from ui.web.page_words import STATIC

_EXCUSE, _EXCUSE_OF_A_FILE = "# Not translated: ", "# Nothing here is translated: "
# Their reasons are signed into records and printed as JSON, so they are English on every computer.
_EVIDENCE = ("p2pliar/log/", "p2pliar/protocol/", "p2pliar/referee/")
_AT_ONCE = {"_": 1, "ngettext": 2, "pgettext": 2}
_MARKS = _AT_ONCE | {"N_": 1, "NC_": 2}
"""How many of each one's arguments are messages."""
_PROSE = re.compile(
    r"(?:[A-Za-z’']{2}|\b[AaI]|^\d\.)[,.:;]? (?:[A-Za-z]+|p2pliar)\b(?![=_])"
    r"|\{\}[,.:;’s]* \(?[A-Za-z]{2}|[A-Za-z]{2}[,.:;]? [(“\"]?\{\}"
    r"|^[A-Z][a-z]+ [^|]|\b[a-z]{2,} \S{1,2} [a-z]{2,}\b"
    r"|^\s*[A-Z][a-z]+(?:[-’'][a-z]+)?[.!?…:]*\s*$"
)
# A game declares these in English, and whoever shows one translates it.
_DECLARED = re.compile(r"(?:spec|spec_of\(.*\))\.(?:title|blurb)|option\.meaning")
_FOR_PROGRAMMERS = {name for name in dir(builtins) if name.endswith("Error")} | {"TypeVar", "cast", "getattr"}
_FIRST_IS_FIXED = {"digest", "Stream", "Topic", "TypedCommand"}
"""The first argument is a label that is hashed or sent, or a command as it is typed."""
_REFUSALS = {"CryptoError", "Invalid", "Malformed", "require"}
"""Each gives the technical reason why some bytes were refused."""


def everywhere() -> dict[str, list[str]]:
    found = {name_of(path): list(bypasses(path)) for path in (*sources(), *sorted(STATIC.iterdir()))}
    return {name: each for name, each in found.items() if each}


def bypasses(path: Path) -> Iterator[str]:
    if path.suffix == ".py":
        return in_python(path.read_text("utf-8"), evidence=name_of(path).startswith(_EVIDENCE))
    finder = {".js": in_javascript, ".html": in_html}.get(path.suffix)
    return finder(path.read_text("utf-8")) if finder else iter(())


def in_python(source: str, evidence: bool = False) -> Iterator[str]:
    if _EXCUSE_OF_A_FILE in source:
        return
    lines = enumerate(source.splitlines(), start=1)
    excused = {number + line.lstrip().startswith("#") for number, line in lines if _EXCUSE in line}
    for line, fault in _Search(excused, evidence).through(ast.parse(source), at_import=True):
        if line not in excused:
            yield f"{line}: {fault}"


class _Search:
    def __init__(self, excused: set[int], evidence: bool) -> None:
        self._evidence = evidence
        self._excused = excused

    def through(self, node: ast.AST, at_import: bool) -> Iterator[tuple[int, str]]:
        children = list(ast.iter_child_nodes(node))
        match node:
            case (
                ast.Expr(value=ast.Constant())
                | ast.Assert()
                | ast.arg()
                | ast.Assign(targets=[ast.Name(id="__all__")])
            ):
                return
            case ast.stmt(lineno=line) if line in self._excused:
                return
            case ast.Call(func=ast.Attribute(value=ast.Name(id="re" | "regex"))):
                return
            case ast.Call(func=ast.Name(id=name)) if name in _FOR_PROGRAMMERS:
                return
            case ast.Call(func=ast.Name(id=name), args=[first, *_]) if name in _FIRST_IS_FIXED:
                children.remove(first)
            case ast.Call(func=ast.Name(id=name)) if name in _REFUSALS and not self._evidence:
                yield from _Search(self._excused, evidence=True).through(node, at_import)
                return
            case ast.Call(func=ast.Name(id=name)) if name in _AT_ONCE and self._evidence:
                yield node.lineno, f"evidence is translated only where it is shown: {ast.unparse(node)}"
                return
            case ast.Constant() | ast.JoinedStr() | ast.Attribute() if self._evidence:
                pass
            case ast.Call(func=ast.Name(id=name)) if name in _MARKS:
                yield from ((node.lineno, fault) for fault in _faults_of_mark(node, name, at_import))
                children = [each for each in node.args if not isinstance(each, ast.Constant | ast.Attribute)]
            case ast.Constant(value=str(text)) if _PROSE.search(text):
                yield node.lineno, f"unmarked: {text!r}"
            case ast.JoinedStr(values=parts):
                text = "".join(str(each.value) if isinstance(each, ast.Constant) else "{}" for each in parts)
                if _PROSE.search(text):
                    yield node.lineno, f"unmarked: {text!r}"
                children = [each for each in parts if not isinstance(each, ast.Constant)]
            case ast.Attribute(attr="title" | "blurb" | "meaning") if _DECLARED.search(ast.unparse(node)):
                yield node.lineno, f"needs _(): {ast.unparse(node)}"
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                yield from self.through(node.args, at_import)
                children, at_import = list(node.body) if isinstance(node.body, list) else [node.body], False
            case ast.AnnAssign(value=value):
                children = [value] if value else []
        for child in children:
            yield from self.through(child, at_import)


def _faults_of_mark(call: ast.Call, name: str, at_import: bool) -> Iterator[str]:
    if at_import and name in _AT_ONCE:
        yield f"translated on import, before a language is chosen: {ast.unparse(call)}"
    for message in call.args[: _MARKS[name]]:
        match message:
            case ast.Constant(value=str(text)):
                if re.search(r"\{\d*[}:!]", text):
                    yield f"a place with no name: {text!r}"
            case ast.JoinedStr() | ast.BinOp() | ast.Call(func=ast.Attribute(attr="format")):
                yield f"put together before it is translated: {ast.unparse(message)}"


def in_javascript(source: str) -> Iterator[str]:
    for number, line in enumerate(source.splitlines(), start=1):
        code = re.sub(r'/\*.*?\*/|^\s*(//|/?\*).*| // .*|\bN_\("[^"\\]+"\)', "", line)
        for _, text in re.findall(r"""(["'`])(.*?)\1""", code):
            if text[:1].isupper() and (" " in text or text.endswith(tuple(".!?…"))):
                yield f"{number}: unmarked: {text!r}"


def in_html(source: str) -> Iterator[str]:
    page = _Page()
    page.feed(source)
    return iter(page.found)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []
        self._marked = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._marked = ("translate", "no") in attrs or (self.get_starttag_text() or "").endswith(" data-say>")
        for name, value in attrs:
            if name in ("title", "alt", "placeholder", "aria-label"):
                self.found.append(f"{self.getpos()[0]}: unmarked: {value!r}")

    def handle_data(self, data: str) -> None:
        if data.strip() and not self._marked:
            self.found.append(f"{self.getpos()[0]}: unmarked: {data.strip()!r}")
        self._marked = False
