"""`p2pliar relay`: a meeting point for peers that cannot reach each other."""

import argparse

from languages import _, series
from p2pliar.relay import DEFAULT_RELAY_PORT, MEBIBYTE, RelayLimits, serve
from ui.web.site import phone_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    usual = RelayLimits()
    parser.add_argument("--bind", metavar="ADDRESS", help=_("listen on this address only (default: all)"))
    parser.add_argument(
        "--port",
        type=int,
        metavar="N",
        help=_("TCP port (default: {default_relay_port})").format(default_relay_port=DEFAULT_RELAY_PORT),
    )
    parser.add_argument(
        "--no-phones", action="store_true", help=_("serve no page, and carry no phone's links")
    )
    for flag, default, meaning in (
        ("--max-connections", usual.connections, _("connections at once")),
        ("--max-per-host", usual.connections_per_host, _("connections at once from one address")),
        ("--max-mib", usual.bytes_per_call // MEBIBYTE, _("MiB each way before a call is ended")),
        ("--max-mib-per-second", usual.bytes_per_second // MEBIBYTE, _("MiB a second each way in a call")),
    ):
        parser.add_argument(
            flag,
            type=_positive,
            default=default,
            metavar="N",
            help=_("{meaning} (default: {default})").format(meaning=meaning, default=default),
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
            _("The relay listens at {addresses}. It sees only ciphertext. Ctrl-C stops it.").format(
                addresses=series(addresses)
            ),
            _("Open a table with: p2pliar host GAME --relay {address}").format(address=addresses[0]),
            _(
                "Limits: {connections} connections, {connections_per_host} from one address; each way in "
                "a call, {max_mib} MiB at {max_mib_per_second} MiB a second."
            ).format(
                connections=limits.connections,
                connections_per_host=limits.connections_per_host,
                max_mib=arguments.max_mib,
                max_mib_per_second=arguments.max_mib_per_second,
            ),
            sep="\n",
            flush=True,
        )

    serve(arguments.bind, arguments.port, limits, ready, None if arguments.no_phones else phone_page())
    return 0


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 10**9:
        raise argparse.ArgumentTypeError(
            _("give a whole number from 1 to a billion, not {text}").format(text=repr(text))
        )
    return int(text)
