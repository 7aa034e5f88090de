"""`p2pliar bench`: the speed figures of this computer."""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import TextIO

from p2pliar.bench.first_move import waits
from p2pliar.bench.meter import Figure
from p2pliar.bench.season import season_timings
from p2pliar.bench.tournament import tournament_timings
from p2pliar.bench.workloads import figures
from ui.present.language import NC_, _, sentences
from ui.terminal.text import padded, width_of
from ui.window import bench as window_bench

# Translators: the heads of columns, of at most 6 letters, or 7 for the first two.
_COLUMNS = (
    (NC_("bench", "CPU ms"), 8),
    (NC_("bench", "wall ms"), 9),
    (NC_("bench", "cost"), 7),
    (NC_("bench", "floor"), 7),
    (NC_("bench", "ratio"), 7),
    (NC_("bench", "bytes"), 8),
    (NC_("bench", "trips"), 7),
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))
    parser.add_argument("--window", action="store_true", help=_("measure the window, and not the proofs"))
    parser.add_argument(
        "--standings", action="store_true", help=_("measure only the standings of 2,000 records")
    )
    parser.add_argument("--tournament", action="store_true", help=_("measure only a tournament of 16"))


def run(arguments: Namespace) -> int:
    rows = sys.stderr if arguments.json else sys.stdout
    if arguments.window:
        measured = {"figures": _window(rows)}
    elif arguments.standings:
        measured = {"standings": _standings(rows)}
    elif arguments.tournament:
        measured = {"tournament": _tournament(rows)}
    else:
        measured = {
            "figures": _protocol(rows),
            "first_move": _first_move(rows),
            "standings": _standings(rows),
            "tournament": _tournament(rows),
        }
    if arguments.json:
        print(json.dumps(measured))
    return 0


def _protocol(rows: TextIO) -> list[dict[str, object]]:
    legend = _("Cost and floor count scalar multiplications; the floor is libsodium's time alone.")
    heads = " " * 38 + "".join(" " * (width - width_of(_(head))) + _(head) for head, width in _COLUMNS)
    print(
        sentences(_("Measuring, which takes about a minute."), legend),
        heads,
        sep="\n\n",
        file=rows,
        flush=True,
    )
    measured = []
    for figure in figures():
        print(_row(figure), file=rows, flush=True)
        measured.append(asdict(figure) | {"over_floor": figure.over_floor})
    return measured


def _first_move(rows: TextIO) -> list[dict[str, object]]:
    print(
        "\n" + _("From the last “ready” to Lair’s first move, simulated with a processor for each peer:"),
        file=rows,
    )
    measured = []
    for wait in waits():
        said = _("{seconds} s, {share} of it idle").format(
            seconds=f"{wait.seconds:8.2f}", share=f"{wait.idle:.0%}"
        )
        print(padded(_(wait.name), 38) + said, file=rows, flush=True)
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


def _tournament(rows: TextIO) -> list[dict[str, object]]:
    print("\n" + _("A tournament between 16 processes, which takes a few minutes:"), file=rows, flush=True)
    measured = []
    for each in tournament_timings([sys.executable, "-P", "-m", "ui.cli"]):
        verdict = against(each.value, each.target, at_least=each.at_least)
        print(f"{each.name:<58}{each.value:6.2f} {each.unit}{verdict}", file=rows, flush=True)
        measured.append(asdict(each))
    return measured


def _window(rows: TextIO) -> list[dict[str, object]]:
    print(
        _("Measuring, which takes a few minutes. Leave the windows that open alone."), file=rows, flush=True
    )
    measured = window_bench.measure()
    for name, value, unit, target in measured:
        print(f"{padded(_(name), 38)}{value:8.2f} {padded(_(unit), 12)}{against(value, target)}", file=rows)
    return [figure._asdict() for figure in measured]


def against(value: float, target: float | None, *, at_least: bool = False) -> str:
    if target is None:
        return ""
    met = value >= target if at_least else value <= target
    said = _("target {target}: met") if met else _("target {target}: missed")
    return "  " + said.format(target=target)


def _row(figure: Figure) -> str:
    return (
        f"{figure.name:<38}{figure.cpu_ms:8.1f}{figure.wall_ms:9.1f}{figure.cost:7.0f}{figure.floor:7.0f}"
        f"{figure.over_floor:7.2f}{figure.bytes:8}{figure.round_trips:7}"
    ) + against(figure.cost, figure.target)
