"""python -m tools.fuzz TARGET [SECONDS]: fuzzes one kind of parser with atheris, under a memory cap."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.fuzz.targets import TARGETS, load

MEMORY_CAP_MB = 512
HANG_SECONDS = 30
LONGEST_INPUT = 70_000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz", description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("seconds", nargs="?", type=int, default=300)
    parser.add_argument("--again", type=Path, metavar="FILE", help="feed one saved input, without atheris")
    arguments = parser.parse_args()
    if arguments.again:
        print("accepted" if load(arguments.target).feed(arguments.again.read_bytes()) else "refused")
    else:
        _fuzz(arguments.target, arguments.seconds)


def _fuzz(name: str, seconds: int) -> None:
    try:
        import atheris
    except ImportError:
        sys.exit("atheris is not installed. Install it with: pip install -e '.[fuzz]'")
    with atheris.instrument_imports(include=["p2pliar", "net", "crypto", "zipfile"]):
        target = load(name)
        samples = target.samples()
    # libFuzzer ends the process itself, so the folder outlives the run, with any input that failed.
    folder = Path(tempfile.mkdtemp(prefix=f"p2pliar-fuzz-{name}-"))
    for number, sample in enumerate(samples):
        (folder / f"sample-{number}").write_bytes(sample)
    flags = {
        "max_total_time": seconds,
        "rss_limit_mb": MEMORY_CAP_MB,
        "timeout": HANG_SECONDS,
        "max_len": LONGEST_INPUT,
        "artifact_prefix": f"{folder}/",
        "print_final_stats": 1,
    }
    atheris.Setup([name, str(folder), *(f"-{flag}={value}" for flag, value in flags.items())], target.feed)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
