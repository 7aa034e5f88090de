"""The fixed list of files that a phone may fetch, and the answer to each request for one. No I/O."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from http import HTTPStatus

from languages import _

INDEX = "index.html"
# The page learns the other desktops' addresses only once it is linked, so they cannot be listed.
ANY_DESKTOP = "'self' ws:"  # Not translated: a header.
THIS_SERVER = "'self'"
# Not translated: a header.
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'; "
    "font-src 'self'; img-src data:; connect-src {links}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)


@dataclass(frozen=True)
class File:
    kind: str
    gzipped: bytes


@dataclass(frozen=True)
class Answer:
    status: HTTPStatus
    headers: Mapping[str, str]
    body: bytes = b""

    def head(self) -> bytes:
        # Not translated: headers.
        common = {
            "Content-Length": str(len(self.body)),
            "Connection": "close",
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
        }
        lines = (f"{name}: {value}\r\n" for name, value in {**self.headers, **common}.items())
        return f"HTTP/1.1 {self.status.value} {self.status.phrase}\r\n{''.join(lines)}\r\n".encode()


@dataclass(frozen=True)
class Site:
    files: Mapping[str, File]

    @cached_property
    def version(self) -> str:
        state = blake2b(digest_size=6)
        for name, file in sorted(self.files.items()):
            state.update(name.encode())
            state.update(file.gzipped)
        return state.hexdigest()

    def answer(self, target: str, links: str) -> Answer:
        """Files lie under the version, so a phone may keep them for ever, and reopen the page without us."""
        path = target.partition("?")[0]
        version, _slash, name = path[1:].partition("/")
        if version == self.version and path.count("/") == 2 and (file := self.files.get(name or INDEX)):
            headers = {
                "Content-Type": file.kind,
                "Content-Encoding": "gzip",
                "Cache-Control": "max-age=31536000, immutable",
                "Content-Security-Policy": _POLICY.format(links=links),
            }
            return Answer(HTTPStatus.OK, headers, file.gzipped)
        if path.endswith("/") and path.count("/") <= 2:
            # Relative, so that a proxy may put the page under a path of its own.
            location = f"{'../' * bool(version)}{self.version}/"
            # Not translated: headers.
            return Answer(HTTPStatus.FOUND, {"Location": location, "Cache-Control": "no-store"})
        return refusal(HTTPStatus.NOT_FOUND, _("There is no such page. Scan the table's code again."))


def refusal(status: HTTPStatus, sentence: str) -> Answer:
    headers = {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
    return Answer(status, headers, sentence.encode())
