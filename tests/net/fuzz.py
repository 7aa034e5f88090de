"""Fuzzes one parser with atheris, under a memory cap: python -m tests.net.fuzz PARSER [SECONDS]."""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["net"]):
    from tests.net.parsers import PARSERS


def main(name="", seconds="300"):
    if name not in PARSERS:
        sys.exit(f"Name one parser of: {', '.join(PARSERS)}.")
    parser = PARSERS[name]

    def attempt(data):
        with suppress(parser.error):
            parser.parse(data)

    corpus = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
    (corpus / "sound").write_bytes(parser.sound)
    limits = [f"-max_total_time={seconds}", "-rss_limit_mb=512", "-timeout=10", f"-artifact_prefix={corpus}/"]
    atheris.Setup([name, str(corpus), *limits], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
