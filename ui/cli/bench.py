"""`p2pliar bench`: the speed figures of this computer."""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from p2pliar.bench.meter import Figure
from p2pliar.bench.workloads import figures

_HEADINGS = f"{'':<38}{'CPU ms':>8}{'wall ms':>9}{'cost':>7}{'floor':>7}{'ratio':>7}{'bytes':>8}{'trips':>7}"
_LEGEND = "Cost and floor count scalar multiplications; the floor is libsodium's time alone."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: Namespace) -> int:
    rows = sys.stderr if arguments.json else sys.stdout
    print(f"Measuring, which takes about a minute. {_LEGEND}\n\n{_HEADINGS}", file=rows, flush=True)
    measured = []
    for figure in figures():
        print(_row(figure), file=rows, flush=True)
        measured.append(asdict(figure) | {"over_floor": figure.over_floor})
    if arguments.json:
        print(json.dumps({"figures": measured}))
    return 0


def _row(figure: Figure) -> str:
    row = (
        f"{figure.name:<38}{figure.cpu_ms:8.1f}{figure.wall_ms:9.1f}{figure.cost:7.0f}{figure.floor:7.0f}"
        f"{figure.over_floor:7.2f}{figure.bytes:8}{figure.round_trips:7}"
    )
    if figure.target is None:
        return row
    return f"{row}  target {figure.target}: {'met' if figure.cost <= figure.target else 'missed'}"
