"""`p2pliar relay`: a meeting point for peers that cannot reach each other."""

import argparse

from p2pliar.relay import DEFAULT_RELAY_PORT, MEBIBYTE, RelayLimits, serve
from ui.web.site import phone_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    usual = RelayLimits()
    parser.add_argument("--bind", metavar="ADDRESS", help="listen on this address only (default: all)")
    parser.add_argument("--port", type=int, metavar="N", help=f"TCP port (default: {DEFAULT_RELAY_PORT})")
    parser.add_argument("--no-phones", action="store_true", help="serve no page, and carry no phone's links")
    for flag, default, meaning in (
        ("--max-connections", usual.connections, "connections at once"),
        ("--max-per-host", usual.connections_per_host, "connections at once from one address"),
        ("--max-mib", usual.bytes_per_call // MEBIBYTE, "MiB each way before a call is ended"),
        ("--max-mib-per-second", usual.bytes_per_second // MEBIBYTE, "MiB a second each way in a call"),
    ):
        parser.add_argument(
            flag, type=_positive, default=default, metavar="N", help=f"{meaning} (default: {default})"
        )


def run(arguments: argparse.Namespace) -> int:
    limits = RelayLimits(
        connections=arguments.max_connections,
        connections_per_host=arguments.max_per_host,
        bytes_per_call=arguments.max_mib * MEBIBYTE,
        bytes_per_second=arguments.max_mib_per_second * MEBIBYTE,
    )

    def ready(addresses: list[str]) -> None:
        print(
            f"The relay listens at {', '.join(addresses)}. It sees only ciphertext. Ctrl-C stops it.\n"
            f"Open a table with: p2pliar host GAME --relay {addresses[0]}\n"
            f"Limits: {limits.connections} connections, {limits.connections_per_host} from one address; "
            f"each way in a call, {arguments.max_mib} MiB at {arguments.max_mib_per_second} MiB a second.",
            flush=True,
        )

    serve(arguments.bind, arguments.port, limits, ready, None if arguments.no_phones else phone_page())
    return 0


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 10**9:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to a billion, not {text!r}")
    return int(text)
