"""`p2pliar bench`: the speed figures of this computer."""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import TextIO

from p2pliar.bench.first_move import waits
from p2pliar.bench.meter import Figure
from p2pliar.bench.season import season_timings
from p2pliar.bench.workloads import figures
from ui.present.language import _
from ui.window import bench as window_bench

_HEADINGS = f"{'':<38}{'CPU ms':>8}{'wall ms':>9}{'cost':>7}{'floor':>7}{'ratio':>7}{'bytes':>8}{'trips':>7}"
_LEGEND = "Cost and floor count scalar multiplications; the floor is libsodium's time alone."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--window", action="store_true", help="measure the window, and not the proofs")
    parser.add_argument(
        "--standings", action="store_true", help=_("measure only the standings of 2,000 records")
    )


def run(arguments: Namespace) -> int:
    rows = sys.stderr if arguments.json else sys.stdout
    if arguments.window:
        measured = {"figures": _window(rows)}
    elif arguments.standings:
        measured = {"standings": _standings(rows)}
    else:
        measured = {
            "figures": _protocol(rows),
            "first_move": _first_move(rows),
            "standings": _standings(rows),
        }
    if arguments.json:
        print(json.dumps(measured))
    return 0


def _protocol(rows: TextIO) -> list[dict[str, object]]:
    print(f"Measuring, which takes about a minute. {_LEGEND}\n\n{_HEADINGS}", file=rows, flush=True)
    measured = []
    for figure in figures():
        print(_row(figure), file=rows, flush=True)
        measured.append(asdict(figure) | {"over_floor": figure.over_floor})
    return measured


def _first_move(rows: TextIO) -> list[dict[str, object]]:
    print(
        "\nFrom the last “ready” to Lair’s first move, simulated with a processor for each peer:", file=rows
    )
    measured = []
    for wait in waits():
        print(f"{wait.name:<38}{wait.seconds:8.2f} s, {wait.idle:.0%} of it idle", file=rows, flush=True)
        measured.append(asdict(wait))
    return measured


def _standings(rows: TextIO) -> list[dict[str, object]]:
    print(
        "\n" + _("`p2pliar standings`, from start to exit. Making its records takes a minute:"),
        file=rows,
        flush=True,
    )
    measured = []
    for each in season_timings([sys.executable, "-P", "-m", "ui.cli", "standings", "--json"]):
        times = _("{wall:6.2f} s, and {cpu:6.2f} s of CPU").format(wall=each.seconds, cpu=each.cpu_seconds)
        print(f"{each.name:<58}{times}{against(each.seconds, each.target)}", file=rows, flush=True)
        measured.append(asdict(each))
    return measured


def _window(rows: TextIO) -> list[dict[str, object]]:
    print("Measuring, which takes a few minutes. Leave the windows that open alone.", file=rows, flush=True)
    measured = window_bench.measure()
    for name, value, unit, target in measured:
        print(f"{name:<38}{value:8.2f} {unit:<12}{against(value, target)}", file=rows)
    return [figure._asdict() for figure in measured]


def against(value: float, target: float | None) -> str:
    return "" if target is None else f"  target {target}: {'met' if value <= target else 'missed'}"


def _row(figure: Figure) -> str:
    return (
        f"{figure.name:<38}{figure.cpu_ms:8.1f}{figure.wall_ms:9.1f}{figure.cost:7.0f}{figure.floor:7.0f}"
        f"{figure.over_floor:7.2f}{figure.bytes:8}{figure.round_trips:7}"
    ) + against(figure.cost, figure.target)
